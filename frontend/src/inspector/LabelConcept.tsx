import { useQuery } from "@tanstack/react-query";
import type { Address } from "../address/address";
import { Link } from "../address/navigation";
import { lastGallery } from "../address/transitions";
import type { Inspection } from "../api/types";
import { Scores, Words } from "../concepts/parts";
import { conceptOf, conceptsQuery, useOutlines } from "../concepts/queries";
import { plainMessage } from "../editor/fields";
import { useOpened } from "../shell/context";
import { Part } from "./parts";

type Labelled = Pick<Inspection, "board" | "label_name"> & { made: number | boolean };

function useLabelReport(address: Address, found: Labelled | undefined) {
  const { space, folding } = useOpened();
  const gallery = lastGallery(address, folding, [`label=${found?.label_name ?? ""}`]);
  return { gallery, ...useQuery({ ...conceptsQuery(space, gallery), enabled: !!found?.made }) };
}

/** Where its label's concept lies on the inspected board. */
export function useLabelOutline(address: Address, found: Labelled | undefined): number[][] | undefined {
  const { data } = useLabelReport(address, found);
  const concepts = data && data.verdict !== "none" ? data.concepts.map(conceptOf) : [];
  return (
    useOutlines(useOpened().space, concepts, found ? [[found.board]] : []).get(found?.board.notation ?? "") ?? undefined
  );
}

export function LabelConcept({ address, found }: { address: Address; found: Labelled }) {
  const { gallery, data, error } = useLabelReport(address, found);
  const concepts = data && data.verdict !== "none" ? data.concepts : [];
  return (
    <Part title="Concept" aside={<Link to={gallery}>Examine</Link>}>
      <div className="concept brief">
        {concepts.map((told) => (
          <Words key={told.text} {...told} />
        ))}
        {data && concepts.length ? (
          <Scores {...data} base={data.base_rate} />
        ) : (
          <p className="muted">
            {data?.summary ?? (error ? plainMessage(error) : "Looking for what this label's boards share…")}
          </p>
        )}
      </div>
    </Part>
  );
}

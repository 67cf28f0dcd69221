/** Saving a page as one HTML file. The file is made first, so that its size is known before it is saved. */
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Address, openPage, toGraph } from "../address/address";
import { href } from "../address/routes";
import { useJob, type Work } from "../api/jobs";
import type { Game } from "../api/types";
import { Fault } from "../editor/fields";
import { Dialog } from "../shell/Dialog";
import { fileName, saveFile } from "../shell/downloads";
import { frameCode } from "../shell/Embedding";
import { Waiting } from "../shell/notices";
import { CopyField } from "./CopyField";
import { publicationQuery } from "./queries";

type Kind = "view" | "group" | "gallery" | "tour" | "guide";

const HOLDS: Record<Kind, string> = {
  view: "It opens on this view, with the timeline, the groups and the galleries.",
  group: "It holds this group, down to its boards.",
  gallery: "It holds this gallery, with its concepts.",
  tour: "It holds this tour, and the views that it stops at.",
  guide: "It holds the guide, the views that it links to, and play against its strategy.",
};

/** What is published from an address. A page that a file cannot hold gives the nearest that it can. */
function subjectOf(address: Address): [Kind, Address] {
  if (address.tour) return ["tour", address];
  if (address.page === "gallery" || address.page === "guide") return [address.page, address];
  if (address.page === "play" || address.page === "strategy") return ["guide", openPage(address, "guide")];
  const graph = toGraph(address);
  return [graph.in.length ? "group" : "view", graph];
}

function Progress({ work }: { work: Work }) {
  const detail = useJob(work)?.detail;
  return <Waiting>{detail ? `${detail}…` : "Working out what it will show…"}</Waiting>;
}

interface Props {
  address: Address;
  game: Game;
  onMap: boolean;
  onClose(): void;
}

export function ShareDialog({ address, game, onMap, onClose }: Props) {
  const [[kind, subject]] = useState(() => subjectOf(address));
  // A map is of the whole space, so a group can be shown on it only with the rest.
  const needsWhole = kind === "group" && onMap;
  const [whole, setWhole] = useState(needsWhole);
  const [work, setWork] = useState<Work>();
  const { data: file, error, refetch } = useQuery(publicationQuery(href(subject), game.id, whole, setWork));
  const name = `${game.name}-${kind}`;
  const save = (html: string) => saveFile(new Blob([html], { type: "text/html" }), name, "html");
  return (
    <Dialog title={`Share this ${kind}`} onClose={onClose}>
      <div className="share">
        <p>One HTML file, which opens in any browser with no server: from a disk, a mail or a web site.</p>
        <p className="muted">{HOLDS[kind]}</p>
        {(kind === "group" || kind === "gallery") && (
          <label>
            <input type="checkbox" checked={whole} onChange={({ target }) => setWhole(target.checked)} /> Add the rest
            of the game
          </label>
        )}
        {(kind === "group" || kind === "gallery") && !whole && (
          <p className="muted">
            Without that, links that lead out of it say that the file stops there
            {needsWhole && ", and it is drawn in layers, not on the map"}.
          </p>
        )}
        {file ? (
          <>
            {!file.is_complete && (
              <p className="muted">
                There is not room for everything. It has what lies nearest, and says where it stops.
              </p>
            )}
            <p role="status">
              <button className="primary" onClick={() => save(file.html)}>
                Save the file, {(file.size / 1e6).toFixed(1)} MB
              </button>
            </p>
            <CopyField text={frameCode(`${fileName(name, "html")}#${file.link}`, file.title)}>
              To show it in a course page, put the file beside that page and paste in:
            </CopyField>
          </>
        ) : error ? (
          <Fault error={error}>
            <button onClick={() => refetch()}>Try again</button>
          </Fault>
        ) : work ? (
          <Progress work={work} />
        ) : (
          <Waiting>Making the file, to give its size. This may take half a minute…</Waiting>
        )}
      </div>
    </Dialog>
  );
}

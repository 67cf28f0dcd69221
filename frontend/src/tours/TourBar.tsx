import type { Address } from "../address/address";
import { go, Link } from "../address/navigation";
import { plainMessage } from "../editor/fields";
import { useReading } from "../editor/queries";
import { useKeys } from "../shell/hooks";
import { stopOf } from "./stops";
import "./tours.css";

export function TourBar({ address, reference }: { address: Address; reference: string }) {
  const { data, error } = useReading("tour", reference, address.game);
  const tour = data?.document;
  const stop = Math.min(address.stop, (tour?.stops.length ?? 1) - 1);
  const [back, on] = [stop - 1, stop + 1].map((other) =>
    tour?.stops[other] ? stopOf(reference, tour, other, address) : undefined,
  );
  useKeys({ n: on ? () => go(on) : undefined, b: back ? () => go(back) : undefined });
  const end = { ...address, tour: undefined, stop: 0 };
  return (
    <section className="tour" aria-label="Tour" aria-busy={!tour && !error}>
      <p aria-live="polite">
        {error && plainMessage(error)}
        {tour && (
          <>
            <b>
              {tour.title}, {stop + 1} of {tour.stops.length}
            </b>{" "}
            {tour.stops[stop]?.caption}
          </>
        )}
      </p>
      <div className="row">
        {back && (
          <Link className="button" to={back} title="Back (B)">
            Back
          </Link>
        )}
        {on && (
          <Link className="button primary" to={on} title="Next (N)">
            Next
          </Link>
        )}
        <Link className={on ? "button quiet" : "button primary"} to={end}>
          End the tour
        </Link>
      </div>
    </section>
  );
}

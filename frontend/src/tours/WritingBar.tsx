import { type Address, toGraph } from "../address/address";
import { Link } from "../address/navigation";
import { count } from "../text/words";
import { addStop, tourBeingWritten } from "./writing";
import "./tours.css";

/** Wherever its author browses, a tour that is being written can take the page as a stop. */
export function WritingBar({ address }: { address: Address }) {
  const tour = tourBeingWritten(address);
  const graph = toGraph(address);
  const inWriter = address.page === "graph" && address.edit === "library";
  if (!tour || inWriter) return null;
  return (
    <section className="tour writing" aria-label="Being written">
      <p aria-live="polite">
        Writing <b>{tour.title}</b> {count(tour.stops.length, "stop")}
      </p>
      <div className="row">
        {!address.tour && <button onClick={() => addStop(address)}>Add this view</button>}
        <Link className="button quiet" to={{ ...graph, edit: "library", tour: undefined, stop: 0 }}>
          Edit your tour
        </Link>
      </div>
    </section>
  );
}

import type { Address } from "../address/address";
import { amend, go, Link } from "../address/navigation";
import { pack } from "../address/packing";
import type { Tour } from "../editor/documents";
import { Field, finishTyping, LateInput } from "../editor/fields";
import { Saving } from "../editor/Saving";
import { stopOf } from "./stops";
import { addStop, changeTour, tourBeingWritten } from "./writing";

export function TourWriter({ address }: { address: Address }) {
  const tour = tourBeingWritten(address);
  const change = (changes: Partial<Tour>) => changeTour(address, changes);
  const add = () => addStop(address);
  if (!tour)
    return (
      <p className="row">
        <button onClick={add}>Begin a tour with this view</button>
        <button className="quiet" onClick={() => change({})}>
          Begin an empty one
        </button>
      </p>
    );
  const { stops } = tour;
  return (
    <fieldset className="node-form">
      <legend>Your tour</legend>
      <Field name="Title">
        <LateInput value={tour.title} onChange={(title) => change({ title })} />
      </Field>
      <Field name="Name">
        <LateInput value={tour.name} onChange={(name) => change({ name })} />
      </Field>
      <ol className="stops">
        {stops.map((stop, i) => (
          <li key={i}>
            <LateInput
              aria-label={`Caption of stop ${i + 1}`}
              placeholder={`What to see at stop ${i + 1}`}
              value={stop.caption}
              onChange={(caption) => change({ stops: stops.with(i, { ...stop, caption }) })}
            />
            <button
              className="quiet"
              aria-label={`Move stop ${i + 1} earlier`}
              disabled={!i}
              onClick={() => change({ stops: stops.toSpliced(i, 1).toSpliced(i - 1, 0, stop) })}
            >
              ↑
            </button>
            <button
              className="quiet"
              aria-label={`Remove stop ${i + 1}`}
              onClick={() => change({ stops: stops.toSpliced(i, 1) })}
            >
              ✕
            </button>
          </li>
        ))}
      </ol>
      <p className="muted hint">Go to any graph, gallery or guide, and add it from the bar at the top.</p>
      <div className="row" onPointerDown={finishTyping}>
        <button className="primary" onClick={add}>
          Add this view
        </button>
        {stops.length > 0 && (
          <Link className="button" to={stopOf(pack(tour), tour, 0, address)}>
            Take the tour
          </Link>
        )}
        <button className="quiet" onClick={() => go({ ...address, writing: undefined, written: undefined })}>
          Put it away
        </button>
      </div>
      <Saving
        kind="tour"
        document={tour}
        revision={address.written}
        onSaved={(written) => amend({ written })}
        onRenamed={change}
      />
    </fieldset>
  );
}

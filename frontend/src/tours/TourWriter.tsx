import type { Address } from "../address/address";
import { amend, go, Link } from "../address/navigation";
import { pack, unpack } from "../address/packing";
import type { Tour } from "../editor/documents";
import { Field, LateInput } from "../editor/fields";
import { Saving } from "../editor/Saving";
import { plainLink, stopOf } from "./stops";

/** The tour being written travels in the address while its author browses. */
export function TourWriter({ address }: { address: Address }) {
  const { writing } = address;
  const tour = writing ? (unpack(writing) as Tour | undefined) : undefined;
  const change = (changes: Partial<Tour>) =>
    amend({ writing: pack({ name: "my-tour", title: "My tour", ...tour, ...changes }) });
  const stops = Array.isArray(tour?.stops) ? tour.stops : [];
  const add = () => change({ stops: [...stops, { link: plainLink(address), caption: "" }] });
  if (!tour || !writing)
    return (
      <p>
        <button onClick={add}>Begin a tour with this view</button>
      </p>
    );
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
      <div className="row">
        <button className="primary" onClick={add}>
          Add this view
        </button>
        {stops.length > 0 && (
          <Link className="button" to={stopOf(writing, tour, 0)}>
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
        onSaved={(written, saved) => amend({ written, writing: pack(saved) })}
      />
    </fieldset>
  );
}

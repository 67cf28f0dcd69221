/** The tour being written travels in the address while its author browses. */
import type { Address } from "../address/address";
import { amend } from "../address/navigation";
import { pack, unpack } from "../address/packing";
import type { Tour } from "../editor/documents";
import { plainLink } from "./stops";

const NEW_TOUR: Tour = { name: "my-tour", title: "My tour", stops: [] };

/** A link may hold anything, so what is missing or misshapen is filled in. */
export function tourBeingWritten({ writing }: Address): Tour | undefined {
  if (!writing) return undefined;
  const tour = { ...NEW_TOUR, ...unpack(writing) };
  return { ...tour, title: String(tour.title), stops: Array.isArray(tour.stops) ? tour.stops : [] };
}

export function changeTour(address: Address, changes: Partial<Tour>): void {
  amend({ writing: pack({ ...NEW_TOUR, ...tourBeingWritten(address), ...changes }) });
}

export function addStop(address: Address): void {
  const stops = tourBeingWritten(address)?.stops ?? [];
  changeTour(address, { stops: [...stops, { link: plainLink(address), caption: "" }] });
}

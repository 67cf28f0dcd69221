/** YAML that has been typed, and that the server has not yet accepted. It outlasts a reload. */
import { store, stored } from "../shell/storage";
import type { Kind } from "./documents";
import { createStore } from "./store";

const texts = createStore<Partial<Record<Kind, string>>>({});

const keyOf = (kind: Kind): string => `unread-${kind}`;

export const unreadText = (kind: Kind): string | undefined =>
  texts.get()[kind] ?? stored(keyOf(kind), "sessionStorage");

export function setUnread(kind: Kind, text: string | undefined): void {
  store(keyOf(kind), text, "sessionStorage");
  texts.set({ ...texts.get(), [kind]: text });
}

export const forgetUnread = (kind: Kind): void => setUnread(kind, undefined);

export const useUnread = (kind: Kind): string | undefined => texts.useValue()[kind] ?? unreadText(kind);

/** What a published file holds, as `server/publishing/publications.py` writes it. */
import type { Space } from "../address/address";
import type { Side } from "../api/types";
import type { Tour } from "../editor/documents";

export interface HeldSpace {
  space: { [Name in keyof Space]-?: string | null };
  pages: string[];
  /** The strategies that its guide teaches. */
  teach: string | null;
  /** The opponent that can take each side. */
  seats: Partial<Record<Side, string>>;
  /** By route, the recorded replies. */
  sections: Record<string, string>;
}

interface Contents {
  /** The address that it opens on. */
  link: string;
  tour: Tour | null;
  spaces: HeldSpace[];
}

/** Undefined unless these pages are in a published file. */
export const published: Contents | undefined =
  import.meta.env.MODE === "published" ? JSON.parse(document.getElementById("contents")?.textContent ?? "") : undefined;

const PARTS = ["game", "from", "symmetry", "recipe", "strategy"] as const;

export const heldSpace = (space: Partial<HeldSpace["space"]>): HeldSpace | undefined =>
  published?.spaces.find((held) => PARTS.every((part) => held.space[part] === (space[part] ?? null)));

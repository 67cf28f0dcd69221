import type { Colour } from "./shapes";

export type Palette = (colour: Colour) => string;

/** The colours in force at an element. */
export function paletteOf(element: Element): Palette {
  const style = getComputedStyle(element);
  const known = new Map<Colour, string>();
  return (colour) => {
    const value = known.get(colour) ?? style.getPropertyValue(`--${colour}`).trim();
    known.set(colour, value);
    return value;
  };
}

/** Files are for paper, so they take the light colours whatever the page shows. */
export function withPaperPalette<T>(draw: (palette: Palette) => T): T {
  const probe = document.body.appendChild(document.createElement("div"));
  probe.dataset.theme = "light";
  try {
    const light = paletteOf(probe);
    return draw((colour) => light(colour === "paper" ? "surface" : colour));
  } finally {
    probe.remove();
  }
}

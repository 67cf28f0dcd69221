import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { referenceTo, revisionOf, documentsQuery } from "../editor/queries";

interface Props {
  name: string;
  /** Options before the games'. Choosing one gives its value. */
  children: ReactNode;
  onChoose(game: string, saved?: string): void;
}

/** The saved game files and the catalogue's. */
export function GameMenu({ name, children, onChoose }: Props) {
  const { data: works = [] } = useQuery(documentsQuery("game"));
  function choose(value: string) {
    const work = works[Number(value)];
    if (work) onChoose(referenceTo(work), revisionOf(work));
    else onChoose(value);
  }
  const options = (saved: boolean) =>
    works.map(({ revision, document }, i) =>
      !!revision === saved ? (
        <option key={i} value={i}>
          {saved ? `${document.title} (${document.name})` : document.title}
        </option>
      ) : null,
    );
  return (
    <select className="game-menu" aria-label={name} value="none" onChange={({ target }) => choose(target.value)}>
      <option value="none" hidden>
        {name}…
      </option>
      {children}
      {works.some(({ revision }) => revision) && <optgroup label="Saved">{options(true)}</optgroup>}
      <optgroup label="Catalogue">{options(false)}</optgroup>
    </select>
  );
}

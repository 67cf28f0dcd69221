/** Choosing one side of a comparison: from the catalogue or what is saved, or by pasting or opening it. */
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { gameQuery, gamesQuery, graphsQuery } from "../api/queries";
import { Fault, FileButton, useAttempt } from "../editor/fields";
import { documentsQuery, referenceTo } from "../editor/queries";
import { GameOptions } from "../shell/families";
import { asFile, openFile, type Opening, openText } from "./opening";

interface Props {
  /** "First" or "Second". */
  name: string;
  chosen?: string;
  onChoose(game: string): void;
}

function GameSelect({ name, chosen, onChoose }: Props) {
  const games = useQuery(gamesQuery).data?.games ?? [];
  const works = useQuery(documentsQuery("game")).data ?? [];
  const graphs = useQuery(graphsQuery).data?.graphs ?? [];
  const own = useQuery({ ...gameQuery(chosen ?? ""), enabled: !!chosen }).data;
  const groups = {
    "Saved games": works.flatMap((work) =>
      work.revision ? { id: referenceTo(work), title: `${work.document.title} (${work.document.name})` } : [],
    ),
    "Imported graphs": graphs.map(({ game, title }) => ({ id: game, title })),
  };
  const isListed = [games, ...Object.values(groups)].flat().some(({ id }) => id === chosen);
  return (
    <select aria-label={`${name} game`} value={chosen ?? ""} onChange={({ target }) => onChoose(target.value)}>
      {!isListed && <option value={chosen ?? ""}>{own?.title ?? "Choose a game…"}</option>}
      {Object.entries(groups).map(
        ([heading, members]) =>
          members.length > 0 && (
            <optgroup key={heading} label={heading}>
              {members.map(({ id, title }, i) => (
                <option key={i} value={id}>
                  {title}
                </option>
              ))}
            </optgroup>
          ),
      )}
      <GameOptions games={games} />
    </select>
  );
}

export function GamePicker({ name, chosen, onChoose }: Props) {
  const { error } = useQuery({ ...gameQuery(chosen ?? ""), enabled: !!chosen });
  const [text, setText] = useState<string>();
  const [opened, setOpened] = useState<Opening & { file: File; level: number }>();
  const [news, attempt] = useAttempt();
  const open = (file: File, opening: Promise<Opening>, level = 1) =>
    attempt(async () => {
      const found = await opening;
      setOpened({ ...found, file, level });
      setText(undefined);
      onChoose(found.game);
    });
  const readText = (pasted: string) => open(asFile(pasted), openText(pasted));
  const titles = opened?.game === chosen ? (opened?.titles ?? []) : [];
  return (
    <section className="game-picker" aria-label={name}>
      <GameSelect name={name} chosen={chosen} onChoose={(game) => attempt(async () => onChoose(game))} />
      <div className="row">
        <button aria-expanded={text !== undefined} onClick={() => setText(text === undefined ? "" : undefined)}>
          Paste or type…
        </button>
        <FileButton name="Open a file…" accept="" onChoose={(file) => open(file, openFile(file))} />
      </div>
      {text !== undefined && (
        <>
          <textarea
            className="pasted"
            ref={(box) => void (!text && box?.focus())}
            aria-label="A level, a game file, a graph or a name"
            placeholder={"A level, a game file or a graph,\nor a name such as hanoi-7"}
            rows={7}
            wrap="off"
            spellCheck={false}
            autoCapitalize="off"
            value={text}
            onChange={({ target, nativeEvent }) => {
              setText(target.value);
              if ((nativeEvent as InputEvent).inputType === "insertFromPaste") void readText(target.value);
            }}
          />
          <p>
            <button disabled={!text.trim()} onClick={() => readText(text)}>
              Read
            </button>
          </p>
        </>
      )}
      {opened && titles.length > 1 && (
        <select
          aria-label="Level"
          value={opened.level}
          onChange={({ target }) =>
            open(opened.file, openFile(opened.file, Number(target.value)), Number(target.value))
          }
        >
          {titles.map((title, i) => (
            <option key={i} value={i + 1}>
              {i + 1}. {title}
            </option>
          ))}
        </select>
      )}
      {news ?? (error && <Fault error={error} />)}
    </section>
  );
}

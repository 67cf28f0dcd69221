/** Pasting or opening levels, and choosing one of several. */
import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { go } from "../address/navigation";
import { FileButton } from "../editor/fields";
import { count, number } from "../text/words";
import { takeLevelFile } from "./handover";
import { addressOfPainting } from "./painting";
import { type Levels, type LevelSource, readLevels } from "./queries";

const MOST_BYTES = 1_000_000;

interface Choice {
  source: LevelSource;
  level: number;
}

async function read({ source, level }: Choice): Promise<Levels> {
  if (source.content.size > MOST_BYTES)
    throw new Error(
      `${source.name ?? "The text"} is larger than ${count(MOST_BYTES, "byte")}. Paste the levels that you want from it.`,
    );
  return readLevels(source, level);
}

export function Source() {
  const [text, setText] = useState("");
  const [opened, setOpened] = useState<Choice & { levels: Levels }>();
  const { mutate, error } = useMutation({
    mutationFn: read,
    networkMode: "always",
    onError: () => setOpened(undefined),
    onSuccess(levels, choice) {
      setOpened({ ...choice, levels });
      if (levels.chosen) go(addressOfPainting(levels.chosen.level));
    },
  });
  const open = (file: File) => mutate({ source: { content: file, name: file.name }, level: 1 });
  const readText = (pasted: string) => mutate({ source: { content: new Blob([pasted]) }, level: 1 });
  useEffect(() => {
    const file = takeLevelFile();
    if (file) mutate({ source: { content: file, name: file.name }, level: 1 });
  }, [mutate]);

  const levels = opened?.levels;
  const fault = error?.message ?? levels?.fault;
  return (
    <section
      aria-label="Paste or open"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        const [file] = event.dataTransfer.files;
        if (!file) return;
        event.preventDefault();
        open(file);
      }}
    >
      <h2>Paste or open</h2>
      <textarea
        className="pasted"
        aria-label="Level text"
        rows={8}
        wrap="off"
        spellCheck={false}
        autoCapitalize="off"
        placeholder={"Sokoban's rows,\nRush Hour's 36 characters,\nor a grid of letters"}
        value={text}
        onChange={({ target, nativeEvent }) => {
          setText(target.value);
          if ((nativeEvent as InputEvent).inputType === "insertFromPaste") readText(target.value);
        }}
      />
      <div className="row">
        <button disabled={!text.trim()} onClick={() => readText(text)}>
          Read
        </button>
        <FileButton name="Open a file…" accept="" onChoose={open} />
      </div>
      {opened && levels && levels.count > 1 && (
        <label className="level-choice">
          {count(levels.count, "level")}
          {levels.count > levels.titles.length && `, of which these are the first ${number(levels.titles.length)}`}
          <select
            value={opened.level}
            onChange={({ target }) => mutate({ source: opened.source, level: Number(target.value) })}
          >
            {levels.titles.map((title, i) => (
              <option key={i} value={i + 1}>
                {i + 1}. {title}
              </option>
            ))}
          </select>
        </label>
      )}
      {fault && (
        <p role="alert" className="fault">
          {fault}
        </p>
      )}
      {levels?.chosen?.level.notes.map((note) => (
        <p key={note} className="muted">
          {note}
        </p>
      ))}
    </section>
  );
}

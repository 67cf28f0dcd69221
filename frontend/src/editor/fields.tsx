import { type ReactNode, useRef, useState } from "react";
import { problemOf } from "../api/client";
import type { Count } from "./documents";

export const Field = ({ name, children }: { name: string; children: ReactNode }) => (
  <label className="field">
    <span>{name}</span>
    {children}
  </label>
);

export function Tick({ name, on, onChange }: { name: string; on?: boolean; onChange(on: boolean): void }) {
  return (
    <label className="tick">
      <input type="checkbox" checked={!!on} onChange={(event) => onChange(event.target.checked)} />
      {name}
    </label>
  );
}

/** Text that takes effect on Enter or on leaving it, for where each change is costly. */
export function LateInput({
  value,
  onChange,
  ...rest
}: {
  value: string;
  onChange(value: string): void;
  "aria-label"?: string;
  placeholder?: string;
  inputMode?: "numeric";
}) {
  return (
    <input
      key={value}
      defaultValue={value}
      onBlur={(event) => event.target.value !== value && onChange(event.target.value.trim())}
      onKeyDown={(event) => event.key === "Enter" && event.currentTarget.blur()}
      {...rest}
    />
  );
}

export function FileButton({ name, accept, onChoose }: { name: string; accept: string; onChoose(file: File): void }) {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <button onClick={() => chooser.current?.click()}>{name}</button>
      <input
        ref={chooser}
        type="file"
        accept={accept}
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) onChoose(target.files[0]);
          target.value = "";
        }}
      />
    </>
  );
}

/** An error without the line of a file that the person never saw. */
export const plainMessage = (error: Error): string =>
  problemOf(error).message.replace(/^The [\w' ]+(, line \d+)?: /, "");

/** The children follow the message, as a way out. */
export const Fault = ({ error, children }: { error: Error; children?: ReactNode }) => (
  <p role="alert" className="fault">
    {plainMessage(error)} {children}
  </p>
);

/** Runs a change, and keeps what there is to say of it. */
export function useAttempt(): [ReactNode, (work: () => Promise<string | void>) => Promise<void>, string | undefined] {
  const [news, setNews] = useState<{ text: string; code?: string }>();
  async function attempt(work: () => Promise<string | void>) {
    try {
      const text = await work();
      setNews(text ? { text } : undefined);
    } catch (error) {
      setNews({ text: problemOf(error as Error).message, code: problemOf(error as Error).code });
    }
  }
  return [
    news && (
      <p role={news.code ? "alert" : "status"} className={news.code ? "fault" : "muted"}>
        {news.text}
      </p>
    ),
    attempt,
    news?.code,
  ];
}

export function CountInput({
  name,
  count = { min: 1 },
  ofMoves,
  onChange,
}: {
  name: string;
  count?: Count;
  ofMoves?: boolean;
  onChange(count: Count): void;
}) {
  const { min = 0, max } =
    typeof count === "object" ? count : count === "all" ? { min: 1 } : { min: count, max: count };
  const kind =
    count === "all"
      ? "all"
      : max === undefined
        ? "at least"
        : max === 0 && ofMoves
          ? "none"
          : min === max
            ? "exactly"
            : min
              ? "between"
              : "at most";
  const amount = kind === "at most" ? (max ?? 0) : min;
  const made = (to: string, value: number, top = Math.max(max ?? 0, value + 1)): Count =>
    ({
      all: "all" as const,
      none: 0,
      "at least": { min: value },
      "at most": { max: value },
      between: { min: value, max: top },
    })[to] ?? value;
  const whole = (text: string) => Math.max(Math.floor(Number(text)) || 0, 0);
  return (
    <span className="count">
      <select aria-label={name} value={kind} onChange={(event) => onChange(made(event.target.value, amount || 1))}>
        {["at least", "exactly", "at most", "between", ...(ofMoves ? ["all", "none"] : [])].map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
      {kind !== "all" && kind !== "none" && (
        <input
          type="number"
          min={0}
          aria-label={`${name}: number`}
          value={amount}
          onChange={(event) => onChange(made(kind, whole(event.target.value)))}
        />
      )}
      {kind === "between" && (
        <input
          type="number"
          min={min}
          aria-label={`${name}: most`}
          value={max}
          onChange={(event) => onChange(made(kind, min, whole(event.target.value)))}
        />
      )}
    </span>
  );
}

export const UndoButtons = ({ undo, redo }: { undo?: () => void; redo?: () => void }) => (
  <>
    <button className="quiet" title="Undo (Z)" disabled={!undo} onClick={undo}>
      Undo
    </button>
    <button className="quiet" title="Redo (Y)" disabled={!redo} onClick={redo}>
      Redo
    </button>
  </>
);

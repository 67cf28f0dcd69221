import { type ComponentProps, type ReactNode, useRef, useState } from "react";
import { ApiError, problemOf } from "../api/client";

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
}: { value: string; onChange(value: string): void } & Omit<ComponentProps<"input">, "value" | "onChange">) {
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

/** Makes a `LateInput` take effect. On iOS, pressing a button does not leave the field. */
export function finishTyping(): void {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
}

/** A ref that scrolls its element into sight when it appears. */
export const reveal = (element: HTMLElement | null): void => element?.scrollIntoView({ block: "nearest" });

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

/** The same promise, failing with a `plainMessage`. */
export const plainly = <T,>(work: Promise<T>): Promise<T> =>
  work.catch((error: Error) => Promise.reject(new ApiError({ ...problemOf(error), message: plainMessage(error) })));

/** The children follow the message, as a way out. */
export const Fault = ({ error, children }: { error: Error; children?: ReactNode }) => (
  <p role="alert" className="fault">
    {plainMessage(error)} {children}
  </p>
);

/** Runs a change, and keeps what there is to say of the latest. */
export function useAttempt(): [ReactNode, (work: () => Promise<string | void>) => Promise<void>, string | undefined] {
  const [news, setNews] = useState<{ turn: number; text: string; code?: string }>();
  const turns = useRef(0);
  async function attempt(work: () => Promise<string | void>) {
    const turn = ++turns.current;
    const tell = (text: string | void, code?: string) =>
      turn === turns.current && setNews(text ? { turn, text, code } : undefined);
    try {
      tell(await work());
    } catch (error) {
      const { message, code } = problemOf(error as Error);
      tell(message, code);
    }
  }
  return [
    news && (
      <p key={news.turn} ref={reveal} role={news.code ? "alert" : "status"} className={news.code ? "fault" : "muted"}>
        {news.text}
      </p>
    ),
    attempt,
    news?.code,
  ];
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

import { type FormEvent, useState } from "react";
import { plainly, useAttempt } from "../editor/fields";
import { Dialog } from "../shell/Dialog";

interface Props {
  title: string;
  about: string;
  /** The fields to fill in. A tactic that is split needs two names. */
  names: { label: string; value: string }[];
  note?: string;
  onSave(names: string[], note: string): Promise<unknown>;
  forgetting?: string;
  onForget?(): Promise<unknown>;
  onClose(): void;
}

export function Naming({
  title,
  about,
  names,
  note = "",
  forgetting = "Delete the name and note",
  onSave,
  onForget,
  onClose,
}: Props) {
  const [news, attempt] = useAttempt();
  const [busy, setBusy] = useState(false);
  async function run(work: () => Promise<unknown>) {
    setBusy(true);
    await attempt(() => plainly(work()).then(onClose));
    setBusy(false);
  }
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    void run(() =>
      onSave(
        form.getAll("name").map((name) => String(name).trim()),
        String(form.get("note")),
      ),
    );
  }
  return (
    <Dialog title={title} firm onClose={onClose}>
      <form className="naming" onSubmit={submit} aria-busy={busy}>
        <p className="note">{about}</p>
        {names.map(({ label, value }, i) => (
          <label key={label}>
            {label}
            <input
              name="name"
              defaultValue={value}
              required
              pattern=".*\S.*"
              maxLength={60}
              data-first={i === 0 || undefined}
            />
          </label>
        ))}
        <label>
          Note
          <textarea name="note" defaultValue={note} rows={3} maxLength={2000} />
        </label>
        <div className="dialog-foot">
          {news}
          <div className="row">
            <button className="primary" disabled={busy}>
              Save
            </button>
            {onForget && (
              <button type="button" className="quiet" disabled={busy} onClick={() => run(onForget)}>
                {forgetting}
              </button>
            )}
          </div>
        </div>
      </form>
    </Dialog>
  );
}

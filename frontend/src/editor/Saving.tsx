import { useQuery } from "@tanstack/react-query";
import { saveFile } from "../shell/downloads";
import type { Kind, Named } from "./documents";
import { useAttempt } from "./fields";
import { isOwn } from "./ownShelf";
import { freeName } from "./patterns";
import { read, save, worksQuery } from "./queries";

export async function download(kind: Kind, document: Named): Promise<void> {
  saveFile(new Blob([(await read(kind, JSON.stringify(document))).yaml], { type: "text/yaml" }), document.name, "yaml");
}

interface Props<D extends Named> {
  kind: Kind;
  document: D;
  /** The `name@revision` that it was opened from or last saved as. */
  revision?: string;
  onSaved(revision: string, document: D): void;
}

/** Under a new name, saving makes a copy. Nothing that another tab has saved is overwritten. */
export function Saving<D extends Named>({ kind, document, revision, onSaved }: Props<D>) {
  const [news, attempt, trouble] = useAttempt();
  const { data: works = [] } = useQuery(worksQuery(kind));
  const copy = freeName(
    document.name,
    works.map(({ name }) => name),
  );
  const saveAs = (name: string) =>
    attempt(async () => {
      const named = { ...document, name };
      const saved = await save(kind, named, revision?.startsWith(`${name}@`) ? revision : undefined);
      onSaved(saved, named);
      return `Saved as “${name}”${isOwn(saved.split("@").at(-1)) ? ", in this browser" : ""}.`;
    });
  return (
    <>
      <div className="row">
        <button onClick={() => saveAs(document.name)}>Save the {kind}</button>
        <button className="quiet" onClick={() => attempt(() => download(kind, document))}>
          Download YAML
        </button>
      </div>
      {news}
      {trouble === "conflict" && (
        <button className="primary" onClick={() => saveAs(copy)}>
          Save mine as “{copy}”
        </button>
      )}
    </>
  );
}

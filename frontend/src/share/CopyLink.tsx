import { useState } from "react";
import { published } from "../published/contents";
import { Dialog } from "../shell/Dialog";
import { useKeys } from "../shell/hooks";
import { CopyField } from "./CopyField";
import { isLocal } from "./reach";

/** `share` offers the page as a file, for when its link would open for nobody else. */
export function CopyLink({ share }: { share?(): void }) {
  const [state, setState] = useState<"ready" | "copied" | "refused">("ready");
  /** The link that was last copied, while the note about it is shown. */
  const [noted, setNoted] = useState<string>();
  async function copy() {
    try {
      await navigator.clipboard.writeText(location.href);
      setState("copied");
      setNoted(location.href);
      setTimeout(() => setState("ready"), 1600);
    } catch {
      setState("refused"); // browsers keep the clipboard from pages served over plain HTTP
    }
  }
  function close() {
    setState("ready");
    setNoted(undefined);
  }
  function offerFile() {
    close();
    share?.();
  }
  useKeys({ l: copy });
  const warning = isLocal() && (
    <>
      <p>
        <b>This link opens only on this computer.</b>{" "}
        {published
          ? "Send the file itself, or put it on a web site."
          : "Somebody who has Statefold can paste it on their home page."}
        {share && " For anyone else, share a file."}
      </p>
      <p className="row">
        {share && (
          <button className="primary" onClick={offerFile}>
            Share as a file
          </button>
        )}
        <button onClick={close}>OK</button>
      </p>
    </>
  );
  return (
    <>
      <button className="copy" onClick={copy} aria-live="polite">
        {state === "copied" ? "Copied" : "Copy link"}
      </button>
      {warning && noted === location.href && (
        <div className="link-note" role="status">
          {warning}
        </div>
      )}
      {state === "refused" && (
        <Dialog title="Copy this link" onClose={close}>
          <CopyField text={location.href} first>
            Link
          </CopyField>
          {warning}
        </Dialog>
      )}
    </>
  );
}

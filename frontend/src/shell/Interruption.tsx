import { useSyncExternalStore } from "react";
import { interruption } from "../api/retry";

/** Says why the page is waiting, while the server is gone or busy. */
export function Interruption() {
  const reason = useSyncExternalStore(interruption.subscribe, interruption.reason);
  return (
    <div className="interruption" aria-live="assertive">
      {reason && <p>{reason}</p>}
    </div>
  );
}

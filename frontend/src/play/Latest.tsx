import type { ReactNode } from "react";
import "./play.css";

/** The result of the last tap, beside the board, on a screen so narrow that the full account is out of sight. */
export function Latest({ children }: { children: ReactNode }) {
  // Screen readers hear the full account.
  return (
    <p className="latest" aria-hidden>
      {children}
    </p>
  );
}

import type { ReactNode } from "react";
import "./share.css";

/** Text to copy, which selects itself. The children are its label. */
export const CopyField = ({ text, first, children }: { text: string; first?: boolean; children: ReactNode }) => (
  <label className="copy-field">
    {children}
    <input readOnly data-first={first || undefined} value={text} onFocus={(event) => event.target.select()} />
  </label>
);

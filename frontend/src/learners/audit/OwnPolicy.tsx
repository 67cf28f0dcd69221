/** A person's table of position and move, and its audit. */
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { SIDES } from "../../api/types";
import { playerName } from "../../board/BoardView";
import { FileButton } from "../../editor/fields";
import { matchQuery } from "../../play/queries";
import { useOpened } from "../../shell/context";
import { Waiting } from "../../shell/notices";
import { AuditReport } from "./AuditReport";
import { tableAuditQuery, type Upload } from "./queries";

function UploadAudit({ upload }: { upload: Upload }) {
  const { space } = useOpened();
  const { data: audit, error } = useQuery(tableAuditQuery(space, upload));
  if (error)
    return (
      <p role="alert" className="fault">
        {error.message}
      </p>
    );
  return audit ? <AuditReport audit={audit} /> : <Waiting>Checking every move…</Waiting>;
}

/** The first rows of a table, in this game's own notation. */
function Example() {
  const { space } = useOpened();
  const { data: match } = useQuery(matchQuery(space, undefined, []));
  const [move] = match?.options ?? [];
  const [start] = match?.positions ?? [];
  if (!start || !move) return null;
  const cell = (text: string) => (/[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return <pre className="audit-example">{`position,move\n${cell(start.board.notation)},${cell(move.move)}\n…`}</pre>;
}

export function OwnPolicy() {
  const { drawing } = useOpened().game;
  const [upload, setUpload] = useState<Upload>();
  const choose = (file: File) => setUpload({ greedy: false, ...upload, file, chosenAt: Date.now() });
  return (
    <>
      <header>
        <h2 className="title">Your own policy</h2>
        <p className="muted">
          See where your program goes wrong, and how to beat it. Give its move in every position, as a CSV or Parquet
          table. To play at random among some moves, give each a row and add a <code>weight</code> column.
        </p>
        {!upload && <Example />}
        <div className="row training-controls">
          <FileButton
            name={upload ? "Choose another table" : "Choose a table"}
            accept=".csv,.tsv,.txt,.gz,.parquet"
            onChoose={choose}
          />
          {upload && (
            <>
              <span className="audit-file">{upload.file.name}</span>
              {drawing.players === 2 && (
                <label>
                  It plays{" "}
                  <select
                    value={upload.player ?? ""}
                    onChange={({ target }) =>
                      setUpload({ ...upload, player: SIDES.find((side) => side === target.value) })
                    }
                  >
                    <option value="">both sides</option>
                    {SIDES.map((side, player) => (
                      <option key={side} value={side}>
                        {playerName(drawing, player)}
                      </option>
                    ))}
                  </select>
                </label>
              )}
              <label className="audit-greedy">
                <input
                  type="checkbox"
                  checked={upload.greedy}
                  onChange={({ target }) => setUpload({ ...upload, greedy: target.checked })}
                />{" "}
                Only its heaviest moves
              </label>
            </>
          )}
        </div>
      </header>
      {upload && <UploadAudit key={JSON.stringify(upload)} upload={upload} />}
    </>
  );
}

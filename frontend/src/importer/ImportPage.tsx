/** Bringing a graph: choose its file, see what was read, and say what its attributes mean. */
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { go, Link } from "../address/navigation";
import { accessQuery } from "../api/access";
import { useAttempt } from "../editor/fields";
import { LEVEL_FILE, openLevelFile } from "../levels/handover";
import { Header } from "../shell/Header";
import { useTitle } from "../shell/hooks";
import { Waiting } from "../shell/notices";
import { count } from "../text/words";
import { KeptGraphs } from "./KeptGraphs";
import { importGraph, previewQuery } from "./queries";
import { GraphPreview } from "./GraphPreview";
import "./importer.css";

const mayBeTable = ({ name }: File): boolean =>
  !/\.(graphml|gexf|xml|gml|dot|gv|json|cyjs|aut|efg)(\.gz)?$/i.test(name);

function Picker({ label, primary, onPick }: { label: string; primary?: boolean; onPick(files: File[]): void }) {
  return (
    <label className={primary ? "button primary picker" : "button picker"}>
      {label}
      <input
        className="unseen"
        type="file"
        multiple={primary}
        onChange={({ target }) => {
          onPick([...(target.files ?? [])]);
          target.value = "";
        }}
      />
    </label>
  );
}

function Upload({ compact }: { compact: boolean }) {
  const { data: access } = useQuery(accessQuery);
  const [news, attempt] = useAttempt();
  const [file, setFile] = useState<File>();
  const [busy, setBusy] = useState(false);
  const [over, setOver] = useState(false);

  async function take(files: File[]) {
    // Of two tables, the server tells by their headers which is which.
    const [edges, nodes] = files;
    if (!edges) return;
    if (LEVEL_FILE.test(edges.name)) return openLevelFile(edges);
    setFile(edges);
    setBusy(true);
    await attempt(async () => {
      if (files.length > 2) throw new Error("Choose one graph file, or an edge list and its node table.");
      if (edges.size + (nodes?.size ?? 0) > (access?.max_file ?? Infinity))
        throw new Error(
          `${edges.name} is too large: this server takes ${count(access?.max_file ?? 0, "byte")}. Gzip it, or raise STATEFOLD_MAX_FILE.`,
        );
      go(`/import?graph=${await importGraph(edges, nodes)}`);
    });
    setBusy(false);
  }

  if (access && !access.may_save)
    return (
      <p className="drop">
        A graph is kept on the server, so importing one needs its token. Sign in above, or run Statefold on your own
        machine.
      </p>
    );
  return (
    <div
      className={`drop${over ? " over" : ""}${compact ? " compact" : ""}`}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        void take([...event.dataTransfer.files]);
      }}
    >
      <p className="row">
        <Picker label={compact ? "Choose another file" : "Choose a file"} primary={!compact} onPick={take} />
        {file && mayBeTable(file) && (
          <Picker label="Add its node table or edge list" onPick={([nodes]) => take(nodes ? [file, nodes] : [])} />
        )}
        <span className="muted">or drop it here</span>
      </p>
      {!compact && (
        <p className="muted">
          GraphML, GEXF, GML, DOT, node-link or Cytoscape JSON, a CSV or TSV edge list (with its node table, if it has
          one), Aldebaran .aut or Gambit .efg. It may be gzipped.
        </p>
      )}
      {busy ? <Waiting>Reading {file?.name}…</Waiting> : news}
    </div>
  );
}

export default function ImportPage({ parameters }: { parameters: URLSearchParams }) {
  const graph = parameters.get("graph") ?? undefined;
  const { data, error } = useQuery({
    ...previewQuery(graph ?? ""),
    enabled: !!graph,
    placeholderData: keepPreviousData,
  });
  useTitle("Import a graph · Statefold");
  return (
    <div>
      <Header />
      <main className="upload-page importer">
        <h1>Import a graph</h1>
        <Upload compact={!!graph} />
        {!graph && (
          <p className="muted">
            For Sokoban, Rush Hour or sliding blocks, <Link to="/level">open a puzzle level</Link>.
          </p>
        )}
        {graph && error && (
          <p role="alert" className="fault">
            {error.message}
          </p>
        )}
        {graph && !error && (data ? <GraphPreview preview={data} /> : <Waiting>Opening the graph…</Waiting>)}
        <KeptGraphs open={graph} />
      </main>
    </div>
  );
}

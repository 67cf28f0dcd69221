import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "../address/navigation";
import { GALLERY_RESET } from "../address/transitions";
import { tableQuery } from "../api/queries";
import { item, type Table } from "../api/types";
import { Drill } from "../play/Drill";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { useHeld } from "../shell/hooks";
import { ErrorNotice, Waiting } from "../shell/notices";
import { Tactics } from "../tactics/Tactics";
import { count } from "../text/words";
import { Timeline } from "../timeline/Timeline";
import { CountChart, CountTable, RowList } from "./Counts";
import { BoardGallery } from "./BoardGallery";
import { Filters } from "./Filters";
import { MoveGallery } from "./MoveGallery";
import { useResultInView } from "./scrolling";
import { rowName, tableRows, titlesOf } from "./tables";
import "./gallery.css";

function Empty() {
  const { address, folding } = useOpened("gallery");
  const last = folding.steps.length - 1;
  const narrowed = Object.keys(address.filters).length + address.pick.length > 0 || !!address.has;
  return (
    <div className="notice">
      <h2>No boards here</h2>
      <p>{narrowed ? "Nothing fits these filters at this step." : "This view has no groups."}</p>
      <p className="row">
        {narrowed && (
          <Link className="button" to={{ ...address, filters: {}, pick: [], has: undefined }}>
            Clear the filters
          </Link>
        )}
        {(address.step < last || address.scope !== "made") && (
          <Link className="button" to={{ ...address, ...GALLERY_RESET, step: last, scope: "made" }}>
            Look among the groups of every step
          </Link>
        )}
      </p>
    </div>
  );
}

export function GalleryPage() {
  const { address, space, folding } = useOpened("gallery");
  const {
    data: table,
    error,
    isPlaceholderData: stale,
  } = useQuery({ ...tableQuery(space, address, address.split), placeholderData: keepPreviousData });
  const { step, scope, filters, has, split, pick } = useHeld(address, !stale);
  useResultInView(address);
  useOffers(table && { title: "The counts", name: "counts", rows: () => tableRows(table, split, folding.symmetry) });

  function content(table: Table): ReactNode {
    if (address.show === "moves") return <MoveGallery />;
    if (!table.rows.length) return <Empty />;
    if (address.show === "table") return <CountTable table={table} split={split} />;
    if (address.show === "chart") return <CountChart table={table} split={split} />;
    const row = pick.length ? table.rows.find(({ values }) => values.join() === pick.join()) : undefined;
    const counts = pick.length ? row?.counts : table.total;
    const total = counts?.[folding.symmetry];
    const picked = Object.fromEntries(row?.values.map((value, i) => [item(split, i), [value]]) ?? []);
    const selection = { step, scope, filters: { ...filters, ...picked }, has };
    const named = row ?? (table.rows.length === 1 && split.length ? table.rows[0] : undefined);
    return (
      <>
        {split.length > 0 && <RowList table={table} split={split} />}
        {!counts || !total ? (
          <Empty />
        ) : address.show === "drill" ? (
          <Drill
            key={JSON.stringify(selection)}
            selection={selection}
            name={named ? rowName(named, titlesOf(table, split)) : "These boards"}
          />
        ) : address.show === "tactics" ? (
          <Tactics key={JSON.stringify(selection)} selection={selection} />
        ) : (
          <BoardGallery
            key={JSON.stringify(selection)}
            selection={selection}
            counts={counts}
            name={named ? rowName(named, titlesOf(table, split)) : count(total, "board")}
          />
        )}
      </>
    );
  }

  if (error) return <ErrorNotice error={error} address={address} />;
  return (
    <div className="gallery" data-show={address.show} aria-busy={stale || !table}>
      <Filters facets={table?.facets ?? []} />
      <div className="gallery-body">{table ? content(table) : <Waiting>Counting…</Waiting>}</div>
      <Timeline settled={!stale} />
    </div>
  );
}

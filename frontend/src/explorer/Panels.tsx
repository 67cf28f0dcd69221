/** Beside the view: the selected group's contents, and the same fully expanded (the thesis's figure 3-10). */
import { useMemo } from "react";
import { go } from "../address/navigation";
import { groupName, zoomIn } from "../address/transitions";
import type { Figure } from "../graph/figure";
import { GraphView } from "../graph/GraphView";
import { figureSheet } from "../graph/sheet";
import { useFigure } from "../graph/useFigure";
import { useOpened } from "../shell/context";
import { useOffers } from "../shell/downloads";
import { ErrorNotice, Waiting } from "../shell/notices";

function Panel({ title, group, full }: { title: string; group: string; full: boolean }) {
  const { address, space, game, folding } = useOpened("graph");
  const scene = { step: address.step, in: [group], full: full ? [group] : [], at: address.part };
  const { data: figure, error, isPlaceholderData } = useFigure(space, scene, game.drawing, folding.labels);
  const part = figure?.picture.line.at(-1);
  const glowing = useMemo(() => (full && part !== undefined ? figure?.below(part) : undefined), [figure, full, part]);
  useOffers(
    figure && { title: `The panel “${title}”`, name: title.toLowerCase(), sheet: () => figureSheet(figure, title) },
  );

  function enter(within: Figure, index: number) {
    const { board, made } = within.node(index);
    const inside = zoomIn(address, group);
    go(made ? zoomIn(inside, groupName(board.notation, made)) : inside);
  }
  return (
    <section className="panel" aria-label={title}>
      <h2>{title}</h2>
      {error ? (
        <ErrorNotice error={error} address={address} />
      ) : figure ? (
        <GraphView
          name={title}
          figure={figure}
          busy={isPlaceholderData}
          glowing={glowing}
          legend={false}
          select={(index) =>
            go({ ...address, part: index === undefined ? undefined : figure.node(index).board.notation })
          }
          activate={enter}
        />
      ) : (
        <Waiting>Drawing…</Waiting>
      )}
    </section>
  );
}

export function Panels({ group }: { group?: string }) {
  return (
    <div className="panels">
      {group ? (
        <>
          <Panel title="Contents" group={group} full={false} />
          <Panel title="Fully expanded" group={group} full />
        </>
      ) : (
        <p className="notice muted">Select a group in the view to see here what it holds.</p>
      )}
    </div>
  );
}

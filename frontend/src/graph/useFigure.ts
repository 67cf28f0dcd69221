import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import type { Space } from "../address/address";
import { pictureQuery, queryClient, type Scene } from "../api/queries";
import type { Drawing, Label, Picture } from "../api/types";
import { arrange, suitsDot } from "./arrange";
import { diagramInputOf } from "./diagram";
import { Figure } from "./figure";
import { type LayoutInput, layoutInputOf } from "./layout";

function inputOf(picture: Picture, labels: Label[]): LayoutInput {
  const graph = layoutInputOf(picture);
  return picture.diagram && suitsDot(graph) ? { ...graph, diagram: diagramInputOf(picture, labels) } : graph;
}

const figureQuery = (space: Space, scene: Scene, drawing: Drawing, labels: Label[]) =>
  queryOptions({
    queryKey: ["figure", space, scene],
    async queryFn() {
      const picture = await queryClient.fetchQuery(pictureQuery(space, scene));
      const graph = inputOf(picture, labels);
      if (picture.clusters.length) {
        // Opening a group must not shuffle the nodes around it.
        const closed = await queryClient.fetchQuery(
          pictureQuery(space, { step: scene.step, in: scene.in, focus: scene.focus }),
        );
        const { places, sideways } = await arrange(inputOf(closed, labels));
        const across = new Map(closed.nodes.map(({ id }, index) => [id, places[index]?.[sideways ? "y" : "x"]]));
        // The first member of an open merge or contraction takes its place.
        for (const { id, root } of picture.clusters.filter(({ parent }) => parent < 0))
          across.set(picture.nodes[root]?.id ?? id, across.get(id));
        graph.before = { sideways, across: picture.nodes.map(({ id }) => across.get(id) ?? null) };
      }
      return new Figure(picture, await arrange(graph), drawing, labels);
    },
  });

/** A scene, laid out. The last one stays until the next is ready. Without a scene there is none. */
export function useFigure(space: Space, scene: Scene | undefined, drawing: Drawing, labels: Label[]) {
  return useQuery({
    ...figureQuery(space, scene ?? { step: -1 }, drawing, labels),
    enabled: !!scene,
    placeholderData: scene && keepPreviousData,
  });
}

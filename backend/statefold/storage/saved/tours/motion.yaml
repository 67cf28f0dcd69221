format: 1
name: motion
title: The loops of pong hau k'i
stops:
  - link: /games/pong-hau-ki?symmetry=off&recipe=motion&step=1
    caption: Pong hau k'i has only four ways to lose. The rest of it goes round and round.
  - link: /games/pong-hau-ki?symmetry=off&recipe=motion&step=2
    caption: Runs of moves that leave no choice become single nodes. A small mark stands wherever their boards differ.
  - link: /games/pong-hau-ki?symmetry=off&recipe=motion&at=BB.WW:b~3&step=3
    caption: Eight loops cover the whole game. In each, two pieces chase each other round a triangle. Select one to watch it.
  - link: /games/pong-hau-ki?symmetry=off&recipe=motion&step=4
    caption: The loops come in mirror pairs. Those next to a win are one player's attack.
  - link: /games/pong-hau-ki/gallery?symmetry=off&recipe=motion&show=moves&step=4
    caption: These moves lie on no loop, so they are the ones that matter. Every one crosses the bottom edge.

format: 1
name: same-board
title: Pong hau k'i as a person drew it
stops:
  - link: /games/pong-hau-ki?symmetry=off&recipe=same-board&step=0
    caption: Most boards appear twice here, once for each player to move.
  - link: /games/pong-hau-ki?symmetry=off&recipe=same-board&at=BB.WW:b~1&step=1
    caption: A person learning the game drew each board once. The picture halves, and its edges run both ways.

format: 1
name: clobber-4x3
title: Clobber 4x3
players: [White, Black]
pieces:
  - {letter: W, name: stone, owner: first, tone: light}
  - {letter: B, name: stone, owner: second, tone: dark}
board:
  rows: |
    WBWB
    BWBW
    WBWB
moves:
  - {name: clobber, before: mt, after: .m}

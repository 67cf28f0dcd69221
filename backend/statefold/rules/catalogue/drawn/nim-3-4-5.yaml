format: 1
name: nim-3-4-5
title: Nim 3, 4, 5
players: [Left, Right]
pieces:
  - {letter: O, name: counter}
board:
  rows: |
    OOO
    OOOO
    OOOOO
moves:
  - {name: take, before: O, after: ., clears: [right]}

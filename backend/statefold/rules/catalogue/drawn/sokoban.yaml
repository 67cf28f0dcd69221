format: 1
name: sokoban
title: Sokoban
pieces:
  - {letter: K, name: keeper, owner: first}
  - {letter: B, name: box, shape: square}
board:
  rows: |
    ######
    #K...#
    #.#B.#
    #..B.#
    #....#
    ######
  areas:
    goal: [c5, c2]
moves:
  - {name: step, before: K., after: .K}
  - {name: push, before: KB., after: .KB}
endings:
  - {when: count, pieces: [B], outside: goal, at_most: 0}

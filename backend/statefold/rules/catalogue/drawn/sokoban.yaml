format: 1
name: sokoban
title: Sokoban
pieces:
  - {letter: K, name: keeper, owner: first, shape: keeper, tone: tinted}
  - {letter: B, name: box, shape: box, tone: brown}
board:
  rows: |
    ######
    #K...#
    #.#B.#
    #..B.#
    #....#
    ######
  areas:
    goals: [c5, c2]
moves:
  - {name: step, before: K., after: .K}
  - {name: push, before: KB., after: .KB}
endings:
  - {when: count, pieces: [B], outside: goals, at_most: 0}

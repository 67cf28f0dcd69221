format: 1
name: peg-triangle
title: Peg triangle
pieces:
  - {letter: P, name: peg, owner: first, shape: peg, tone: red}
board:
  grid: triangular
  rows: |
    .
    P P
    P P P
    P P P P
    P P P P P
moves:
  - {name: jump, before: PP., after: ..P}
endings:
  - {when: count, at_most: 1}

format: 1
name: lose-tic-tac-toe
title: Lose tic-tac-toe
players:
  - {name: X, letter: X, shape: cross}
  - {name: O, letter: O, shape: ring}
board:
  style: cells
  points: {
    a3: [0, 0], b3: [1, 0], c3: [2, 0],
    a2: [0, 1], b2: [1, 1], c2: [2, 1],
    a1: [0, 2], b1: [1, 2], c1: [2, 2]}
  lines: [
    [a3, b3, c3], [a2, b2, c2], [a1, b1, c1],
    [a3, a2, a1], [b3, b2, b1], [c3, c2, c1],
    [a3, b2, c1], [c3, b2, a1]]
phases: [place]
endings:
  line_made: {result: loss}
  board_full: {result: draw}

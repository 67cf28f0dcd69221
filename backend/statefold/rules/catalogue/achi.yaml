format: 1
name: achi
title: Achi
players:
  - {name: black, letter: B, shape: dark-disc}
  - {name: white, letter: W, shape: light-disc}
board:
  points: {
    a3: [0, 0], b3: [1, 0], c3: [2, 0],
    a2: [0, 1], b2: [1, 1], c2: [2, 1],
    a1: [0, 2], b1: [1, 2], c1: [2, 2]}
  links: [
    [a3, b3], [b3, c3], [c3, c2], [c2, c1], [c1, b1], [b1, a1], [a1, a2], [a2, a3],
    [b2, a3], [b2, b3], [b2, c3], [b2, c2], [b2, c1], [b2, b1], [b2, a1], [b2, a2]]
  lines: [
    [a3, b3, c3], [a2, b2, c2], [a1, b1, c1],
    [a3, a2, a1], [b3, b2, b1], [c3, c2, c1],
    [a3, b2, c1], [c3, b2, a1]]
pieces: 4
phases: [place, slide]
endings:
  line_made: {result: win, kind: line}
  no_move: {result: loss, kind: block}

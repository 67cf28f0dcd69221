format: 1
name: pong-hau-ki
title: Pong hau k'i
players:
  - {name: black, letter: B, shape: dark-disc}
  - {name: white, letter: W, shape: light-disc}
board:
  points: {a3: [0, 0], c3: [2, 0], b2: [1, 1], a1: [0, 2], c1: [2, 2]}
  links: [[b2, a3], [b2, c3], [b2, a1], [b2, c1], [a3, a1], [c3, c1], [a1, c1]]
pieces: 2
phases: [slide]
endings:
  no_move: {result: loss, kind: block}
start: "BB.WW:b"

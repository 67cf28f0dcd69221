format: 1
name: hexapawn
title: Hexapawn
players:
  - {name: white, letter: W, shape: light-disc}
  - {name: black, letter: B, shape: dark-disc}
board:
  style: cells
  points: {
    a3: [0, 0], b3: [1, 0], c3: [2, 0],
    a2: [0, 1], b2: [1, 1], c2: [2, 1],
    a1: [0, 2], b1: [1, 2], c1: [2, 2]}
  one_way:
    first: [[a1, a2], [b1, b2], [c1, c2], [a2, a3], [b2, b3], [c2, c3]]
    second: [[a3, a2], [b3, b2], [c3, c2], [a2, a1], [b2, b1], [c2, c1]]
  attacks:
    first: [[a1, b2], [b1, a2], [b1, c2], [c1, b2], [a2, b3], [b2, a3], [b2, c3], [c2, b3]]
    second: [[a3, b2], [b3, a2], [b3, c2], [c3, b2], [a2, b1], [b2, a1], [b2, c1], [c2, b1]]
pieces: 3
phases: [slide]
capture: displacement
endings:
  point_reached: {result: win, kind: promotion, first: [a3, b3, c3], second: [a1, b1, c1]}
  no_move: {result: loss, kind: block}
start: "BBB...WWW:w"

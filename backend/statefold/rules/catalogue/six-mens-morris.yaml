format: 1
name: six-mens-morris
title: Six men's morris
players:
  - {name: black, letter: B, shape: dark-disc}
  - {name: white, letter: W, shape: light-disc}
board:
  points: {
    a5: [0, 0], c5: [2, 0], e5: [4, 0],
    b4: [1, 1], c4: [2, 1], d4: [3, 1],
    a3: [0, 2], b3: [1, 2], d3: [3, 2], e3: [4, 2],
    b2: [1, 3], c2: [2, 3], d2: [3, 3],
    a1: [0, 4], c1: [2, 4], e1: [4, 4]}
  links: [
    [a5, c5], [c5, e5], [e5, e3], [e3, e1], [e1, c1], [c1, a1], [a1, a3], [a3, a5],
    [b4, c4], [c4, d4], [d4, d3], [d3, d2], [d2, c2], [c2, b2], [b2, b3], [b3, b4],
    [c5, c4], [e3, d3], [c1, c2], [a3, b3]]
  lines: [
    [a5, c5, e5], [e5, e3, e1], [a1, c1, e1], [a5, a3, a1],
    [b4, c4, d4], [d4, d3, d2], [b2, c2, d2], [b4, b3, b2]]
pieces: 6
phases: [place, slide]
capture: line
endings:
  too_few_pieces: {pieces: 2, result: loss, kind: capture}
  no_move: {result: loss, kind: block}

format: 1
name: nine-mens-morris
title: Nine men's morris
players:
  - {name: black, letter: B, shape: dark-disc}
  - {name: white, letter: W, shape: light-disc}
board:
  points: {
    a7: [0, 0], d7: [3, 0], g7: [6, 0],
    b6: [1, 1], d6: [3, 1], f6: [5, 1],
    c5: [2, 2], d5: [3, 2], e5: [4, 2],
    a4: [0, 3], b4: [1, 3], c4: [2, 3], e4: [4, 3], f4: [5, 3], g4: [6, 3],
    c3: [2, 4], d3: [3, 4], e3: [4, 4],
    b2: [1, 5], d2: [3, 5], f2: [5, 5],
    a1: [0, 6], d1: [3, 6], g1: [6, 6]}
  links: [
    [a7, d7], [d7, g7], [g7, g4], [g4, g1], [g1, d1], [d1, a1], [a1, a4], [a4, a7],
    [b6, d6], [d6, f6], [f6, f4], [f4, f2], [f2, d2], [d2, b2], [b2, b4], [b4, b6],
    [c5, d5], [d5, e5], [e5, e4], [e4, e3], [e3, d3], [d3, c3], [c3, c4], [c4, c5],
    [d7, d6], [d6, d5], [g4, f4], [f4, e4], [d1, d2], [d2, d3], [a4, b4], [b4, c4]]
  lines: [
    [a7, d7, g7], [g7, g4, g1], [a1, d1, g1], [a7, a4, a1],
    [b6, d6, f6], [f6, f4, f2], [b2, d2, f2], [b6, b4, b2],
    [c5, d5, e5], [e5, e4, e3], [c3, d3, e3], [c5, c4, c3],
    [d7, d6, d5], [e4, f4, g4], [d3, d2, d1], [a4, b4, c4]]
pieces: 9
phases: [place, slide]
capture: line
flying: 3
endings:
  too_few_pieces: {pieces: 2, result: loss, kind: capture}
  no_move: {result: loss, kind: block}

format: 1
name: mu-torere
title: Mu Torere
players:
  - {name: black, letter: B, shape: dark-disc}
  - {name: white, letter: W, shape: light-disc}
board:
  # Clockwise round the ring, then the centre.
  points: {
    a: [-1.848, -0.765], b: [-0.765, -1.848], c: [0.765, -1.848], d: [1.848, -0.765],
    e: [1.848, 0.765], f: [0.765, 1.848], g: [-0.765, 1.848], h: [-1.848, 0.765],
    o: [0, 0]}
  links: [
    [a, b], [b, c], [c, d], [d, e], [e, f], [f, g], [g, h], [h, a],
    [o, a], [o, b], [o, c], [o, d], [o, e], [o, f], [o, g], [o, h]]
pieces: 4
phases: [slide]
conditions:
  - {to: [o], beside: enemy}
endings:
  no_move: {result: loss, kind: block}
start: "BBBBWWWW.:b"

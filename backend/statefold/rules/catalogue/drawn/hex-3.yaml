format: 1
name: hex-3
title: Hex 3x3
players: [Black, White]
pieces:
  - {letter: B, name: stone, owner: first}
  - {letter: W, name: stone, owner: second}
board:
  grid: hexagonal
  rows: |
    . . .
     . . .
      . . .
moves:
  - {before: ., after: m}
endings:
  - {when: chain, player: first, joins: [top, bottom]}
  - {when: chain, player: second, joins: [left, right]}

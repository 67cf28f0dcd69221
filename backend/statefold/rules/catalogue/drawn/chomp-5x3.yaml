format: 1
name: chomp-5x3
title: Chomp 5x3
players: [Left, Right]
pieces:
  - {letter: C, name: chocolate square, shape: square, tone: brown}
  - {letter: P, name: poisoned square, shape: square, tone: red}
board:
  rows: |
    CCCCC
    CCCCC
    PCCCC
moves:
  - {name: bite, before: C, after: ., clears: [right, up]}

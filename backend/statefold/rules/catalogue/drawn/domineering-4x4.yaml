format: 1
name: domineering-4x4
title: Domineering 4x4
players: [Vertical, Horizontal]
pieces:
  - {letter: D, name: covered square, shape: square}
board:
  rows: |
    ....
    ....
    ....
    ....
moves:
  - {by: first, before: .., after: DD, directions: [down]}
  - {by: second, before: .., after: DD, directions: [right]}

format: 1
name: fox-and-hounds
title: Fox and hounds
players: [Red, White]
pieces:
  - {letter: F, name: fox, owner: first, tone: red}
  - {letter: H, name: hound, owner: second}
board:
  chequered: true
  rows: |
    .H.H.H.H
    ........
    ........
    ........
    ........
    ........
    ........
    F.......
moves:
  - {by: first, before: F., after: .F, directions: [up-left, up-right, down-left, down-right]}
  - {by: second, before: H., after: .H, directions: [down-left, down-right]}
endings:
  - {when: pattern, player: first, picture: F, within: top, kind: escape}
  - {when: no-move, result: loss, kind: block}

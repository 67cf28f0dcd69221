format: 1
name: rush-hour
title: Rush Hour
pieces:
  - {letter: A, name: red car, owner: first, covers: AA, tone: tinted}
  - {letter: H, name: car, owner: first, covers: HH, tone: light}
  - {letter: L, name: lorry, owner: first, covers: LLL, tone: dark}
  - {letter: V, name: upright car, owner: first, covers: V/V, tone: light}
  - {letter: U, name: upright lorry, owner: first, covers: U/U/U, tone: dark}
board:
  rows: |
    UHH.V.
    UVV.VU
    UVVAAU
    LLLV.U
    ..VVHH
    HHVHH.
  areas:
    exit: [e4, f4]
moves:
  - {name: drive, before: m.*., after: ..*m, kinds: [A, H, L], directions: [left, right]}
  - {name: drive, before: m.*., after: ..*m, kinds: [V, U], directions: [up, down]}
endings:
  - {when: pattern, picture: A, within: exit}

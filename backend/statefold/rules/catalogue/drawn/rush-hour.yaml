# The hardest level without walls in Michael Fogleman's database.
format: 1
name: rush-hour
title: Rush Hour
pieces:
  - {letter: R, name: red car, owner: first, covers: RR, shape: car, tone: red}
  - {letter: T, name: upright lorry, owner: first, covers: T/T/T, shape: car, tone: tinted}
  - {letter: C, name: car, owner: first, covers: CC, shape: car, tone: light}
  - {letter: U, name: upright car, owner: first, covers: U/U, shape: car, tone: light}
  - {letter: L, name: lorry, owner: first, covers: LLL, shape: car, tone: tinted}
board:
  rows: |
    TCC.U.
    TUU.UT
    TUURRT
    LLLU.T
    ..UUCC
    CCUCC.
  areas:
    goal: [e4, f4]
moves:
  - {name: slide, before: m.*., after: ..*m, directions: [left, right], kinds: [R, C, L]}
  - {name: slide, before: m.*., after: ..*m, directions: [up, down], kinds: [T, U]}
endings:
  - {when: pattern, picture: R, within: goal}

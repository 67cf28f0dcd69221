format: 1
name: klotski
title: Klotski
pieces:
  - {letter: B, name: big block, owner: first, covers: BB/BB, tone: tinted}
  - {letter: V, name: upright block, owner: first, covers: V/V, tone: light}
  - {letter: H, name: flat block, owner: first, covers: HH, tone: light}
  - {letter: S, name: small block, owner: first, shape: square, tone: light}
board:
  rows: |
    VBBV
    VBBV
    VHHV
    VSSV
    S..S
  areas:
    goal: [b2, c2, b1, c1]
moves:
  - {name: slide, before: m., after: .m}
endings:
  - {when: pattern, picture: B, within: goal}

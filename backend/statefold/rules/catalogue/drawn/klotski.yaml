format: 1
name: klotski
title: Klotski
pieces:
  - {letter: B, name: red block, owner: first, covers: BB/BB, shape: square, tone: red}
  - {letter: V, name: upright block, owner: first, covers: V/V, shape: square, tone: brown}
  - {letter: H, name: flat block, owner: first, covers: HH, shape: square, tone: brown}
  - {letter: S, name: small block, owner: first, shape: square, tone: brown}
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

# The simplification that a human subject made: Roberts, Use-Driven Concept Formation (2010), section 4.1.
format: 1
name: same-board

patterns:
  same-board:
    root: {leaf: false}
    collapse: {merge: board}
    label: One board, whoever moves
    caption: ""

steps:
  - {name: Same board, patterns: same-board, assumes: Who moves is left out of the picture.}

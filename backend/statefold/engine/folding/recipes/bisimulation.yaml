# Strong bisimulation: the smallest graph with the same behaviour, where every move can be observed.
format: 1
name: bisimulation

patterns:
  bisimilar:
    collapse: {merge: [label, mover, bisimulation]}
    label: States that behave alike
    caption: ""

steps:
  - name: Bisimulation
    patterns: bisimilar
    assumes: States that can match each other's moves, label for label and for ever, are one state.

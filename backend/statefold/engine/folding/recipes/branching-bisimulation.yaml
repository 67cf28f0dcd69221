# Branching bisimulation (van Glabbeek and Weijland): moves labelled tau or i cannot be observed.
format: 1
name: branching-bisimulation

patterns:
  bisimilar:
    collapse: {merge: [label, mover, branching-bisimulation]}
    label: States that behave alike, but for silent moves
    caption: ""

steps:
  - name: Branching bisimulation
    patterns: bisimilar
    assumes: A move labelled tau or i goes unseen, unless it changes what can happen next.

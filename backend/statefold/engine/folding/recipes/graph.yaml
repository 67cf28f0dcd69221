# For a graph with no players and no outcomes.
format: 1
name: graph

patterns:
  chain:
    root:
      moves:
        onward: {count: 1}
        # A ring has no end, and is a component.
        end: {to: {not: {moves: {onward: {count: 1}}, parents: {way-in: {count: 1}}}}, repeat: true}
    moves:
      next: {to: {parents: {way-in: {count: 1}}}}
    collapse: {contract: next, join: true}
    label: Chain
  tree:
    moves:
      paths:
        to: {leaf: true, parents: {way-in: {count: 1}}}
        through: {parents: {way-in: {count: 1}}}
        count: all
        repeat: true
    collapse: {leaf: paths, outcome: none}
    outermost: true
    label: Tree
  component:
    loop: {length: {min: 2}}
    collapse: {contract: [], join: true}
    label: Strongly connected component
    caption: Cycles

steps:
  - repeat:
      - {name: "Trees {round}", patterns: tree, assumes: What only branches out and ends is one thing.}
      - {name: "Chains {round}", patterns: chain, assumes: Moves that leave no choice and meet no others are one step.}
      - {name: "Components {round}", patterns: component, assumes: Nodes that can all reach each other are one place.}
    rounds: 3

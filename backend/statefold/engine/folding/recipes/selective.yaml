# The default recipe with every goal step for the second player only: Roberts (2010), figure 5-6.
format: 1
name: selective

patterns:
  goal:
    moves:
      winning: {to: {winner: mover}, count: {min: 1}}
    collapse: {leaf: winning, outcome: mover}
    label: "{win} for {winner}"
    caption: "{winner} in {depth}"
    variants:
      forced-avoidance-root:
        root: {pattern: avoidance, variant: forced}
        label: "{win} for {winner}, by a forced avoidance"
      fixed-choice:
        root: {moves: {winning: {to: {winner: mover}, count: all}}}
        label: "{win} for {winner}, with a fixed choice"
      decision-point:
        label: "{win} for {winner}, at a decision point"

  fork:
    moves:
      losing: {to: {winner: opponent}, count: all}
    collapse: {leaf: losing, outcome: opponent}
    label: Fork to {win} for {winner}
    caption: "{winner} fork"
    variants:
      forced-avoidance-root:
        root: {pattern: avoidance, variant: forced}
        label: Fork to {win} for {winner}, after a forced avoidance
      forced-move:
        root: {moves: {only: {count: 1}}}
        label: Forced move to {win} for {winner}
        caption: "{winner} forces"
      fork: {}

  avoidance:
    moves:
      losing: {to: {winner: opponent}, count: {min: 1}}
      safe: {to: {not: {winner: opponent}}, count: {min: 1}}
    collapse: {absorb: losing}
    label: Avoidance of {win} for {winner}
    variants:
      forced:
        root: {moves: {safe: {to: {not: {winner: opponent}}, count: 1}}}
        label: Forced avoidance of {win} for {winner}
      multi-choice:
        label: Multi-choice avoidance of {win} for {winner}

  draw-tree:
    moves:
      paths: {to: {drawn: true}, count: all, repeat: true}
    collapse: {leaf: paths, outcome: draw}
    outermost: true
    label: Draw tree, looking {moves} ahead
    caption: Draw

steps:
  - name: Fork, avoidance 0
    patterns: [fork, avoidance]
    when: losing-moves
    assumes: Nobody makes a move that loses at once if they can help it.
  - name: Draw tree 0
    patterns: draw-tree
    when: [losing-moves, draws]
    assumes: Where nobody loses at once and every line of play is drawn, the rest needs no playing out.
  - repeat:
      - name: Goal {round}
        patterns: goal
        player: second
        assumes: The second player forces a win in {moves} wherever it can.
      - name: Fork, avoidance {round}
        patterns: [fork, avoidance]
        assumes: Nobody allows a win in {moves} if they can help it.
      - name: Draw tree {round}
        patterns: draw-tree
        when: draws
        assumes: Where players who look {moves} ahead can only draw, the rest needs no playing out.

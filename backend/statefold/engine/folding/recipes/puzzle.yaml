# For one player. The goal is a win for the first player, and a failure is a win for the second.
format: 1
name: puzzle

patterns:
  goal:
    moves:
      nearer: {to: {winner: first}}
    collapse: {leaf: nearer, outcome: first}
    label: Solved in {moves}
    caption: "{depth} to go"
    variants:
      choice:
        root:
          any:
            - moves: {nearer: {to: {winner: first}, count: {min: 2}}}
            - moves: {branching: {to: {pattern: goal, variant: choice}}}
        label: Solved in {moves}, in several ways
      forced-sequence:
        label: Solved in {moves}, by a forced sequence

  # One can move for ever here, but never to the goal.
  unsolvable:
    root: {value: draw}
    moves:
      onward: {count: all}
    collapse: {leaf: onward, outcome: draw}
    label: Cannot be solved
    caption: Unsolvable

  # Every line fails, but the position may drop out of view before the round that would make it a dead end.
  no-solution:
    root: {value: loss, leaf: false}
    collapse: mark
    label: Cannot be solved
    caption: Unsolvable

  dead-end:
    moves:
      failing: {to: {winner: second}, count: all}
    collapse: {leaf: failing, outcome: second}
    label: Dead end within {moves}
    caption: Dead end

  avoidance:
    moves:
      failing: {to: {winner: second}}
      safe: {to: {not: {winner: second}}}
    collapse: {absorb: failing}
    label: Avoidance of a dead end, looking {moves} ahead
    variants:
      forced:
        root: {moves: {safe: {to: {not: {winner: second}}, count: 1}}}
        label: Forced avoidance of a dead end, looking {moves} ahead
      multi-choice: {}

steps:
  - name: Dead ends
    patterns: [unsolvable, no-solution, avoidance]
    round: 1
    when: losing-moves
    assumes: No move fails at once if it can be helped.
  - repeat:
      - name: Goal {round}
        patterns: [goal, unsolvable, dead-end, avoidance]
        assumes: A goal or a dead end within {moves} is seen.

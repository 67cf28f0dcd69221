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
    patterns: avoidance
    round: 1
    when: losing-moves
    assumes: No move fails at once if it can be helped.
  - repeat:
      - name: Goal {round}
        patterns: [goal, dead-end, avoidance]
        assumes: A goal or a dead end within {moves} is seen.

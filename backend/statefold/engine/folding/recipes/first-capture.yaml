# A goal other than winning: the first to take a piece has won.
format: 1
name: first-capture

patterns:
  capture:
    moves:
      taking: {move: {captures: true}}
    collapse: {leaf: taking, outcome: mover}
    label: "{winner} can take a piece"
    caption: "{winner} takes"
  approach:
    moves:
      winning: {to: {winner: mover}}
    collapse: {leaf: winning, outcome: mover}
    label: "{winner} can take a piece in {moves}"
    caption: "{winner} in {depth}"
  cornered:
    moves:
      losing: {to: {winner: opponent}, count: all}
    collapse: {leaf: losing, outcome: opponent}
    label: No move stops {winner} taking a piece in {moves}
    caption: "{winner} fork"
  guard:
    moves:
      losing: {to: {winner: opponent}}
    collapse: {absorb: losing}
    label: Avoidance of a capture by {winner} in {moves}

steps:
  - {name: Capture, patterns: capture, round: 1, assumes: Whoever can take a piece does so.}
  - {name: "Guard 1", patterns: [cornered, guard], round: 1, assumes: Nobody allows a capture if they can help it.}
  - first_round: 2
    repeat:
      - {name: "Approach {round}", patterns: approach, assumes: "Whoever can force a capture in {moves} does so."}
      - {name: "Guard {round}", patterns: [cornered, guard], assumes: "Nobody allows a capture in {moves} if they can help it."}

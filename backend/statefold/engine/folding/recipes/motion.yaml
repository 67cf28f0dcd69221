# Pong hau k'i as in Roberts, Use-Driven Concept Formation (2010), section 4.2.
format: 1
name: motion

patterns:
  goal:
    moves:
      winning: {to: {winner: mover}}
    collapse: {leaf: winning, outcome: mover}
    label: One move to a win for {winner}
    caption: "{winner} in 1"
  forced-sequence:
    root: {moves: {onward: {to: {leaf: false}, count: 1}}}
    moves:
      next: {to: {leaf: false, parents: {way-in: {count: 1}}}}
    collapse: {contract: next, join: true}
    label: Forced move sequence
    caption: Forced
  loop:
    loop: {length: {max: 6}, links: 3}
    collapse: {contract: []}
    label: A chase round one triangle
    caption: Loop
  mirror-pair:
    collapse: {merge: class}
    label: "{label}, and its mirror image"
    caption: "{caption}"

steps:
  - {name: Goal, patterns: goal, round: 1, assumes: Whoever can win in one move does so.}
  - {name: Forced sequences, patterns: forced-sequence, assumes: "Moves that leave no choice, leaves aside, are one step."}
  - {name: Loops, patterns: loop, assumes: Going round the same three links is one activity.}
  - {name: Mirror pairs, patterns: mirror-pair, assumes: A mirror image is the same idea.}

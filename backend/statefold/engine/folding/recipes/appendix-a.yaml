# The patterns of Roberts, Use-Driven Concept Formation (2010), appendix A, in the order that they were found.
format: 1
name: appendix-a

patterns:
  goal:
    moves:
      winning: {to: {winner: mover}}
    collapse: {leaf: winning, outcome: mover}
    label: One move to a win for {winner}
    caption: "{winner} in 1"
  fork:
    moves:
      losing: {to: {winner: opponent}, count: all}
    collapse: {leaf: losing, outcome: opponent}
    label: Fork to a win for {winner}
    caption: "{winner} fork"
  same-label:
    moves:
      leaves: {to: {leaf: true}, count: {min: 2}}
    collapse: {merge: label, among: leaves}
    label: "{label}, by several moves"
    caption: "{caption}"
  forced-avoidance:
    moves:
      losing: {to: {winner: opponent}}
      safe: {to: {not: {winner: opponent}}, count: 1}
    collapse: {absorb: losing}
    label: Forced avoidance of a win for {opponent}
  draw-tree:
    moves:
      paths: {to: {drawn: true}, count: all, repeat: true}
    collapse: {leaf: paths, outcome: draw}
    outermost: true
    label: Draw tree
    caption: Draw
  move-to-a-fork:
    moves:
      forking: {to: {winner: mover}}
    collapse: {leaf: forking, outcome: mover}
    label: One move to a fork for {winner}
    caption: "{winner} to fork"
  avoidance-to-a-fork:
    root: {pattern: forced-avoidance}
    moves:
      only: {to: {pattern: move-to-a-fork, winner: opponent}, count: all}
    collapse: {leaf: only, outcome: opponent}
    label: Forced avoidance that leads to a fork for {winner}
    caption: "{winner} forces"

steps:
  - {name: Goal, patterns: goal, round: 1, assumes: Whoever can win in one move does so.}
  - {name: Fork, patterns: fork, round: 1, assumes: A player whose every move loses has lost.}
  - {name: Same label, patterns: same-label, round: 1, assumes: Children that share a label are one choice.}
  - {name: Forced avoidance, patterns: forced-avoidance, round: 1, assumes: A player with one safe move makes it.}
  - {name: Draw tree, patterns: draw-tree, round: 1, assumes: Where every line is drawn the rest needs no playing out.}
  - {name: Move to a fork, patterns: move-to-a-fork, round: 2, assumes: Whoever can make a fork does so.}
  - {name: Avoidance to a fork, patterns: avoidance-to-a-fork, round: 2, assumes: A forced move that allows a fork has lost.}

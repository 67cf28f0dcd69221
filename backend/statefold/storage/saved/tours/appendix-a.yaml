format: 1
name: appendix-a
title: Discovering concepts in tic-tac-toe
stops:
  - link: /games/tic-tac-toe?from=XOXO.....&symmetry=off&recipe=appendix-a&at=XOXOX....&step=1
    caption: With one-move wins folded, a shape stands out. Every child of this node is a win for X.
  - link: /games/tic-tac-toe?from=XOXO.....&symmetry=off&recipe=appendix-a&at=XOXO..X..&step=2
    caption: Call that a fork, and fold it. Now many nodes, like the one selected, have several children with one label.
  - link: /games/tic-tac-toe?from=XOXO.....&symmetry=off&recipe=appendix-a&at=XOXO..X..&step=3
    caption: Merge those children, and another shape shows. All the moves but one lose, which is a forced avoidance.
  - link: /games/tic-tac-toe?from=XOXO.....&symmetry=off&recipe=appendix-a&step=5
    caption: With forced avoidances and draw trees folded, only the choices that matter are left.
  - link: /games/tic-tac-toe/gallery?symmetry=off&recipe=appendix-a&scope=made&pattern=avoidance-to-a-fork&winner=first&step=7
    caption: Two more patterns find the forced moves that walk into a fork. They are how X wins in three.
  - link: /games/tic-tac-toe?from=XOXO.....&symmetry=off&recipe=appendix-a&edit=recipe&step=1
    caption: Each turn of that loop is a pattern in this recipe. Open one to read it, or add your own.

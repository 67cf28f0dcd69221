format: 1
name: selective
title: How X survives lose tic-tac-toe
stops:
  - link: /games/lose-tic-tac-toe?step=9
    caption: In lose tic-tac-toe, three in a row loses. Folding both players' wins shows how much goes wrong for X, but hides how X should play.
  - link: /games/lose-tic-tac-toe?recipe=selective&at=....X....&step=13
    caption: Fold only O's wins, and X's strategy is left in view. X opens in the centre, then answers each move with its reflection through it.
  - link: /games/lose-tic-tac-toe/gallery?recipe=selective&scope=positions&winner=first&pattern=fork&step=13
    caption: When O errs, X wins by making a square of two by two.

format: 1
name: chapter-3
title: How folding works
stops:
  - link: /games/tic-tac-toe?from=XOXO.....&symmetry=off&step=0
    caption: Here is every way that one game of tic-tac-toe can go on. Each board is a position, and each line a move. Even 85 positions are hard to read.
  - link: /games/tic-tac-toe?from=XOXO.....&symmetry=off&at=XOXOXO...&step=1
    caption: Anyone who can win at once will. So each such position folds into a stack, labelled with who wins.
  - link: /games/tic-tac-toe?from=XOXO.....&symmetry=off&at=XOXOX....&step=2
    caption: Where every move leads to such a stack, the player is in a fork. Where only some do, those moves become dashes.
  - link: /games/tic-tac-toe?from=XOXO.....&symmetry=off&at=XOXOX....&panels=on&step=3
    caption: Lines that can only be drawn fold too. Nothing is lost, as the fork still holds all six ways to win.
  - link: /games/tic-tac-toe/gallery?scope=made&pattern=fork&depth=1&step=2
    caption: Boards that share a label share an idea. In every one of these forks, two lines are each one mark from complete.
  - link: /games/tic-tac-toe?at=X........&step=8
    caption: Repeat, and the whole game fits on a page. After a corner, O has a single safe reply.

format: 1
games:
  tic-tac-toe:
    positions: 5478
    classes: 765
    sample: XOXOX....
    first_choice: See a game that you know fold into one draw.
    look_for: Press play, and nine steps fold the whole game into a single draw. Then zoom back in.
    highlights:
      - {title: A corner of the game in 30 boards, address: "?from=XOXO.....&symmetry=off&at=XOXOX....&step=2"}
      - {title: Inside a fork (figure 3-10), address: "?from=XOXO.....&symmetry=off&at=XOXOX....&panels=on&part=XOXOX..O.&step=3"}
      - {title: Every fork, address: "/gallery?scope=made&pattern=fork&step=9"}
  lose-tic-tac-toe:
    positions: 5478
    classes: 765
    sample: XO..X..XO
    look_for: Three in a row loses. The same positions take five more steps to fold, and X has one safe opening.
    highlights:
      - {title: Three moves of lookahead (figure 5-4), address: "?step=9"}
      - {title: Beside tic-tac-toe (figure 5-5), address: "?compare=tic-tac-toe&step=0"}
  pong-hau-ki:
    positions: 56
    classes: 30
    sample: "BB.WW:b"
    look_for: Small enough to see whole. Two steps remove every way to lose, and only loops are left.
    highlights:
      - {title: The loops, address: "?symmetry=off&step=2"}
  five-mens-morris:
    positions: 17844721
    classes: 1120745
    sample: "BBB.W.W.BW.B.W.W:w"
    look_for: A draw, but a narrow one. Most positions of perfect play hide a losing move, up to 17 moves deep.
    highlights:
      - {title: Endgames that survive (table 6.2), address: "/gallery?symmetry=off&scope=positions&phase=sliding&split=pieces&show=table&step=34"}
      - {title: Forced avoidances by depth (table 6.3), address: "/gallery?symmetry=off&pattern=avoidance&variant=forced&winner=second&win_kind=capture&split=depth&show=table&step=34"}
      - {title: Avoidances by kind of win (figure 6-3), address: "/gallery?symmetry=off&pattern=avoidance&variant=forced&split=depth,winner,win_kind&show=chart&step=34"}
  six-mens-morris:
    positions: 42372745
    classes: 2660288
    sample: "BWB.WB.WB.WB.WWB:b"
    look_for: Watch whole endgames drop out as the players look further ahead, until one position in twenty is left.
    highlights:
      - {title: Endgames that survive (table 6.2), address: "/gallery?symmetry=off&scope=positions&phase=sliding&split=pieces&show=table&step=42"}
      - {title: Beside five men's morris (figure 6-2), address: "?symmetry=off&compare=five-mens-morris&step=42"}
  hexapawn:
    positions: 135
    classes: 71
    sample: ".BBBW.W.W:w"
    look_for: Three pawns each, and whoever moves first loses. Six steps fold the game into that one fact.
    highlights:
      - {title: Wins by promotion and by blocking, address: "/gallery?scope=made&pattern=goal&split=win_kind&step=6"}
  mu-torere:
    positions: 1180
    classes: 86
    sample: ".BBBWWWWB:w"
    look_for: A Māori game with one empty point. Sixteen symmetries leave 86 boards, and careful play goes round for ever.
    highlights:
      - {title: What careful play leaves, address: "?step=6"}
      - {title: Beside pong hau k'i, address: "?compare=pong-hau-ki&step=0"}
  three-mens-morris:
    positions: 5390
    classes: 744
    sample: "BW..B.WBW:b"
    look_for: The centre wins in five moves, a corner draws, and a side loses. Ban the centre under Rules, and it is a draw.
    highlights:
      - {title: One step from the end, address: "?step=8"}
  achi:
    positions: 5716
    classes: 793
    sample: "BWBWB.WBW:b"
    look_for: Three men's morris with a fourth piece. The centre still wins, and now every other opening loses.
    highlights:
      - {title: Beside three men's morris, address: "?compare=three-mens-morris&step=0"}
      - {title: Wins by blocking, address: "/gallery?scope=made&win_kind=block&step=11"}
  mnk-4-3-3:
    positions: 111973
    classes: 28275
    sample: "O....XX.O..."
    look_for: One more column turns tic-tac-toe into a win. Ten openings of the twelve win, and the other two lose.
    highlights:
      - {title: Beside tic-tac-toe, address: "?compare=tic-tac-toe&scale=log&step=0"}
  connect-four-4x4:
    positions: 161029
    classes: 80541
    sample: "......W..BB.WBWB"
    look_for: Pieces fall, so a move can hand over the point above it. Every opening draws.
    highlights:
      - {title: Every fork, address: "/gallery?scope=made&pattern=fork&step=21"}
  connect-four-4x5:
    positions: 1706255
    classes: 853185
    sample: ".....W...BW..BB.WBWB"
    look_for: One more row makes ten times the positions, and still a draw.
    highlights:
      - {title: Beside the 4x4 board, address: "?compare=connect-four-4x4&scale=log&step=0"}
  connect-four-5x4:
    positions: 3945711
    classes: 1974174
    sample: ".......W...WB..WBBB."
    look_for: With five columns, three in a row can be open at both ends. It is a draw all the same.
    highlights:
      - {title: Beside the 4x5 board, address: "?compare=connect-four-4x5&scale=log&step=0"}
  connect-four-5x5:
    positions: 69763700
    classes: 34888367
    sample: "............W...WB..WBBB."
    look_for: One more row makes eighteen times the positions, and the first diagonals that can be open at both ends.
  connect-four-6x4:
    positions: 94910577
    classes: 47455869
    sample: "..............WB...WBBW."
    look_for: With six columns there is no middle one, and it is the second player who wins.

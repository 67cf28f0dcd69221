format: 1
games:
  chess-kqk:
    positions: 372064
    classes: 46599
    sample: 8/8/8/8/1Q6/2K5/8/3k4 w - - 0 1
    look_for: Every legal position is a start. Ten rounds fold them all into mates and a few draws.
    highlights:
      - {title: Wins by length, address: "/gallery?scope=made&pattern=goal&split=depth&show=chart&step=28"}
  chess-krk:
    positions: 402724
    classes: 50477
    sample: 4k3/7R/3K4/8/8/8/8/8 w - - 0 1
    first_choice: Learn a real endgame from a few proved rules.
    look_for: Mate takes up to 16 moves. Before the last one, the kings stand in opposition or the lone king is in a corner.
    highlights:
      - {title: Mates in one, address: "/gallery?scope=made&pattern=goal&depth=1&step=1"}
      - {title: The longest mates, address: "/gallery?scope=made&pattern=goal&depth=16&step=46"}
  chess-kpk:
    positions: 1154986
    classes: 577493
    sample: 8/4k3/8/4K3/4P3/8/8/8 b - - 0 1
    look_for: The same board can be a win or a draw, by who moves. Promotions lead into the endings with a queen or a rook.
    highlights:
      - {title: The longest wins, address: "/gallery?scope=made&pattern=goal&depth=28&step=82"}
  chess-kbnk:
    positions: 24934836
    classes: 3117390
    sample: 7k/5K2/8/4N3/8/4B3/8/8 w - - 0 1
    look_for: Mate can be forced only in a corner of the bishop's colour, and takes up to 33 moves.
    highlights:
      - {title: The longest mates, address: "/gallery?scope=made&pattern=goal&depth=33&step=97"}
  chess-kqkr:
    positions: 20508116
    classes: 2564197
    sample: 1k6/1r6/2K5/Q7/8/8/8/8 w - - 0 1
    look_for: The queen nearly always wins, in up to 35 moves, but the rook has checks, stalemates and wins of its own.
    highlights:
      - {title: Mates by the rook, address: "/gallery?scope=made&pattern=goal&winner=second&depth=1&step=1"}

format: 1
games:
  nine-mens-morris-3v3:
    positions: 5390560
    classes: 339738
    sample: "B.....W.B..WW...B.......:b"
    look_for: Both sides fly, and whoever moves wins five times in six. The win shown takes 13 moves, and none takes more.
    highlights:
      - {title: Wins by length, address: "/gallery?scope=made&pattern=goal&split=depth&show=chart&step=26"}
  nine-mens-morris-4v3:
    positions: 29639288
    classes: 1861838
    sample: "WWBBW.....B.B...........:w"
    look_for: Three that fly are a match for four that slide. The four win only if they can close a mill at once.
  nine-mens-morris-4v4:
    positions: 156562564
    classes: 9816484
    sample: "..B.B.W..B...W...B.W.W..:b"
    look_for: Nobody flies yet, and the first capture gives the other side wings.
  nine-mens-morris-5v4:
    positions: 568510826
    classes: 35603661
    sample: ".BB.B...WB..W..W..B...W.:w"
    look_for: Five pieces can open one mill by closing another. Captures lead into the smaller endgames.
  nine-mens-morris-5v5:
    positions: 1968539510
    classes: 123194984
    sample: "B.W.BW..B.W.B..W..B...W.:b"
    look_for: The largest space here. Captures lead down through all the other endgames.

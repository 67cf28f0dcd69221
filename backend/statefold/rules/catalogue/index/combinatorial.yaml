format: 1
games:
  nim-3-4-5:
    positions: 232
    classes: 232
    sample: "OOO/OOOO/OOOOO:l"
    first_choice: One rule wins it, and the guide finds that rule.
    look_for: Take any number from one row, and take the last to win. One opening of the twelve wins. For other heaps, change the numbers in the name.
    credit: Solved by Charles Bouton, 1901.
  chomp-5x3:
    positions: 108
    classes: 108
    sample: "CC.../CCCC./PCCCC:l"
    look_for: Bite off a corner, and leave your opponent the poison. The first player must have a win, but only one bite will do.
    credit: By David Gale, 1974, after Frederik Schuh.
  domineering-4x4:
    positions: 2443
    classes: 648
    sample: ".D../.D../..DD/....:v"
    look_for: One player lays dominoes upright, and the other across. Keep room that only you can use. Four openings of the twelve win.
    credit: By Göran Andersson.
  domineering-5x5:
    positions: 455317
    classes: 114134
    sample: ".D.../.D.../...../...DD/.....:v"
    look_for: On this board, whoever moves first loses.
    credit: By Göran Andersson.
  hex-3:
    positions: 5514
    classes: 2781
    sample: "..B/.BW/W..:b"
    look_for: Join your two sides with a chain. There are no draws, and five openings of the nine win. There is no swap rule.
    credit: By Piet Hein, 1942, and again by John Nash.
  hex-4:
    positions: 9386235
    classes: 4693575
    sample: "..../..B./.W../....:b"
    look_for: Nine million positions, and a few rules win them. Opening it for the first time takes half a minute.
    credit: By Piet Hein, 1942, and again by John Nash.
  clobber-4x3:
    positions: 13343
    classes: 5311
    sample: "B.WB/BWB./WW.W:b"
    look_for: Every move takes a neighbouring enemy, so both players always have as many moves. Every opening loses.
    credit: By Michael Albert, J. P. Grossman and Richard Nowakowski, 2001.
  fox-and-hounds:
    positions: 892699
    classes: 892699
    sample: "......../......../.....H.H/H.H...../...F..../......../......../........:f"
    look_for: Four hounds that only go forwards can always trap the fox, but one gap in their line lets it through.

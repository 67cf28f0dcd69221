format: 1
games:
  go-bulky-five:
    positions: 361
    classes: 235
    sample: ".....:b"
    look_for: Five points of eye space, and one of them decides. Whoever plays there first succeeds.
    highlights:
      - {title: Every seki inside it, address: "/gallery?scope=positions&status=seki&step=0"}
  go-bent-four-in-the-corner:
    positions: 112
    classes: 112
    sample: "....:b"
    look_for: Bent four lives on the side. In the corner it is a ko, which is the loop that folding leaves.
  go-l-group:
    positions: 97164
    classes: 97164
    sample: "..........:b"
    look_for: The L group is dead, whoever starts. See each of white's tries fold into a loss.

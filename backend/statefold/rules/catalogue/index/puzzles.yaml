format: 1
games:
  river-crossing:
    positions: 15
    classes: 15
    sample: fox grain / farmer goose
    look_for: One step removes every way to be eaten. What is left is a single path, with one choice in the middle.
    highlights:
      - {title: The two solutions, address: "?step=1"}
  hanoi-3:
    positions: 27
    classes: 27
    sample: ABC
    first_choice: A puzzle whose whole graph fits on the screen.
    look_for: Three triangles of three triangles. The shortest solution runs down one side.
  hanoi-4:
    positions: 81
    classes: 81
    sample: ABBC
    look_for: Three copies of the three-disc puzzle, joined by the moves of the largest disc.
  hanoi-5:
    positions: 243
    classes: 243
    sample: CBBAC
    look_for: From every position there is just one shortest way to the goal.
    highlights:
      - {title: By distance to the goal, address: "/gallery?scope=made&pattern=goal&split=depth&show=chart&step=31"}
  hanoi-8:
    positions: 6561
    classes: 6561
    sample: ABBBCCAA
    look_for: Each disc triples the positions and doubles the solution. For other sizes, change the number in the name.
  8-puzzle:
    positions: 181440
    classes: 181440
    sample: 123/4.8/765
    look_for: The start is one of the two hardest positions, 31 moves from the goal. Half of all arrangements cannot be solved.
    highlights:
      - {title: Groups by distance, address: "/gallery?scope=made&pattern=goal&split=depth&show=chart&step=31"}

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
  peg-triangle:
    positions: 3016
    classes: 1544
    sample: ./PP/PPP/PPPP/PPPPP
    look_for: Jump pegs until one is left. There are 29,760 solutions, but three positions in four are dead ends.
  klotski:
    positions: 24635
    classes: 12349
    sample: VBBV/VBBV/VHHV/VSSV/S..S
    look_for: Slide the big block to the bottom. It takes 116 moves of one square each.
    credit: Also known as Huarong Dao.
  rush-hour:
    positions: 3540
    classes: 3540
    sample: TCC.U./TUU.UT/TUURRT/LLLU.T/..UUCC/CCUCC.
    look_for: Drive the red car out. This is the hardest level without walls, at 51 moves.
    credit: By Nob Yoshigahara. This level is from Michael Fogleman's database.
  sokoban:
    positions: 1341
    classes: 1341
    sample: K.../.B./..B./....
    look_for: Push two boxes on to their goals, in 25 steps. Nothing can be pulled, so most positions cannot be solved.
    credit: By Hiroyuki Imabayashi, published in 1982. This is a small example level.

# Nested parts with few moves between them, a level at each step.
format: 1
name: regions

patterns:
  region:
    collapse: {merge: region}
    label: "{shared}"
    caption: "{briefly}"

  no-solution:
    root: {not: {value: win}, leaf: false}
    collapse: mark
    label: Cannot be solved
    caption: Unsolvable

  unsolvable:
    root: {not: {value: win}}
    collapse: {merge: []}
    label: Cannot be solved
    caption: Unsolvable

steps:
  - name: Unsolvable
    patterns: no-solution
    when: [puzzle, losing-moves]
    assumes: Any legal move may be played. Positions that cannot be solved are marked.
  - repeat:
      - name: Regions {round}
        patterns: [unsolvable, region]
        when: puzzle
        assumes: Positions with many moves between them, and few to the rest, are one place.
      - name: Regions {round}
        patterns: region
        unless: puzzle
        assumes: Positions with many moves between them, and few to the rest, are one place.

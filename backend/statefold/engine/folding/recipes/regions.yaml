# Nested parts with few moves between them, a level at each step.
format: 1
name: regions

patterns:
  region:
    collapse: {merge: [value, region]}
    label: Region
    caption: ""

steps:
  - repeat:
      - name: Regions {round}
        patterns: region
        assumes: Positions with many moves between them, and few to the rest, are one place.

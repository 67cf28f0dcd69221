"""The map: a space laid out so that distance on the page follows distance in moves."""

# Puzzle progress in format 1. Never edit this file: every later version must still read it.
format: 1
game: checkers
points:
  breakthrough: 0
  checkers: 7
solved:
  - "7p/p7/3P4/8/8/8/8/P7 w"

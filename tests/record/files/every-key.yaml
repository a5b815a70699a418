format: 1
game: checkers
players: {black: "Ada René", white: "Backrank (medium)"}
tags: {Event: "Club night", Date: "2026-03-14"}
position: "B:W21-32:B1-12"        # the usual start when absent
moves:                            # a list, or one string: "1. 11-15 23-19"
  - 11-15
  - move: 24-20
    mark: "?!"
    comment: "The Ayrshire Lassie."
    variations: [[23-19, 8-11]]   # each replaces this move
result: unfinished
computer: {level: medium, side: white}   # absent between friends
---
game: breakthrough
turn: white
board: |
  . . . . b . . b
  . . . . . . . .
  . . . w . . . .
  w . . . . . . .

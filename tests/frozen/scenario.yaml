# A scenario in format 1. Never edit this file: every later version must still run it.
format: 1
game: checkers
name: "Every kind of step"
position: "W:W23,26,30:B5,14,16"
moves: [23-18]
steps:
  - say: "Black must take."
  - expect: {turn: black, legal: [14x23], result: unfinished, best: [14x23]}
  - illegal: 5-9
  - illegal: {move: 16-19, reason: capture-required}
  - computer: hard
  - undo: 1
  - play: [14x23, 26x12]
  - expect: {position: "B:W12,30:B5", pieces: {white: 2, black: 1}, value: loss}
---
format: 1
game: breakthrough
name: "A drawn board"
turn: white
board: |
  . . . b
  . . . .
  w . . .
  . . . .
  . . . .
steps:
  - expect: {value: win, plies: 3}

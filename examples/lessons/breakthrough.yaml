# One lesson for each idea of Breakthrough strategy. To step through the third:
#   backrank play examples/lessons/breakthrough.yaml --number 3
---
format: 1
game: breakthrough
name: "Home row: only a capture stops an intruder"
turn: white
board: |
  . . b b . . . .
  . . . . . . . b
  . . . w . . . .
  . . . . w . . .
  . . . . . . . .
  . . . . . . . .
  . . . . . . . .
  . . . w w . . .
steps:
  - say: >-
      A piece on the seventh rank cannot be blocked, since it can always step diagonally. It must
      be captured, and only a piece on the home row can do that. Black has just two such guards.
  - play: d6-c7
  - say: "The guard on d8 has to take, or White wins at once."
  - play: d8xc7
  - say: "Now that guard has left the home row for good, and nothing watches f7."
  - play: [e5-e6, c8-d7, e6-f7]
  - say: "So keep your home pieces back until late, the central ones above all."
  - play: [h7-h6, f7-f8]
  - expect: {result: white}
---
format: 1
game: breakthrough
name: "Support: advance with a friend diagonally behind"
turn: white
board: |
  . . b b b b . .
  . . . . . . . .
  . . . . b . . b
  . . . . . . . .
  . . w w . . w .
  . . . . . . . .
  . . . . . . . .
  . . w w w w . .
steps:
  - say: "White has two pieces together on the left, and one alone on the right."
  - play: d4-d5
  - say: "The piece on d5 is attacked, but c4 stands diagonally behind it."
  - play: [e6xd5, c4xd5]
  - say: "That was a fair trade."
  - expect: {pieces: {white: 6, black: 5}}
  - play: [c8-c7, g4-g5]
  - say: "The piece on g5 has no friend behind it."
  - play: h6xg5
  - say: "It is lost for nothing."
  - expect: {pieces: {white: 5, black: 5}}
---
format: 1
game: breakthrough
name: "Exchange: count attackers against defenders"
turn: white
board: |
  . . b b b b . .
  . . . . . . b .
  . . . . b . . .
  . . . b . . . .
  . . w . w . . .
  . . . . . . . .
  . w . . . . . .
  . . w w w w . .
steps:
  - say: "Two white pieces attack d5, and one black piece defends it. More attackers win."
  - expect: {pieces: {white: 7, black: 7}}
  - play: [c4xd5, e6xd5]
  - say: "Black has used its only defender."
  - play: e4xd5
  - say: "White has the last word, and is a piece ahead. With a second defender on c6, it would not be."
  - expect: {pieces: {white: 6, black: 5}}
---
format: 1
game: breakthrough
name: "Runner: look again after every capture"
turn: white
board: |
  . . . . b b . .
  . . . . . . . .
  . b . . . . . .
  w . w . . . . .
  . . . . . . b .
  . . . . . . . .
  . . . . . . . .
  . . . . w . . .
steps:
  - say: "The piece on b6 is all that guards the left. Black's own runner on g4 needs three moves."
  - play: a5xb6
  - say: "No black piece can reach b7 or a7 in time, and White needs only two more moves."
  - expect: {value: loss, plies: 4}
  - play: [g4-g3, b6-a7, g3-g2, a7-a8]
  - say: "White wins the race by one move. Count the moves before you start one."
  - expect: {result: white}
---
format: 1
game: breakthrough
name: "Tempo: keep a waiting move"
turn: white
board: |
  . .
  b b
  b b
  . .
  w w
  . w
  w .
steps:
  - say: >-
      A narrow board shows this best. The fronts are locked, and whoever must step into the gap
      loses. White has one safe move left, and Black has none.
  - play: a1-a2
  - say: "White waits. Black would like to pass, but has to move."
  - expect: {value: loss}
  - play: [a5-a4, b3xa4, b5xa4, a3-b4]
  - say: "Black's front is broken, and White wins by force."
  - expect: {value: loss}
---
format: 1
game: breakthrough
name: "Wing: an undefended side is an open road"
turn: white
board: |
  b b b b . . . .
  b b b . . . . .
  . b b . . . . .
  . . . . . . . w
  . . . . . . . .
  . . . . . . . .
  . w w . . . . .
  . w w w . . . .
steps:
  - say: "Black is three pieces ahead, but every one of them stands on the left."
  - expect: {pieces: {white: 6, black: 9}, value: win, plies: 5}
  - play: [h5-h6, d8-e7]
  - say: "A piece can move sideways only as fast as it moves forward, so help comes too late."
  - play: [h6-h7, e7-f6, h7-h8]
  - expect: {result: white}

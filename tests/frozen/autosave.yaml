format: 1
game: checkers
players: {black: "Ada", white: "Backrank (hard)"}
tags: {Event: "Club night", Date: "2026-03-14"}
moves:
  - 11-15
  - move: 24-20
    mark: "?!"
    comment: "The Ayrshire Lassie."
    variations: [[23-19, 8-11]]
  - 8-11
  - 28-24
result: unfinished
computer: {level: hard, side: white}
resume:
  ply: 2
  branches: [[2, 1]]
  bottom: white
  level: hard
  time: 3s
  friend: false
  side: black
  highlight: true
  files: ["951da4dfe911c023"]

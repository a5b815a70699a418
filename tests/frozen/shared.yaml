format: 1
game: checkers
players: {black: "Ada", white: "Ben"}
tags: {Date: "2027-01-02"}
moves: [11-15, 22-18]
result: unfinished
shared: {white: xdbd2aac9, white_draw: 2, white_undo: none, black: x5bb7c58b, black_draw: none, black_undo: none, undone: 0, id: x41ea93ef}

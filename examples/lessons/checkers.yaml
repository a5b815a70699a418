# One lesson for each idea of checkers strategy. To step through the third:
#   backrank play examples/lessons/checkers.yaml --number 3
---
format: 1
game: checkers
name: "Back row: while it is filled, nobody crowns"
position: "W:W10,11,30,32:B1,2,3,4"
steps:
  - say: "White has two men close to crowning, but Black's back row is full."
  - play: 10-6
  - say: "A man that steps up to it is simply taken."
  - expect: {legal: [1x10, 2x9]}
  - play: 2x9
  - say: "But that capture has opened square 2, and the second man heads for it."
  - play: [11-7, 3x10]
  - say: "It is taken too: the men on 1 and 3 guard the gap between them. Move those two last."
  - expect: {pieces: {white: 2, black: 4}}
---
format: 1
game: checkers
name: "Centre: more squares than on the edge"
position: "W:WK15:BK2"
steps:
  - say: "White's king in the centre has four moves."
  - expect: {legal: [15-10, 15-11, 15-18, 15-19]}
  - play: 15-10
  - say: "Black's king on the edge has only two, and White's king covers both."
  - expect: {legal: [2-6, 2-7], value: loss}
  - play: [2-6, 10x1]
  - expect: {result: white}
---
format: 1
game: checkers
name: "Shot: give one and take two"
position: "W:W23,26,30:B5,14,16"
steps:
  - say: "Capturing is compulsory, so you can choose where an enemy man will stand."
  - play: 23-18
  - say: "White offers a man, and Black has no choice."
  - expect: {legal: [14x23]}
  - illegal: {move: 5-9, reason: capture-required}
  - play: 14x23
  - say: "The capture has brought the man into line with the one on 16."
  - play: 26x19x12
  - expect: {pieces: {white: 2, black: 1}, value: loss}
---
format: 1
game: checkers
name: "Trade: when ahead, exchange"
position: "W:WK20,K26,K30:BK1,K18"
steps:
  - say: "Three kings against two take some winning. Two against one is easy."
  - play: 26-22
  - say: "White offers a king, knowing that it will take one in return."
  - expect: {legal: [18x25]}
  - play: [18x25, 30x21]
  - say: "White is still one king ahead, but now has twice as many as Black."
  - expect: {pieces: {white: 2, black: 1}, value: loss}

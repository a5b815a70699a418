format: 1
game: breakthrough
players: {white: "Backrank (hard)", black: "Backrank (medium)"}
tags: {Event: "Sample game 1, with a random opening and Backrank's own review"}
moves:
  - d2-c3
  - a7-b6
  - h2-h3
  - b7-a6
  - c2-b3
  - f7-g6
  - b3-b4
  - e7-f6
  - e2-e3
  - g6-g5
  - e3-e4
  - a6-a5
  - b4xa5
  - b6xa5
  - c3-c4
  - h7-h6
  - c4-d5
  - a5-b4
  - e4-f5
  - c7-b6
  - f5-g6
  - b6-b5
  - h3-g4
  - f6-e5
  - d5-d6
  - b5-a4
  - g2-g3
  - e5-e4
  - f2-e3
  - e4-f3
  - e3-d4
  - d7-c6
  - d4-e5
  - c6-c5
  - e5-e6
  - move: c5-d4
    mark: "?!"
    comment: "Review: inaccuracy. Black's chances fall from 46% to 36%. The best answer is a2-a3, then b4xa3 b2xa3 a8-b7 a1-b2. Better was c5-c4, when play may go a2-a3 b4-b3 a3-b4 a8-b7."
    variations:
      - [c5-c4, a2-a3, b4-b3, a3-b4, a8-b7, b4-c5, b3-a2, b1xa2]
  - a2-a3
  - b4xa3
  - b2xa3
  - a4-b3
  - a3-b4
  - d4-e3
  - b4-c5
  - move: a8-a7
    mark: "?"
    comment: "Review: mistake, and the turning point. Black's chances fall from 22% to 3%. The best answer is c5-c6, then f3-g2 h1xg2 b3-c2 d1xc2. Better was a8-b7, when play may go h1-g2 f3xg2 f1xg2 b8-c7."
    variations:
      - [a8-b7, h1-g2, f3xg2, f1xg2, b8-c7, a1-a2, b3xa2, b1xa2]
  - c5-c6
  - f3-f2
  - e1xf2
  - b3-c2
  - d1xc2
  - e3xf2
  - g1xf2
  - a7-a6
  - d6-d7
  - e8xd7
  - e6xd7
  - c8xd7
  - c6xd7
  - g5-f4
  - d7-c8
result: white
---
format: 1
game: breakthrough
players: {white: "Backrank (medium)", black: "Backrank (hard)"}
tags: {Event: "Sample game 2, with a random opening and Backrank's own review"}
moves:
  - d2-c3
  - a7-b6
  - h2-h3
  - b7-a6
  - a2-a3
  - a6-a5
  - c2-d3
  - a5-a4
  - a3-b4
  - c7-c6
  - e2-f3
  - c6-b5
  - h3-g4
  - f7-e6
  - g4-h5
  - a4-b3
  - f3-e4
  - b5-a4
  - f2-f3
  - e7-d6
  - f3-f4
  - move: e6-e5
    mark: "?!"
    comment: "Review: inaccuracy. Black's chances fall from 60% to 50%. The best answer is f4xe5, then d6xe5 d3-c4 d7-c6 b4-b5. Better was b6-b5, when play may go c1-c2 d7-c6 g2-f3 c6-c5."
    variations:
      - [b6-b5, c1-c2, d7-c6, g2-f3, c6-c5, c2xb3, a4xb3]
  - move: f4-f5
    mark: "?!"
    comment: "Review: inaccuracy. White's chances fall from 49% to 40%. The best answer is b6-b5, then g2-f3 a8-b7 c3-c4 b7-a6. Better was f4xe5, which makes a trade: d6xe5 b4-b5 a8-b7 g2-f3."
    variations:
      - [f4xe5, d6xe5, b4-b5, a8-b7, g2-f3, b6-c5, e4-d5]
  - d6-c5
  - d3-c4
  - d7-c6
  - b4xc5
  - b6xc5
  - f5-e6
  - move: c5-d4
    mark: "?!"
    comment: "Review: inaccuracy. Black's chances fall from 65% to 52%. The best answer is e1-d2, then d4xc3 d2xc3 a8-b7 g2-f3. Better was a8-a7, when play may go e4-d5 c6xd5 c4xd5 a7-a6."
    variations:
      - [a8-a7, e4-d5, c6xd5, c4xd5, a7-a6, c1-c2, a6-b5, c2xb3, a4xb3]
  - c3xd4
  - e5xd4
  - e4-d5
  - c6xd5
  - c4xd5
  - move: g7-f6
    mark: "?"
    comment: "Review: mistake. Black's chances fall from 67% to 50%. The best answer is g2-f3, then a8-b7 e1-d2 b7-a6 h5-h6. Better was a8-a7, when play may go c1-c2 b3xc2 d1xc2 a7-a6."
    variations:
      - [a8-a7, c1-c2, b3xc2, d1xc2, a7-a6, d5-d6, a6-b5]
  - g2-h3
  - f6-f5
  - d5-d6
  - h7-h6
  - h5-g6
  - h6-g5
  - move: b2-a3
    mark: "?"
    comment: "Review: mistake, and the turning point. White's chances fall from 47% to 29%. The best answer is d4-c3, then a1-b2 c3xb2 c1xb2 a8-b7. Better was h1-h2, when play may go b8-c7 d6xc7 d8xc7 h2-g3."
    variations:
      - [h1-h2, b8-c7, d6xc7, d8xc7, h2-g3, c8-d7, e6xd7, e8xd7]
  - d4-c3
  - move: a3-b4
    mark: "?"
    comment: "Review: mistake. White's chances fall from 30% to 5%. The best answer is a4-a3, then d6-d7 c8xd7 e6xd7 e8xd7. Better was h1-g2, when play may go f5-e4 f1-e2 a8-b7 h3-g4."
    variations:
      - [h1-g2, f5-e4, f1-e2, a8-b7, h3-g4, b7-a6, g2-f3]
  - a4-a3
  - b4-a5
  - a3-a2
  - b1xa2
  - b3xa2
  - c1-b2
  - a2-b1
result: black

# Puzzles in format 1. Never edit this file: every later version must still prove and pose them.
format: 1
game: breakthrough
name: "Three roads"
position: "7p/p7/3P4/8/8/8/8/P7 w"
goal: win
within: 2
solution: [d6-d7, a7-a6, d7-d8]
hint: "One piece is nearly there."
themes: [runner]
difficulty: 1
source: "Backrank's tests"
---
format: 1
game: checkers
name: "Two for one"
position: "B:W23,26,30:B5,10,16"
moves: [10-14]
goal: gain
pieces: 1
within: 1
solution: "1. 23-18 14x23 2. 26x19x12"
themes: [shot, my-own]
difficulty: 2
---
format: 1
game: checkers
name: "Hold on"
position: "B:WK19,K23:B12,K28"
goal: draw
within: 2

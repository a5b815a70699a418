#include "core/advice.h"

const struct tip breakthrough_tips[] = {
    {"home row", "2pp1p2/4P3/8/8/8/8/8/2PPPP2 b", "d8 f8 e7",
     "An intruder is a piece one step from\n"
     "winning, and only a capture stops it.\n"
     "That is the job of the guards on your\n"
     "home row, the row nearest to you. Here\n"
     "d8 or f8 must take e7. Keep the guards\n"
     "back until late, the middle ones above\n"
     "all: a gap lets an intruder through."},
    {"support", "2pppp2/8/2p3p1/1P3P2/4P3/8/8/2PPPP2 b", "b5 f5 e4",
     "A piece attacks the two squares\n"
     "diagonally ahead of it. So a friend\n"
     "diagonally behind is a defender: it can\n"
     "take back. Here e4 defends f5, but b5 is\n"
     "alone, and c6xb5 wins it for nothing.\n"
     "Advance in groups."},
    {"exchange", "2pppp2/8/4p3/3p4/2P1P3/8/8/2PPPP2 w", "d5",
     "In an exchange, or trade, both sides\n"
     "take on one square. Before you start,\n"
     "count the attackers, which can move or\n"
     "take there, against the defenders. On\n"
     "the contested d5 White has two to one:\n"
     "c4xd5 e6xd5 e4xd5 wins a piece."},
    {"runner", "5pp1/8/8/1P6/8/8/8/4PP2 w", "b5",
     "A runner is a piece that no defender can\n"
     "reach in time, like b5 here. If both\n"
     "sides have one it is a race: count the\n"
     "moves. Look again after every trade,\n"
     "which may have opened a file, a column\n"
     "of the board."},
    {"tempo", "pppppppp/8/2p5/8/1PP5/8/7P/PPPPPPPP b", "c6 h2",
     "Tempo is time, counted in moves. When\n"
     "the fronts lock, whoever steps forward\n"
     "is taken. A safe waiting move loses\n"
     "nothing, lands out of attack and leaves\n"
     "the home row alone. White can wait with\n"
     "h2. Black cannot, and must give up c6 or\n"
     "move a guard."},
    {"wing", "4pppp/4ppp1/8/8/1PP5/8/4PPP1/3PPPP1 w", "a8 b8 c8",
     "A wing is the three files at one side of\n"
     "the board. With no defender it is an\n"
     "open road, as files a to c are here.\n"
     "Attack where the other side is thin, and\n"
     "leave someone at home on both wings."},
    {"sacrifice", "ppp5/8/P1P5/8/8/7p/8/5PPP w", "a6 c6 b8",
     "A sacrifice gives a piece up for more,\n"
     "often to pull a guard away. After a6-a7\n"
     "b8xa7, nothing can take c6-c7.\n"
     "Such tricks decide the endgame, when few\n"
     "pieces are left."},
    {0},
};

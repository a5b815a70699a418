#include "core/advice.h"

const struct tip checkers_tips[] = {
    {"back row", "B:W29,30,31,32:B18,23", "29 30 31 32",
     "A man is crowned, and becomes a king, on\n"
     "the other side's back row. While yours\n"
     "stays filled, no enemy man can crown.\n"
     "Move the other men first."},
    {"centre", "W:W18,21:B1,4", "18 21",
     "The centre is the eight dark squares in\n"
     "the middle. A man there has two ways to\n"
     "go, like 18, and can reach either side\n"
     "of the board. One on the edge, like 21,\n"
     "has only one."},
    {"shot", "B:W19,20,29:B4,8,11,12", "11 16",
     "Capturing is compulsory, so you can\n"
     "steer the other side. In a shot you give\n"
     "a piece so that the capture walks into a\n"
     "jump of two. Here 11-16 20x11 8x15x24\n"
     "gives one man and takes two. A piece\n"
     "given for any other gain is a sacrifice."},
    {"trade", "B:W22,30:B3,10,14", "14 18",
     "A trade, or exchange, gives one for one.\n"
     "When you are ahead, trade: three against\n"
     "two is hard work, but two against one is\n"
     "nearly always a win. Here Black can\n"
     "offer 14-18 22x15 10x19. When you are\n"
     "behind, keep the pieces on."},
    {"crowning", "W:W10,31:B4,12", "10 6 1",
     "A king moves backward too, and can hunt\n"
     "men from behind. A man that nothing can\n"
     "stop has a free run to crown, like 10\n"
     "here. Crowning first often decides a\n"
     "level game."},
    {"tempo", "B:W22:B14", "14 22",
     "Tempo is time, counted in moves. You may\n"
     "not pass, so the side that runs out of\n"
     "safe moves loses a piece. Here Black is\n"
     "to move, and both 14-17 and 14-18 are\n"
     "taken."},
    {"block", "B:W32:B28", "28 32",
     "A side that cannot move has lost, even\n"
     "with pieces left: that is a block. Black\n"
     "is to move here, and cannot. It happens\n"
     "most in the endgame, when few pieces are\n"
     "left. With very few, Backrank's endgame\n"
     "tables hold the exact result."},
    {0},
};

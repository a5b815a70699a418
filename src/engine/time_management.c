#include "engine/time_management.h"

#include <math.h>

enum {
    EXPECTED_MOVES = 24, /* that a game clock is shared over */
    CLOCK_STRETCH = 4    /* how many shares a hard move may take */
};

static const double clock_reserve_seconds = 0.02;

struct time_limits time_allot(const struct search_request *request)
{
    if (request->clock_seconds <= 0)
        return (struct time_limits){.hard = request->seconds};
    const int moves = request->moves_to_go > 0 && request->moves_to_go < EXPECTED_MOVES
                          ? request->moves_to_go
                          : EXPECTED_MOVES;
    const double left =
        fmax(request->clock_seconds - clock_reserve_seconds, request->clock_seconds / 4);
    const double share = left / moves + request->increment;
    const double most = fmin(CLOCK_STRETCH * share, left * (moves == 1 ? 0.9 : 0.5));
    return (struct time_limits){.soft = 0.6 * share,
                                .hard = request->seconds > 0 ? fmin(request->seconds, most) : most};
}

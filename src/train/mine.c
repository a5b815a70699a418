/* `backrank-train mine`: finds puzzles in Backrank's own games, and picks a varied collection
 * from them.
 *
 * The expert level plays itself, and at each turn the position after a careless move is looked
 * at. It is kept where all of this holds:
 * - The player has a choice, and nothing that must be answered.
 * - The solver proves the goal for one first move, the key, and refutes it for every other, in
 *   the fewest moves for which that is so.
 * - In an attack, the engine finds the key clearly the best, and the solution shows a theme.
 *   Another move may still win, but later than the goal allows.
 * - In a defence, the key is no capture, and alone leaves a fair game. To hold, it must meet a
 *   threat, and be proven for a move more than is asked. */
#include "base/machine.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/words.h"
#include "core/advice.h"
#include "core/game.h"
#include "core/proof.h"
#include "practice/attempt.h"
#include "practice/puzzle.h"
#include "practice/theme.h"
#include "train/train.h"

#include <stdlib.h>
#include <string.h>

/* ---- Sieves ----
 * Quick tests of the board alone, which rule most positions out for a theme that is rare. */

/* Whether a position, in which the game goes on, is worth a search. */
typedef bool sieve(const struct game *game, const struct position *position);

enum {
    FEW_SAFE_MOVES = 4,
    FEW_LEGAL_MOVES = 3
};

static bool wins_evidently(const struct game *game, const struct position *position)
{
    return game->proof->look(position).value == VALUE_WIN;
}

/* The other side has few moves that lose nothing at once, and there is nothing to take yet. */
static bool is_short_of_safe_moves(const struct game *game, const struct position *position)
{
    const struct position passed = position_passed(position);
    struct move_list list;
    game->rules.generate(&passed, &list);
    int safe = 0;
    for (int i = 0; i < list.count && safe <= FEW_SAFE_MOVES; i++) {
        const struct position after = game_after(game, &passed, list.moves[i]);
        safe += !wins_evidently(game, &after) &&
                material_at_stake(game, &after) <= list.moves[i].captures;
    }
    return safe <= FEW_SAFE_MOVES && game->proof->look(position).value == VALUE_UNKNOWN &&
           material_at_stake(game, position) <= 0;
}

/* The other side has fewer moves than pieces, and no capture. */
static bool is_cramped(const struct game *game, const struct position *position)
{
    const struct position passed = position_passed(position);
    struct move_list list;
    game->rules.generate(&passed, &list);
    return list.count > 0 && list.count <= FEW_LEGAL_MOVES && list.moves[0].captures == 0 &&
           list.count < bits_count(position->pieces[passed.turn]);
}

/* A piece can move on a thin wing in the other side's half. */
static bool reaches_thin_wing(const struct game *game, const struct position *position)
{
    struct move_list list;
    game->rules.generate(position, &list);
    for (int i = 0; i < list.count; i++) {
        const struct move move = list.moves[i];
        const bool abroad = (move.to > move.from) == (2 * square_rank(move.to) >= position->ranks);
        if (abroad && theme_thin_wing(position, move) != 0)
            return true;
    }
    return false;
}

/* The other side would win a race if it were to move, and has not won it yet. */
static bool is_threatened(const struct game *game, const struct position *position)
{
    const struct position passed = position_passed(position);
    return wins_evidently(game, &passed) && game->proof->look(position).value == VALUE_UNKNOWN;
}

/* NULL where the theme has none in this game. */
static sieve *sieve_for(const struct game *game, enum theme theme)
{
    static sieve *const sieves[THEME_COUNT] = {[THEME_DEFENCE] = is_threatened,
                                               [THEME_BLOCK] = is_cramped,
                                               [THEME_TEMPO] = is_short_of_safe_moves,
                                               [THEME_WING] = reaches_thin_wing};
    /* Only a race can be read off the board. */
    const bool races = bits_has(game->advice->themes, THEME_RUNNER);
    return theme != THEME_DEFENCE || races ? sieves[theme] : NULL;
}

/* ---- Whether a position makes a good puzzle ---- */

enum {
    GLANCE_NODES = 1000,  /* for a first look at every position */
    STUDY_NODES = 20000,  /* for a second at the few that stand out */
    PROOF_NODES = 300000, /* keeps the whole collection quick to prove */
    LONGEST_WIN = 8,      /* in the player's moves */
    LONGEST_GAIN = 5,
    LARGEST_GAIN = 3,
    SHORTEST_THREAT = 3, /* in moves; a quicker win is there for all to see */
    LONGEST_THREAT = 5,
    LONGEST_RAID = 3, /* a threat to gain a piece */
    DRAW_HELD = 3,
    SHORTEST_SOLUTION = 3 /* plies */
};

/* In shares of the point: what the best move must promise, and its margin over any other,
 * unless it is the only one that is seen to win. */
static const double least_chances = 0.6;
static const double least_margin = 0.1;

/* A defence must leave a fair game, not put off the loss, and the other moves must leave none. */
static const double least_held_chances = 0.4;
static const double least_held_margin = 0.2;

/* A puzzle in the making. */
struct candidate {
    struct analyst *analyst;
    uint64_t wanted; /* themes */
    struct line line;
    struct move_list others; /* every legal move but the key */
    struct search_line best; /* begins with the key */
    int second;              /* the score of the best of the others */
    struct puzzle puzzle;
};

/* The player's score, if the other side could pass after the key. */
static int score_after_pass(struct candidate *candidate)
{
    const struct game *game = candidate->puzzle.game;
    const struct position after =
        game_after(game, &candidate->puzzle.position, candidate->best.moves[0]);
    const struct position passed = position_passed(&after);
    if (game->rules.outcome(&after, NULL) != RESULT_UNFINISHED ||
        game->rules.outcome(&passed, NULL) != RESULT_UNFINISHED)
        return SCORE_WIN;
    struct line line = {0};
    line_begin(&line, game, &passed);
    const int score = analyst_best_line(candidate->analyst, &line, LEVEL_EXPERT, NULL).score;
    line_free(&line);
    return score;
}

static bool is_clearly_above(const struct game *game, int score, int other)
{
    return score_chances(game, score) - score_chances(game, other) >= least_margin ||
           (score_win_in(score) > 0 && !score_is_decided(other));
}

/* Whether the engine's line suggests a theme that is wanted, which spares most of the work. */
static bool promises_attack(struct candidate *candidate)
{
    const struct puzzle *puzzle = &candidate->puzzle;
    const struct search_line *best = &candidate->best;
    if (score_chances(puzzle->game, best->score) < least_chances)
        return false;
    if (themes_of_line(puzzle->game, &puzzle->position, best->moves, best->length) &
        candidate->wanted)
        return true;

    return bits_has(candidate->wanted, THEME_TEMPO) && best->moves[0].captures == 0 &&
           is_clearly_above(puzzle->game, best->score, score_after_pass(candidate));
}

/* A move that wins something is no mere defence, and to take the attacker is no puzzle. */
static bool promises_defence(const struct candidate *candidate)
{
    const struct puzzle *puzzle = &candidate->puzzle;
    const int score = candidate->best.score;
    return bits_has(candidate->wanted, THEME_DEFENCE) && candidate->best.moves[0].captures == 0 &&
           score < (game_is_finite(puzzle->game) ? SCORE_DECIDED : SCORE_PIECE) &&
           score_chances(puzzle->game, score) >= least_held_chances &&
           bits_several(puzzle->position.pieces[puzzle->goal.side]);
}

/* Whether the key is alone in leaving a fair game, and the other moves lose something that a proof
 * can show: the game, or where games can be drawn, a piece. */
static bool is_lone_defence(const struct candidate *candidate)
{
    const struct game *game = candidate->puzzle.game;
    return promises_defence(candidate) &&
           score_chances(game, candidate->best.score) - score_chances(game, candidate->second) >=
               least_held_margin &&
           (score_is_decided(candidate->second) || !game_is_finite(game));
}

static bool stands_out(struct candidate *candidate, uint64_t nodes)
{
    struct analyst *analyst = candidate->analyst;
    struct move_list *others = &candidate->others;
    analyst->game->rules.generate(&candidate->puzzle.position, others);
    analyst->limits.nodes = nodes;
    candidate->best = analyst_best_line(analyst, &candidate->line, LEVEL_EXPERT, NULL);
    const bool attacks = promises_attack(candidate);
    if (!attacks && !promises_defence(candidate))
        return false;
    const int key = move_list_find(others, candidate->best.moves[0]);
    others->moves[key] = others->moves[--others->count];
    candidate->second = analyst_best_line(analyst, &candidate->line, LEVEL_EXPERT, others).score;
    return is_lone_defence(candidate) ||
           (attacks && is_clearly_above(analyst->game, candidate->best.score, candidate->second));
}

static enum proof_status try_move(struct candidate *candidate, struct move move)
{
    return puzzle_try_first(candidate->analyst, &candidate->puzzle, move);
}

/* Sets the fewest moves in which the key reaches the goal, if there are few enough. */
static bool find_within(struct candidate *candidate, int most)
{
    struct goal *goal = &candidate->puzzle.goal;
    enum proof_status status = PROOF_FAILS;
    for (goal->within = 0; status == PROOF_FAILS && goal->within < most;) {
        goal->within++;
        status = try_move(candidate, candidate->best.moves[0]);
    }
    return status == PROOF_HOLDS;
}

/* Spares the solver where even the engine's own line wins no piece. */
static bool promises_gain(const struct candidate *candidate)
{
    int gained = 0;
    for (int ply = 0; ply < candidate->best.length && ply <= 2 * LONGEST_GAIN; ply++) {
        const int captures = candidate->best.moves[ply].captures;
        gained += ply % 2 == 0 ? captures : -captures;
        if (gained > 0 && (ply % 2 == 1 || ply == candidate->best.length - 1))
            return true;
    }
    return false;
}

static bool find_attack(struct candidate *candidate)
{
    struct goal *goal = &candidate->puzzle.goal;
    if (score_is_decided(candidate->best.score) && find_within(candidate, LONGEST_WIN))
        return true;
    goal->kind = GOAL_GAIN;
    goal->pieces = 1;
    if (!promises_gain(candidate) || !find_within(candidate, LONGEST_GAIN))
        return false;
    do
        goal->pieces++;
    while (goal->pieces <= LARGEST_GAIN &&
           try_move(candidate, candidate->best.moves[0]) == PROOF_HOLDS);
    goal->pieces--;
    return true;
}

static bool key_is_alone(struct candidate *candidate)
{
    for (int i = 0; i < candidate->others.count; i++) {
        if (try_move(candidate, candidate->others.moves[i]) != PROOF_FAILS)
            return false;
    }
    return true;
}

/* Sets the fewest moves in which every other move fails to hold. The key must hold for one more,
 * and answer a threat. */
static bool find_hold(struct candidate *candidate, int pieces, int least, int most)
{
    struct puzzle *puzzle = &candidate->puzzle;
    struct goal *goal = &puzzle->goal;
    *goal = (struct goal){GOAL_HOLD, goal->side, pieces, least - 1};
    if (goal->within > 0 && key_is_alone(candidate))
        return false;
    do
        goal->within++;
    while (goal->within <= most && !key_is_alone(candidate));
    if (goal->within > most)
        return false;
    struct proof threat;
    puzzle_find_threat(candidate->analyst, puzzle, &puzzle->position, 0, &threat);
    goal->within++;
    const bool lasts = try_move(candidate, candidate->best.moves[0]) == PROOF_HOLDS;
    goal->within--;
    return lasts && threat.status == PROOF_HOLDS;
}

static bool find_defence(struct candidate *candidate)
{
    struct goal *goal = &candidate->puzzle.goal;
    if (game_is_finite(candidate->puzzle.game))
        return find_hold(candidate, 0, SHORTEST_THREAT, LONGEST_THREAT);
    *goal = (struct goal){GOAL_DRAW, goal->side, 0, DRAW_HELD};
    if (score_is_decided(candidate->second) &&
        try_move(candidate, candidate->best.moves[0]) == PROOF_HOLDS && key_is_alone(candidate))
        return true;
    return find_hold(candidate, 1, 1, LONGEST_RAID);
}

static bool find_goal(struct candidate *candidate)
{
    return is_lone_defence(candidate) ? find_defence(candidate)
                                      : find_attack(candidate) && key_is_alone(candidate);
}

/* A gain that comes only by winning the game would be a misleading goal. */
static bool is_misnamed(const struct puzzle *puzzle)
{
    struct position position = puzzle->position;
    for (int ply = 0; ply < puzzle->solution.length; ply++)
        position = game_after(puzzle->game, &position, puzzle->solution.moves[ply]);
    return puzzle->goal.kind == GOAL_GAIN &&
           puzzle->game->rules.outcome(&position, NULL) != RESULT_UNFINISHED;
}

/* An attack must be more than taking what is on offer. A defence may be over with its first move.
 */
static bool is_slight(const struct puzzle *puzzle)
{
    return puzzle->solution.length < SHORTEST_SOLUTION - goal_is_defensive(&puzzle->goal);
}

static void keep(struct candidate *candidate, struct puzzle_set *finds)
{
    struct puzzle *puzzle = &candidate->puzzle;
    struct proof_line solution;
    struct failure failure;
    attempt_finish(candidate->analyst, puzzle, &candidate->line, &solution);
    puzzle->solution = solution;
    if (is_slight(puzzle) || is_misnamed(puzzle))
        return;
    uint64_t themes = puzzle_shown_themes(puzzle);
    if (puzzle_is_zugzwang(candidate->analyst, puzzle, solution.moves[0]))
        themes |= bit(THEME_TEMPO);
    if ((themes & candidate->wanted) == 0 || !puzzle_prove(candidate->analyst, puzzle, &failure))
        return;
    while (themes != 0)
        record_add_text(&puzzle->themes, theme_name((enum theme)bits_pop(&themes)));
    puzzle->difficulty = puzzle_rate(puzzle);
    puzzle_set_add(finds, puzzle);
}

/* Adds a puzzle with all but a name, if the position has a proven goal that one move alone reaches,
 * that move is clearly the best and not forced, and the solution shows one of the themes `wanted`.
 * It changes the analyst's budgets. */
static void candidate_try(struct analyst *analyst, const struct position *position, uint64_t wanted,
                          struct puzzle_set *finds)
{
    const struct game *game = analyst->game;
    struct move_list list;
    game->rules.generate(position, &list);
    if (list.count < 2 || game->evaluation->assess(position).tension == TENSION_FORCED)
        return;
    struct candidate candidate = {
        .analyst = analyst,
        .wanted = wanted,
        .puzzle = {.game = game, .position = *position, .goal.side = position->turn}};
    analyst->limits.proof_nodes = PROOF_NODES;
    line_begin(&candidate.line, game, position);
    if (stands_out(&candidate, GLANCE_NODES) && stands_out(&candidate, STUDY_NODES) &&
        find_goal(&candidate))
        keep(&candidate, finds);
    line_free(&candidate.line);
}

/* ---- Playing the games ---- */

enum {
    DEFAULT_GAMES = 500,
    DEFAULT_COUNT = 120,
    MOST_GAMES = 1000000,
    RANDOM_PLIES = 4,
    LONGEST_GAME = 160,
    LONGEST_LULL = 16, /* plies in which nothing changes for good */
    MOVE_NODES = 600,
    FIND_SPACING = 9, /* plies, so that two puzzles of one game are not the same idea */
    NAME_SIZE = 64
};

struct mine {
    const struct train_task *task;
    int games;
    int count;
    uint64_t wanted;         /* themes */
    sieve *sieve;            /* for the one theme that is wanted; or NULL */
    struct position start;   /* of the games */
    int army;                /* the most pieces that a side begins with */
    struct puzzle_set known; /* the collection that is being added to */
    struct analyst analysts[MAX_PARALLEL_THREADS];
    struct puzzle_set *mined; /* what each game gave */
};

/* Looks at a careless move in place of the game's move. The game itself stays
 * level, since a position that is won anyway has no clearly best move. */
static void try_slip(const struct mine *mine, struct analyst *analyst, const struct line *line,
                     struct random *random, struct puzzle_set *finds)
{
    analyst->limits.seed = random_next(random);
    const struct move slip = random_below(random, 2) == 0
                                 ? line_random_move(line, random)
                                 : analyst_best_line(analyst, line, LEVEL_EASY, NULL).moves[0];
    const struct position after = game_after(line->game, line_position(line), slip);
    candidate_try(analyst, &after, mine->wanted, finds);
}

/* Where a sieve makes it cheap, looks at every move until one gives a puzzle. */
static void try_slips(const struct mine *mine, struct analyst *analyst, const struct line *line,
                      struct random *random, struct puzzle_set *finds)
{
    if (!mine->sieve) {
        try_slip(mine, analyst, line, random, finds);
        return;
    }
    struct move_list list;
    line->game->rules.generate(line_position(line), &list);
    const size_t before = finds->count;
    for (int i = 0; i < list.count && finds->count == before; i++) {
        const struct position after = game_after(line->game, line_position(line), list.moves[i]);
        if (line->game->rules.outcome(&after, NULL) == RESULT_UNFINISHED &&
            mine->sieve(line->game, &after))
            candidate_try(analyst, &after, mine->wanted, finds);
    }
}

/* Takes pieces off at random, until each side has no more than its army. */
static struct position thin_out(struct position start, int army, struct random *random)
{
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
        while (bits_count(start.pieces[side]) > army)
            start.pieces[side] &= ~bit((int)random_below(random, BOARD_SQUARES));
    return start;
}

static void play_game(const struct mine *mine, struct analyst *analyst, struct random random,
                      struct line *line, struct puzzle_set *finds)
{
    const struct position start = thin_out(mine->start, mine->army, &random);
    line_begin(line, analyst->game, &start);
    line_play_random(line, RANDOM_PLIES, &random);
    int next_look = RANDOM_PLIES;
    while (line_ending(line) == ENDING_NONE && line->plies < LONGEST_GAME &&
           line_quiet_plies(line) < LONGEST_LULL) {
        const size_t before = finds->count;
        if (line->plies >= next_look)
            try_slips(mine, analyst, line, &random, finds);
        if (finds->count > before)
            next_look = line->plies + FIND_SPACING;
        analyst->limits.nodes = MOVE_NODES;
        const struct move move = analyst_best_line(analyst, line, LEVEL_EXPERT, NULL).moves[0];
        line_play(line, move);
    }
}

static void mine_game(void *context, size_t game, int thread)
{
    struct mine *mine = context;
    struct line line = {0};
    const struct random random = {bits_mix(mine->task->seed) + bits_mix(game)};
    play_game(mine, &mine->analysts[thread], random, &line, &mine->mined[game]);
    line_free(&line);
}

static bool mine_games(struct mine *mine, struct error *error)
{
    const int threads = parallel_threads(mine->task->threads);
    struct endgames *tables = endgames_open_ready(mine->task->game);
    const struct analyst_limits limits = analyst_repeatable_limits();
    bool good = true;
    for (int i = 0; good && i < threads; i++)
        good = analyst_prepare(&mine->analysts[i], mine->task->game, tables, &limits, error);
    if (good)
        parallel_each(threads, (size_t)mine->games, mine_game, mine);
    for (int i = 0; i < threads; i++)
        analyst_free(&mine->analysts[i]);
    endgames_close(tables);
    return good;
}

/* ---- Picking and writing the collection ---- */

/* The puzzles picked so far. They stay their games' own. */
struct selection {
    const struct puzzle_set *known;
    struct puzzle **puzzles;
    int count;
};

static bool is_twin(const struct puzzle *a, const struct puzzle *b)
{
    struct position twin;
    a->game->rules.mirror(&a->position, &twin);
    return position_equal(&a->position, &b->position) || position_equal(&twin, &b->position);
}

static bool repeats(const struct selection *selection, const struct puzzle *puzzle)
{
    for (size_t i = 0; i < selection->known->count; i++)
        if (is_twin(puzzle, &selection->known->puzzles[i]))
            return true;
    for (int i = 0; i < selection->count; i++)
        if (is_twin(puzzle, selection->puzzles[i]))
            return true;
    return false;
}

static bool same_main_theme(const struct puzzle *a, const struct puzzle *b)
{
    return strncmp(a->themes, b->themes, strcspn(a->themes, " ")) == 0;
}

/* How many of those picked are like this one: in goal, in difficulty, in theme, and above all in
 * the last two together. */
static int likeness(const struct selection *selection, const struct puzzle *puzzle)
{
    int sum = 0;
    for (int i = 0; i < selection->count; i++) {
        const struct puzzle *other = selection->puzzles[i];
        const bool difficulty = other->difficulty == puzzle->difficulty;
        const bool theme = same_main_theme(other, puzzle);
        sum += difficulty + theme + (difficulty && theme) +
               (strcmp(other->themes, puzzle->themes) == 0) +
               (strcmp(goal_name(&other->goal).text, goal_name(&puzzle->goal).text) == 0);
    }
    return sum;
}

/* The find that adds the most variety, and of those the shortest; or NULL when none is left. */
static struct puzzle *pick(const struct selection *selection, const struct puzzle_set *mined,
                           int games)
{
    struct puzzle *best = NULL;
    int least = 0;
    for (int game = 0; game < games; game++) {
        for (size_t i = 0; i < mined[game].count; i++) {
            struct puzzle *puzzle = &mined[game].puzzles[i];
            const int like = likeness(selection, puzzle);
            const bool better = !best || like < least ||
                                (like == least && puzzle->solution.length < best->solution.length);
            if (better && !repeats(selection, puzzle)) {
                best = puzzle;
                least = like;
            }
        }
    }
    return best;
}

static void write_selection(FILE *stream, const struct selection *selection)
{
    size_t number = selection->known->count;
    for (int difficulty = 1; difficulty <= MAX_DIFFICULTY; difficulty++) {
        for (int i = 0; i < selection->count; i++) {
            struct puzzle *puzzle = selection->puzzles[i];
            if (puzzle->difficulty != difficulty)
                continue;
            char name[NAME_SIZE];
            snprintf(name, sizeof name, "%s %zu", puzzle->game->title, ++number);
            record_set_text(&puzzle->name, name);
            fputs("---\n", stream);
            puzzle_write(stream, puzzle);
        }
    }
}

static const struct option_spec options[] = {
    {.name = "games", .value = "N", .help = "how many games to play and look through (500)"},
    {.name = "count", .value = "N", .help = "the most puzzles to keep (120)"},
    {.name = "theme", .value = "NAME", .help = "look for this theme alone"},
    {.name = "size", .value = "SIZE", .help = "play on a smaller board, as files x ranks"},
    {.name = "army", .value = "N", .help = "begin each game with only so many pieces a side"},
    {0},
};

static void write_command(const struct train_task *task)
{
    printf("# Made by: backrank-train mine --game %s", task->game->name);
    for (const struct option_spec *option = options; option->name; option++)
        if (options_has(&task->options, option->name))
            printf(" --%s %s", option->name, options_text(&task->options, option->name));
    printf(" --seed %llu\n", (unsigned long long)task->seed);
}

static bool write_collection(const struct mine *mine, struct error *error)
{
    struct selection selection = {
        &mine->known, (struct puzzle **)xcalloc((size_t)mine->count, sizeof(struct puzzle *)), 0};
    for (struct puzzle *next;
         selection.count < mine->count && (next = pick(&selection, mine->mined, mine->games));)
        selection.puzzles[selection.count++] = next;
    write_command(mine->task);
    write_selection(stdout, &selection);
    free((void *)selection.puzzles);
    return fflush(stdout) == 0 || error_set(error, "cannot-write", "cannot write the puzzles");
}

static bool read_options(struct mine *mine, struct error *error)
{
    const struct options *given = &mine->task->options;
    const char *name = options_text(given, "theme");
    const char *size = options_text(given, "size");
    enum theme theme;
    int files;
    int ranks;
    if (name && !theme_parse(name, &theme))
        return error_set(error, "usage", "There is no theme '%s'.", name);
    mine->wanted = name ? bit((int)theme) : UINT64_MAX;
    mine->sieve = name ? sieve_for(mine->task->game, theme) : NULL;
    if (size && !(words_size(size, &files, &ranks, error) &&
                  mine->task->game->rules.start_sized(files, ranks, &mine->start, error)))
        return false;
    for (int i = 0; i < given->operand_count; i++)
        if (!puzzle_set_read(&mine->known, given->operands[i], NULL, NULL, NULL, error))
            return false;
    return options_int(given, "games", 1, MOST_GAMES, &mine->games, error) &&
           options_int(given, "count", 1, MOST_GAMES, &mine->count, error) &&
           options_int(given, "army", 1, BOARD_SQUARES, &mine->army, error);
}

static bool run_mine(const struct train_task *task, struct error *error)
{
    struct mine mine = {.task = task,
                        .games = DEFAULT_GAMES,
                        .count = DEFAULT_COUNT,
                        .start = task->game->rules.start,
                        .army = BOARD_SQUARES};
    bool good = read_options(&mine, error);
    if (good) {
        mine.mined = xcalloc((size_t)mine.games, sizeof *mine.mined);
        good = mine_games(&mine, error) && write_collection(&mine, error);
    }
    for (int i = 0; mine.mined && i < mine.games; i++)
        puzzle_set_free(&mine.mined[i]);
    free(mine.mined);
    puzzle_set_free(&mine.known);
    return good;
}

const struct task_command mine_command = {
    .name = "mine",
    .operands = "[FILE]...",
    .summary = "Find proven puzzles in self-played games, to follow those of the files, as YAML",
    .options = options,
    .run = run_mine,
};

/* Finds puzzles in Backrank's own games, and picks a varied collection from them. */
#include "base/parallel.h"
#include "base/random.h"
#include "base/words.h"
#include "practice/theme.h"
#include "train/candidate.h"
#include "train/sieve.h"
#include "train/train.h"

#include <stdlib.h>
#include <string.h>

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

/* What one game gave. */
struct haul {
    struct puzzle_set finds;
    bool failed;
    struct error error;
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
    struct haul *hauls;
};

/* Looks at a careless move in place of the game's move. The game itself stays
 * level, since a position that is won anyway has no clearly best move. */
static bool try_slip(const struct mine *mine, struct analyst *analyst, const struct line *line,
                     struct random *random, struct haul *haul)
{
    analyst->limits.seed = random_next(random);
    const struct move slip = random_below(random, 2) == 0
                                 ? line_random_move(line, random)
                                 : analyst_best_line(analyst, line, LEVEL_EASY, NULL).moves[0];
    const struct position after = game_after(line->game, line_position(line), slip);
    return candidate_try(analyst, &after, mine->wanted, &haul->finds, &haul->error);
}

/* Where a sieve makes it cheap, looks at every move until one gives a puzzle. */
static bool try_slips(const struct mine *mine, struct analyst *analyst, const struct line *line,
                      struct random *random, struct haul *haul)
{
    if (!mine->sieve)
        return try_slip(mine, analyst, line, random, haul);
    struct move_list list;
    line->game->rules.generate(line_position(line), &list);
    const size_t before = haul->finds.count;
    for (int i = 0; i < list.count && haul->finds.count == before; i++) {
        const struct position after = game_after(line->game, line_position(line), list.moves[i]);
        if (line->game->rules.outcome(&after, NULL) == RESULT_UNFINISHED &&
            mine->sieve(line->game, &after) &&
            !candidate_try(analyst, &after, mine->wanted, &haul->finds, &haul->error))
            return false;
    }
    return true;
}

/* Takes pieces off at random, until each side has no more than its army. */
static struct position thin_out(struct position start, int army, struct random *random)
{
    for (enum side side = SIDE_WHITE; side <= SIDE_BLACK; side++)
        while (bits_count(start.pieces[side]) > army)
            start.pieces[side] &= ~bit((int)random_below(random, BOARD_SQUARES));
    return start;
}

static bool play_game(const struct mine *mine, struct analyst *analyst, struct random random,
                      struct line *line, struct haul *haul)
{
    const struct position start = thin_out(mine->start, mine->army, &random);
    bool good = line_begin(line, analyst->game, &start);
    while (good && line->plies < RANDOM_PLIES && line_ending(line) == ENDING_NONE)
        good = line_play(line, line_random_move(line, &random));
    int next_look = RANDOM_PLIES;
    while (good && line_ending(line) == ENDING_NONE && line->plies < LONGEST_GAME &&
           line_quiet_plies(line) < LONGEST_LULL) {
        const size_t before = haul->finds.count;
        good = line->plies < next_look || try_slips(mine, analyst, line, &random, haul);
        if (haul->finds.count > before)
            next_look = line->plies + FIND_SPACING;
        analyst->limits.nodes = MOVE_NODES;
        const struct move move = analyst_best_line(analyst, line, LEVEL_EXPERT, NULL).moves[0];
        good = good && line_play(line, move);
    }
    return good;
}

static void dig(void *context, size_t game, int thread)
{
    struct mine *mine = context;
    struct line line = {0};
    const struct random random = {bits_mix(mine->task->seed) + bits_mix(game)};
    mine->hauls[game].failed =
        !play_game(mine, &mine->analysts[thread], random, &line, &mine->hauls[game]);
    line_free(&line);
}

static bool dig_all(struct mine *mine, struct error *error)
{
    const int threads = parallel_threads(mine->task->threads);
    struct endgames *tables = endgames_open_ready(mine->task->game);
    const struct analyst_limits limits = analyst_repeatable_limits();
    bool good = true;
    for (int i = 0; good && i < threads; i++)
        good = analyst_prepare(&mine->analysts[i], mine->task->game, tables, &limits, error);
    if (good)
        parallel_each(threads, (size_t)mine->games, dig, mine);
    for (int i = 0; good && i < mine->games; i++) {
        good = !mine->hauls[i].failed;
        *error = mine->hauls[i].error;
    }
    for (int i = 0; i < threads; i++)
        analyst_free(&mine->analysts[i]);
    endgames_close(tables);
    return good;
}

/* The puzzles picked so far. They stay the hauls' own. */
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
static struct puzzle *pick(const struct selection *selection, const struct haul *hauls, int games)
{
    struct puzzle *best = NULL;
    int least = 0;
    for (int game = 0; game < games; game++) {
        for (size_t i = 0; i < hauls[game].finds.count; i++) {
            struct puzzle *puzzle = &hauls[game].finds.puzzles[i];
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

static bool write_selection(FILE *stream, const struct selection *selection)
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
    return true;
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
        &mine->known, (struct puzzle **)calloc((size_t)mine->count, sizeof(struct puzzle *)), 0};
    if (!selection.puzzles)
        return error_no_memory(error);
    for (struct puzzle *next;
         selection.count < mine->count && (next = pick(&selection, mine->hauls, mine->games));)
        selection.puzzles[selection.count++] = next;
    write_command(mine->task);
    const bool good = write_selection(stdout, &selection);
    free((void *)selection.puzzles);
    return good &&
           (fflush(stdout) == 0 || error_set(error, "cannot-write", "cannot write the puzzles"));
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
        mine.hauls = calloc((size_t)mine.games, sizeof *mine.hauls);
        good = mine.hauls ? dig_all(&mine, error) && write_collection(&mine, error)
                          : error_no_memory(error);
    }
    for (int i = 0; mine.hauls && i < mine.games; i++)
        puzzle_set_free(&mine.hauls[i].finds);
    free(mine.hauls);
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

/* `backrank-train audit`, and the games that its checks are made on. */
#include "train/audit.h"

#include "base/parallel.h"
#include "base/words.h"
#include "coach/review.h"

#include <stdlib.h>
#include <string.h>

enum {
    HASH_MEGABYTES = 16,
    OPENING_PLIES = 3,
    LONGEST_GAME = 150, /* plies */
    POSITIONS_A_GAME = 10,
    PLAYER_NODES = 1000,
    STRAY_ODDS = 10 /* one move in this many is random, as a learner's would be */
};

static const struct check {
    const char *name;
    bool (*run)(const struct audit *audit, struct error *error);
    int cases;
    struct analyst_limits limits;
    uint64_t deep_nodes;
} checks[] = {
    {"claims", audit_claims, 1000, {.nodes = 50000}, 500000},
    {"hints", audit_hints, 1000, {.nodes = EXPLAIN_NODES}, 0},
    {"themes", audit_themes, 0, {.nodes = EXPLAIN_NODES}, 0},
    {"planted", audit_planted, 200, {.seconds = REVIEW_SECONDS}, 2000000},
    {"lost", audit_lost, 100, {.seconds = REVIEW_SECONDS}, 2000000},
    {"expert", audit_expert, 1000, {.seconds = REVIEW_SECONDS}, 2000000},
};

struct crew {
    struct auditor *auditors;
    bool (*examine)(struct auditor *auditor);
};

static void examine_game(void *context, size_t number, int thread)
{
    const struct crew *crew = context;
    struct auditor *auditor = &crew->auditors[thread];
    if (auditor->failed)
        return;
    auditor->random.state = bits_mix(auditor->audit->task->seed) + number;
    engine_clear(auditor->engine);
    auditor->failed = !line_begin(&auditor->line, auditor->game, &auditor->game->rules.start) ||
                      !crew->examine(auditor);
}

static void equip(struct auditor *auditor, const struct audit *audit)
{
    auditor->audit = audit;
    auditor->game = audit->task->game;
    const struct analyst_limits limits = coach_limits(audit->limits);
    auditor->engine = engine_new(auditor->game, HASH_MEGABYTES, &auditor->error);
    auditor->failed =
        auditor->engine == NULL ||
        !analyst_prepare(&auditor->coach, auditor->game, audit->tables, &limits, &auditor->error);
    if (!auditor->failed)
        engine_use_endgames(auditor->engine, audit->tables, BOARD_SQUARES);
}

bool audit_games(const struct audit *audit, int games, bool (*examine)(struct auditor *),
                 int counts[AUDIT_COUNTERS], struct error *error)
{
    const int threads = parallel_threads(audit->task->threads);
    struct crew crew = {calloc((size_t)threads, sizeof *crew.auditors), examine};
    if (crew.auditors == NULL)
        return error_no_memory(error);
    for (int i = 0; i < threads; i++)
        equip(&crew.auditors[i], audit);
    parallel_each(threads, (size_t)games, examine_game, &crew);
    bool sound = true;
    for (struct auditor *auditor = crew.auditors; auditor < crew.auditors + threads; auditor++) {
        for (int i = 0; i < AUDIT_COUNTERS; i++)
            counts[i] += auditor->counts[i];
        if (auditor->failed) {
            sound = false;
            *error = auditor->error;
        }
        analyst_free(&auditor->coach);
        engine_free(auditor->engine);
        line_free(&auditor->line);
    }
    free(crew.auditors);
    return sound;
}

const struct search_line *auditor_search(struct auditor *auditor, uint64_t nodes)
{
    const struct search_request request = {.level = LEVEL_EXPERT, .nodes = nodes};
    engine_search(auditor->engine, &auditor->line, &request, &auditor->result);
    return &auditor->result.lines[0];
}

bool auditor_is_playing(const struct auditor *auditor)
{
    return line_ending(&auditor->line) == ENDING_NONE && auditor->line.plies < LONGEST_GAME;
}

bool auditor_play_random(struct auditor *auditor)
{
    return line_play(&auditor->line, line_random_move(&auditor->line, &auditor->random));
}

bool auditor_play_best(struct auditor *auditor, uint64_t nodes)
{
    const struct search_request request = {.level = LEVEL_EXPERT,
                                           .nodes = nodes,
                                           .playing = true,
                                           .seed = random_next(&auditor->random)};
    engine_search(auditor->engine, &auditor->line, &request, &auditor->result);
    return line_play(&auditor->line, auditor->result.lines[0].moves[0]);
}

bool auditor_open(struct auditor *auditor)
{
    line_rewind(&auditor->line, 0);
    while (auditor->line.plies < OPENING_PLIES)
        if (!auditor_play_random(auditor))
            return false;
    return true;
}

bool auditor_sample_game(struct auditor *auditor,
                         bool (*check)(struct auditor *, const struct line *, struct move played))
{
    bool sound = auditor_open(auditor);
    while (sound && auditor_is_playing(auditor))
        sound = random_below(&auditor->random, STRAY_ODDS) == 0
                    ? auditor_play_random(auditor)
                    : auditor_play_best(auditor, PLAYER_NODES);
    struct line game = {0};
    sound = sound && line_copy(&game, &auditor->line);
    const int plies = game.plies;
    for (int i = POSITIONS_A_GAME; sound && i > 0; i--) {
        /* One position from each tenth of the game, from its end back. */
        const int ply =
            (int)((i - 1 + random_fraction(&auditor->random)) * plies / POSITIONS_A_GAME);
        struct line before = game;
        before.plies = ply;
        sound = check(auditor, &before, game.steps[ply + 1].move);
    }
    line_free(&game);
    return sound;
}

int audit_games_to_sample(const struct audit *audit)
{
    return (audit->wanted + POSITIONS_A_GAME - 1) / POSITIONS_A_GAME;
}

double audit_print_share(const char *what, int part, int whole)
{
    const double share = whole > 0 ? (double)part / whole : 0;
    printf("%s: %d of %d (%.1f%%)\n", what, part, whole, 100 * share);
    return share;
}

static bool run_check(const struct train_task *task, const struct check *check, struct error *error)
{
    const struct options *options = &task->options;
    struct audit audit = {task, NULL, check->limits, check->deep_nodes, check->cases};
    if (options_has(options, "nodes"))
        audit.limits.seconds = 0;
    if (!options_count(options, "nodes", 1, UINT32_MAX, &audit.limits.nodes, error) ||
        !options_count(options, "deep-nodes", 1, UINT32_MAX, &audit.deep_nodes, error) ||
        !options_int(options, "cases", 1, INT32_MAX / 2, &audit.wanted, error))
        return false;
    audit.tables = endgames_open_ready(task->game);
    const bool passed = check->run(&audit, error);
    endgames_close(audit.tables);
    return passed;
}

static bool run(const struct train_task *task, struct error *error)
{
    for (size_t i = 0; task->options.operand_count > 0 && i < COUNT_OF(checks); i++)
        if (strcmp(task->options.operands[0], checks[i].name) == 0)
            return run_check(task, &checks[i], error);
    return error_set(error, "usage",
                     "Name a check: claims, hints, themes, planted, lost or expert.");
}

const struct task_command audit_command = {
    .name = "audit",
    .operands = "claims | hints | planted | expert | themes FILE | lost FILE",
    .summary = "Holds the coach's claims, hints and grades to a deeper search",
    .options =
        (const struct option_spec[]){
            {.name = "cases", .value = "N", .help = "to check (1000; planted: 200; lost: 100)"},
            {.name = "nodes", .value = "N", .help = "for the coach (its usual limit; claims: 50k)"},
            {.name = "deep-nodes",
             .value = "N",
             .help = "for the deeper search (2M; claims: 500k)"},
            {.name = "list", .help = "print every hint, to be read"},
            {0},
        },
    .run = run,
};

#include "core/endgames.h"

#include "base/machine.h"
#include "base/memory.h"

#include <stdlib.h>

const char *value_name(enum value value)
{
    static const char *const names[] = {"unknown", "loss", "draw", "win"};
    return names[value];
}

enum value value_opposite(enum value value)
{
    if (value == VALUE_WIN)
        return VALUE_LOSS;
    return value == VALUE_LOSS ? VALUE_WIN : value;
}

bool table_job_goes_on(const struct table_job *job, struct error *error)
{
    return !table_job_is_stopped(job) || error_set(error, "stopped", "stopped before the end");
}

struct endgames *endgames_open(const struct game *game)
{
    return game->endgames ? game->endgames->open(game, NULL) : NULL;
}

void endgames_wait(struct endgames *tables)
{
    if (tables)
        tables->game->endgames->wait(tables);
}

struct endgames *endgames_open_ready(const struct game *game)
{
    struct endgames *tables = endgames_open(game);
    endgames_wait(tables);
    return tables;
}

bool endgames_take_warning(struct endgames *tables, struct error *warning)
{
    return tables && tables->game->endgames->take_warning(tables, warning);
}

void endgames_close(struct endgames *tables)
{
    if (tables)
        tables->game->endgames->close(tables);
}

int endgames_pieces(const struct endgames *tables)
{
    return tables ? tables->game->endgames->pieces(tables) : 0;
}

/* The most pieces that can be left once the compulsory captures are made. */
static int pieces_at_rest(const struct game *game, const struct position *position)
{
    struct move_list list;
    game->rules.generate(position, &list);
    if (list.count == 0)
        return 0;
    if (!game->rules.must_capture || list.moves[0].captures == 0)
        return bits_count(position_occupied(position));
    int most = 0;
    for (int i = 0; i < list.count; i++) {
        const struct position after = game_after(game, position, list.moves[i]);
        const int pieces = pieces_at_rest(game, &after);
        most = pieces > most ? pieces : most;
    }
    return most;
}

int endgames_needed(const struct game *game, const struct position *position)
{
    if (!game->endgames)
        return 0;
    const int pieces = pieces_at_rest(game, position);
    return pieces > game->endgames->default_pieces && pieces <= game->endgames->max_pieces ? pieces
                                                                                           : 0;
}

struct exact_value endgames_probe(struct endgames *tables, const struct position *position)
{
    if (!tables)
        return (struct exact_value){VALUE_UNKNOWN, PLIES_UNKNOWN};
    return tables->game->endgames->probe(tables, position);
}

/* Building in the background */

struct table_build {
    const struct game *game;
    struct table_job job;
    pthread_t thread;
    atomic_bool stop;
    _Atomic enum build_stage stage;
    _Atomic double fraction;
    atomic_bool failed; /* and `error` is written */
    struct error error;
};

static void note_progress(uint64_t done, uint64_t total, void *context)
{
    struct table_build *build = context;
    build->fraction = done < total ? (double)done / (double)total : 1;
}

static void *run_build(void *context)
{
    struct table_build *build = context;
    struct endgames *tables = endgames_open(build->game);
    bool going = tables || error_no_memory(&build->error);
    for (int stage = BUILD_VALUES; going && stage != BUILD_DONE; stage++) {
        build->job.values_only = stage == BUILD_VALUES;
        going = build->game->endgames->build(tables, &build->job, &build->error);
        if (going) {
            build->fraction = 0;
            build->stage = (enum build_stage)(stage + 1);
        }
    }
    build->failed = !going;
    endgames_close(tables);
    return NULL;
}

struct table_build *table_build_start(const struct game *game, int pieces, struct error *error)
{
    struct table_build *build = xcalloc(1, sizeof *build);
    build->game = game;
    build->job = (struct table_job){.pieces = pieces,
                                    .threads = machine_cores(),
                                    .stop = &build->stop,
                                    .report = note_progress,
                                    .context = build};
    if (parallel_start_aside(&build->thread, run_build, build))
        return build;
    free(build);
    error_set(error, "no-thread", "cannot start a thread to build on");
    return NULL;
}

struct build_status table_build_status(const struct table_build *build)
{
    /* Once it has failed the stage stands still, so that is read first. */
    const struct error *error = build->failed ? &build->error : NULL;
    return (struct build_status){build->stage, build->fraction, error};
}

void table_build_free(struct table_build *build)
{
    if (!build)
        return;
    build->stop = true;
    pthread_join(build->thread, NULL);
    free(build);
}

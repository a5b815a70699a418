/* Fitting a network to samples.
 *
 * It minimises cross-entropy with AdamW, counts each position of the full board once, and mirrors
 * positions at random. */
#include "base/file.h"
#include "train/model.h"
#include "train/samples.h"
#include "train/train.h"

#include <math.h>
#include <stdlib.h>

enum {
    LEAST_SAMPLES = 2048,
    MOST_BATCH = 8192,
    POLICY_SHARE = 3, /* the policy learns from one example in this many, which saves time */
    WARM_UP_STEPS = 50,
    HELD_OUT_SHARE = 100, /* one sample in this many is kept from training, to measure on */
    ENDING_SHARE = 3,     /* an ending has at most one in this many of the pieces */
    MOST_EPOCHS = 1000
};

/* A deep network's batch is large, so that every branch has enough. */
static const size_t batch_sizes[NETWORK_KINDS] = {
    [NETWORK_SHALLOW] = 2048, [NETWORK_DEEP] = MOST_BATCH, [NETWORK_DUAL] = 4096};

static const double guide_share = 0.5;

/* Branches that are trained already gain more from growing apart than new ones do. */
static const float trained_own_share = 0.5F;

struct fit {
    const struct game *game;
    struct samples samples; /* the last `held_out` are not learned from */
    size_t held_out;
    struct network *network;
    struct model model;
    struct random random;
    struct example batch[MOST_BATCH];
    int epochs;
    double rate; /* the highest; it falls in a straight line to nothing */
};

/* Shuffles runs of `length` samples. */
static void shuffle(struct sample *items, size_t count, size_t length, struct random *random)
{
    for (size_t left = count / length; left > 1; left--) {
        struct sample *chosen = items + random_next(random) % left * length;
        struct sample *last = items + (left - 1) * length;
        for (size_t i = 0; i < length; i++) {
            const struct sample sample = last[i];
            last[i] = chosen[i];
            chosen[i] = sample;
        }
    }
}

/* Where a square goes in the twin of a position on this board. */
static int mirrored(const struct game *game, const struct position *board, int square)
{
    struct position views[2] = {
        {.pieces = {bit(square)}, .files = board->files, .ranks = board->ranks}};
    game->rules.mirror(&views[0], &views[1]);
    return bits_first(position_occupied(&views[1]));
}

/* Lists the legal moves, if the one between these squares is among them. */
static void teach_move(const struct game *game, const struct position *position, int from, int to,
                       struct example *example)
{
    struct move_list legal;
    game->rules.generate(position, &legal);
    game->evaluation->number_moves(position, &legal, example->moves);
    for (int i = 0; i < legal.count; i++) {
        if (legal.moves[i].from == from && legal.moves[i].to == to) {
            example->best = (uint8_t)i;
            example->move_count = (uint8_t)legal.count;
        }
    }
}

static void make_example(struct fit *fit, const struct sample *sample, bool mirror,
                         struct example *example)
{
    struct position views[2] = {sample_position(fit->game, sample)};
    fit->game->rules.mirror(&views[0], &views[1]);
    const struct position *position = &views[mirror];
    example->chances = sample->chances;
    example->turn = position->turn;
    example->move_count = 0;
    if (fit->model.shape.kind != NETWORK_DUAL) {
        fit->game->evaluation->features(position, example->features);
        example->branch = (uint8_t)network_part(fit->model.shape, example->features).branch;
        return;
    }
    fit->game->evaluation->dual_features(position, example->features);
    if (random_below(&fit->random, POLICY_SHARE) == 0)
        teach_move(fit->game, position,
                   mirror ? mirrored(fit->game, position, sample->from) : sample->from,
                   mirror ? mirrored(fit->game, position, sample->to) : sample->to, example);
}

/* Returns the mean squared error. */
static double run_epoch(struct fit *fit, int epoch)
{
    const size_t run = fit->model.shape.kind == NETWORK_DUAL ? MODEL_RUN : 1;
    const size_t count = (fit->samples.count - fit->held_out) / run * run;
    const size_t most = batch_sizes[fit->model.shape.kind];
    double error = 0;
    shuffle(fit->samples.items, count, run, &fit->random);
    for (size_t done = 0; done < count; done += most) {
        const size_t size = count - done < most ? count - done : most;
        bool mirror = false;
        for (size_t i = 0; i < size; i++) {
            mirror = i % run == 0 ? random_below(&fit->random, 2) == 0 : mirror;
            make_example(fit, &fit->samples.items[done + i], mirror, &fit->batch[i]);
        }
        error += model_learn(&fit->model, fit->batch, size);
        const double left = 1 - (epoch + (double)(done + size) / (double)count) / fit->epochs;
        const double warmth = fmin(1, (fit->model.steps + 1.0) / WARM_UP_STEPS);
        model_step(&fit->model, (float)(fit->rate * left * warmth));
    }
    return error / (double)count;
}

/* The mover's chances by the integer network, as it plays. */
static double guess(const struct fit *fit, struct evaluator *evaluator, const struct sample *sample)
{
    const int scale = 1000;
    const struct position position = sample_position(fit->game, sample);
    const double odds = evaluator_odds(evaluator, &position, 0, scale);
    return 1 / (1 + exp(-odds / scale));
}

/* The mean squared error on the held-out samples. */
static double measure(const struct fit *fit)
{
    struct evaluator evaluator;
    evaluator_begin(&evaluator, fit->network, fit->game);
    double error = 0;
    for (size_t i = fit->samples.count - fit->held_out; i < fit->samples.count; i++) {
        const struct sample *sample = &fit->samples.items[i];
        error += pow(guess(fit, &evaluator, sample) - sample->chances, 2);
    }
    return error / (double)fit->held_out;
}

/* Labels that come from large tables make all won endings alike, and a network that learns them
 * sees no way forward. A guide that had to win such endings by itself knows which are hard, so a
 * sure label takes on a share of its doubt.
 *
 * That share suits labels from tables of up to 6 pieces. It is too little for those of 7, which
 * make the endings weaker. */
static bool grade_endings(struct fit *fit, const char *path, struct error *error)
{
    struct network *guide = network_load(path, error);
    if (guide == NULL || !network_suits(guide, fit->game, error)) {
        network_free(guide);
        return false;
    }
    struct evaluator evaluator;
    evaluator_begin(&evaluator, guide, fit->game);
    const int most_pieces = bits_count(position_occupied(&fit->game->rules.start)) / ENDING_SHARE;
    for (size_t i = 0; i < fit->samples.count; i++) {
        struct sample *sample = &fit->samples.items[i];
        if (bits_count(sample->pieces[SIDE_WHITE] | sample->pieces[SIDE_BLACK]) > most_pieces)
            continue;
        const double sureness = pow(2.0 * sample->chances - 1, 4);
        const double doubt = guess(fit, &evaluator, sample) - sample->chances;
        sample->chances += (float)(guide_share * sureness * doubt);
    }
    network_free(guide);
    return true;
}

/* The other way to spare the endings: their branches stay as they are, and learn from nothing. */
static bool keep_endings(struct fit *fit, const struct options *options, struct error *error)
{
    const struct network_shape shape = fit->model.shape;
    if (shape.kind != NETWORK_DEEP || !options_has(options, "weights"))
        return error_set(error, "usage", "--keep-endings needs --weights of the deep kind.");
    fit->model.frozen = DEEP_STAGE_BRANCHES * (size_t)network_branch_size(shape);
    fit->model.own_share = trained_own_share;
    size_t kept = 0;
    for (size_t i = 0; i < fit->samples.count; i++) {
        struct example example;
        make_example(fit, &fit->samples.items[i], false, &example);
        if (example.branch >= DEEP_STAGE_BRANCHES)
            fit->samples.items[kept++] = fit->samples.items[i];
    }
    fit->samples.count = kept;
    return true;
}

static bool open_model(struct fit *fit, const struct options *options, struct error *error)
{
    const char *from = options_text(options, "weights");
    struct network_shape shape = {DUAL_BLOCK,
                                  options_has(options, "deep") ? NETWORK_DEEP : NETWORK_SHALLOW};
    if (options_has(options, "dual") ||
        (shape.kind == NETWORK_SHALLOW && game_needs_policy(fit->game)))
        shape.kind = NETWORK_DUAL;
    if (!options_int(options, "hidden", NETWORK_BLOCK, NETWORK_MAX_HIDDEN, &shape.hidden, error))
        return false;
    fit->network = from != NULL ? network_load(from, error) : network_new(shape, error);
    if (fit->network == NULL || !network_suits(fit->network, fit->game, error) ||
        !model_open(&fit->model, fit->game, fit->network, error))
        return false;
    if (from == NULL)
        model_scramble(&fit->model, &fit->random);
    return true;
}

/* The samples decide whether the network is for the small boards. */
static bool choose_boards(struct fit *fit, struct error *error)
{
    size_t small = 0;
    for (size_t i = 0; i < fit->samples.count; i++)
        small += fit->samples.items[i].missing_files + fit->samples.items[i].missing_ranks > 0;
    fit->network->small = small > 0;
    return small == 0 || small == fit->samples.count ||
           error_set(error, "bad-samples",
                     "A network is for the full board or the small ones, not both.");
}

static bool prepare(struct fit *fit, const struct options *options, struct error *error)
{
    if (!options_int(options, "epochs", 1, MOST_EPOCHS, &fit->epochs, error) ||
        !options_real(options, "rate", &fit->rate, error) || !open_model(fit, options, error))
        return false;
    for (int i = 0; i < options->operand_count; i++)
        if (!samples_load(&fit->samples, fit->game, options->operands[i], error))
            return false;
    /* Only a dual network, with its further features, can judge an exchange that is under way. */
    if (fit->model.shape.kind != NETWORK_DUAL)
        samples_drop_captures(&fit->samples);
    const char *guide = options_text(options, "guide");
    /* A small board's openings are few enough to be worth learning by heart. */
    if (!choose_boards(fit, error) ||
        (options_has(options, "keep-endings") && !keep_endings(fit, options, error)) ||
        (!fit->network->small && !samples_merge(&fit->samples, fit->game, error)) ||
        (guide != NULL && !grade_endings(fit, guide, error)))
        return false;
    if (fit->samples.count < LEAST_SAMPLES)
        return error_set(error, "usage", "Name files that hold at least %d positions.",
                         LEAST_SAMPLES);
    fit->held_out = fit->samples.count / HELD_OUT_SHARE;
    return true;
}

static bool train(struct fit *fit, const char *path, struct error *error)
{
    struct new_file file;
    if (!file_begin(&file, path, error))
        return false;
    (void)printf("%zu samples; held-out error %.6f\n", fit->samples.count, measure(fit));
    for (int epoch = 0; epoch < fit->epochs; epoch++) {
        const double learned = run_epoch(fit, epoch);
        model_export(&fit->model, fit->network);
        (void)printf("epoch %d: error %.6f, held out %.6f\n", epoch + 1, learned, measure(fit));
        (void)fflush(stdout);
    }
    network_write(fit->network, file.stream);
    return file_commit(&file, error);
}

static bool run(const struct train_task *task, struct error *error)
{
    const char *path = options_text(&task->options, "output");
    if (path == NULL)
        return error_set(error, "usage", "Name a file for the weights with --output.");
    for (int i = 0; i < task->options.operand_count; i++)
        if (file_same(path, task->options.operands[i]))
            return error_set(error, "usage", "%s holds samples. Name another file for the weights.",
                             path);
    struct fit fit = {.game = task->game, .random = {task->seed}, .epochs = 4, .rate = 0.004};
    const bool trained = prepare(&fit, &task->options, error) && train(&fit, path, error);
    model_close(&fit.model);
    network_free(fit.network);
    free(fit.samples.items);
    return trained;
}

const struct task_command fit_command = {
    .name = "fit",
    .operands = "FILE...",
    .summary = "Fits a network to the samples in the files, on one thread",
    .options =
        (const struct option_spec[]){
            {.name = "output", .letter = 'o', .value = "FILE", .help = "write the weights here"},
            {.name = "weights", .value = "FILE", .help = "go on from these, not from nothing"},
            {.name = "hidden", .value = "N", .help = "neurons in a new network (128)"},
            {.name = "deep", .help = "make a new network of the deep kind"},
            {.name = "dual",
             .help = "make a new network of the dual kind, with a policy (as Breakthrough's are)"},
            {.name = "guide", .value = "FILE", .help = "grade won endings by these weights"},
            {.name = "keep-endings",
             .help = "leave a deep network as it is where a side has up to 3 pieces"},
            {.name = "epochs", .value = "N", .help = "passes over the samples (4)"},
            {.name = "rate", .value = "X", .help = "the highest learning rate (0.004)"},
            {0},
        },
    .run = run,
};

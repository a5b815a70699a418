#include "common.h"

#include "engine/network.h"

static struct network *random_network(struct network_shape shape, struct random *random)
{
    struct error error;
    struct network *network = network_new(shape, &error);
    for (size_t i = 0; i < network_value_count(shape); i++)
        network->values[i] = (int16_t)((int)random_below(random, 255) - 127);
    for (size_t i = 0; i < network_byte_count(shape); i++)
        network->bytes[i] = (int8_t)((int)random_below(random, 255) - 127);
    return network;
}

static double clipped_square(double value)
{
    return value < 0 ? 0 : value > 1 ? 1 : value * value;
}

/* The neurons times one row of weights, by the definition in network.h. */
static double plain_sum(const struct network *network, const uint64_t *features, int row)
{
    const int hidden = network->shape.hidden;
    const struct network_part part = network_part(network->shape, features);
    const int16_t *inputs = network->values + part.inputs;
    double total = 0;
    for (int neuron = 0; neuron < hidden; neuron++) {
        double sum = inputs[NETWORK_INPUTS * hidden + neuron];
        for (int input = 0; input < NETWORK_INPUTS; input++)
            if (bits_has(features[input / 64], input % 64))
                sum += inputs[input * hidden + neuron];
        total += clipped_square(sum / NETWORK_HIDDEN_ONE) *
                 network->values[part.outputs + row * hidden + neuron];
    }
    return total;
}

static double plain_odds(const struct network *network, const uint64_t *features)
{
    const int16_t *tail = network->values + network_part(network->shape, features).tail;
    if (network->shape.kind == NETWORK_SHALLOW)
        return (plain_sum(network, features, 0) + *tail) / SHALLOW_ONE;
    const double weight_one = 1 << DEEP_WEIGHT_SHIFT;
    const double sum_one = 1 << DEEP_SUM_SHIFT;
    const double square_one = 255.0 * 255 / (1 << DEEP_SQUARE_SHIFT);
    double odds = tail[DEEP_OUTPUT_BIAS] / sum_one;
    for (int i = 0; i < DEEP_SUMS; i++) {
        const double weighted = plain_sum(network, features, i) * square_one / weight_one;
        const double sum = (weighted + tail[DEEP_SUM_BIASES + i]) / sum_one;
        odds += sum * tail[DEEP_PLAIN_WEIGHTS + i] / weight_one +
                clipped_square(sum) * tail[DEEP_SQUARE_WEIGHTS + i] / weight_one;
    }
    return odds;
}

TEST_EACH(every_kernel_follows_the_definition_through_a_game, 2 * 2 * 5)
{
    const struct game *game = games_at(row % 2);
    struct random random = {(uint64_t)row};
    const struct network_shape shape = {NETWORK_BLOCK * (1 + row / 4),
                                        (enum network_kind)(row / 2 % 2)};
    struct network *network = random_network(shape, &random);
    struct network portable = *network;
    portable.kernel = VECTORS_NONE;
    for (int kernel = (int)network->kernel; kernel >= VECTORS_NONE; kernel--) {
        network->kernel = (enum vectors)kernel;
        struct evaluator first;
        struct evaluator second;
        evaluator_begin(&first, network, game);
        evaluator_begin(&second, &portable, game);
        for (struct position position = game->rules.start; wander(game, &position, &random);) {
            uint64_t features[FEATURE_WORDS];
            game->evaluation->features(&position, features);
            const int score = evaluator_odds(&first, &position, 0, 1000);
            ck_assert_int_eq(score, evaluator_odds(&second, &position, 0, 1000));
            ck_assert_double_eq_tol(score, 1000 * plain_odds(network, features), 2);
        }
    }
    network_free(network);
}

/* A dual network's neurons, by the definition in network.h. */
static void plain_dual_neurons(const struct network *network, const struct game *game,
                               const struct position *position, int *neurons)
{
    const int hidden = network->shape.hidden;
    uint64_t words[DUAL_WORDS];
    game->evaluation->dual_features(position, words);
    for (int neuron = 0; neuron < hidden; neuron++) {
        const int side = position->turn ^ (neuron >= hidden / 2);
        const int own = neuron % (hidden / 2);
        int product = 1;
        for (int half = 0; half < 2; half++) {
            const int column =
                own / NETWORK_BLOCK * DUAL_BLOCK + half * NETWORK_BLOCK + own % NETWORK_BLOCK;
            int sum = network->values[DUAL_INPUTS * hidden + column];
            for (int input = 0; input < DUAL_INPUTS; input++)
                if (bits_has(words[input / 64 ^ side],
                             input % 64 ^ side * game->evaluation->black_view))
                    sum += network->values[input * hidden + column];
            product *= sum < 0 ? 0 : sum > 255 ? 255 : sum;
        }
        neurons[neuron] = (product + 256) / 512;
    }
}

/* The neurons times one row of the network's bytes. */
static int plain_dual_sum(const struct network *network, const int *neurons, int row)
{
    const int hidden = network->shape.hidden;
    int total = 0;
    for (int neuron = 0; neuron < hidden; neuron++)
        total += neurons[neuron] * network->bytes[row * hidden + neuron];
    return total;
}

static double plain_dual_odds(const struct network *network, const int *neurons)
{
    const int16_t *tail = network->values + (DUAL_INPUTS + 1L) * network->shape.hidden;
    double odds = tail[DEEP_OUTPUT_BIAS] / 4096.0;
    for (int i = 0; i < DEEP_SUMS; i++) {
        const double sum =
            (plain_dual_sum(network, neurons, i) / 4.0 + tail[DEEP_SUM_BIASES + i]) / 4096;
        odds += (sum * tail[DEEP_PLAIN_WEIGHTS + i] +
                 clipped_square(sum) * tail[DEEP_SQUARE_WEIGHTS + i]) /
                1024;
    }
    return odds;
}

TEST_EACH(every_kernel_of_a_dual_network_follows_the_definition_at_any_ply, GAME_COUNT * 2)
{
    const struct game *game = games_at(row % 2);
    struct random random = {(uint64_t)row};
    const struct network_shape shape = {DUAL_BLOCK * (1 + row / 2), NETWORK_DUAL};
    struct network *network = random_network(shape, &random);
    for (int kernel = (int)network->kernel; kernel >= VECTORS_NONE; kernel--) {
        network->kernel = (enum vectors)kernel;
        struct evaluator evaluator;
        evaluator_begin(&evaluator, network, game);
        struct position position = game->rules.start;
        for (int ply = 0; ply < 50 && wander(game, &position, &random); ply++) {
            int neurons[2 * DUAL_BLOCK];
            plain_dual_neurons(network, game, &position, neurons);
            const int odds =
                evaluator_odds(&evaluator, &position, (int)random_below(&random, 3), 1000);
            ck_assert_double_eq_tol(odds, 1000 * plain_dual_odds(network, neurons), 2);
            struct move_list list;
            game->rules.generate(&position, &list);
            int32_t logits[MAX_MOVES];
            uint8_t numbers[MAX_MOVES];
            evaluator_policy(&evaluator, &position, ply, &list, logits);
            game->evaluation->number_moves(&position, &list, numbers);
            for (int i = ply % 7; i < list.count; i += 7)
                ck_assert_double_eq_tol(
                    logits[i],
                    plain_dual_sum(network, neurons, DEEP_SUMS + numbers[i]) / 16.0 +
                        network->values[network_policy_biases(shape) + numbers[i]],
                    1);
        }
    }
    network_free(network);
}

static uint64_t as_black_sees(const struct game *game, uint64_t squares)
{
    uint64_t seen = 0;
    while (squares != 0)
        seen |= bit(bits_pop(&squares) ^ game->evaluation->black_view);
    return seen;
}

static int sum_of_move_numbers(const struct game *game, const struct position *position)
{
    struct move_list list;
    game->rules.generate(position, &list);
    uint8_t numbers[MAX_MOVES];
    game->evaluation->number_moves(position, &list, numbers);
    int sum = 0;
    for (int i = 0; i < list.count; i++) {
        ck_assert_int_lt(numbers[i], POLICY_MOVES);
        ck_assert(list.moves[i].jumps > 1 || memchr(numbers, numbers[i], (size_t)i) == NULL);
        sum += numbers[i];
    }
    return sum;
}

TEST_EACH(a_dual_network_sees_both_colours_alike, GAME_COUNT)
{
    const struct game *game = games_at(row);
    struct random random = {3};
    for (struct position position = game->rules.start; wander(game, &position, &random);) {
        struct position swapped = position;
        swapped.turn = !position.turn;
        swapped.kings = as_black_sees(game, position.kings);
        for (int side = 0; side < SIDES; side++)
            swapped.pieces[side] = as_black_sees(game, position.pieces[!side]);
        uint64_t words[2][DUAL_WORDS];
        game->evaluation->dual_features(&position, words[0]);
        game->evaluation->dual_features(&swapped, words[1]);
        for (int word = 0; word < DUAL_WORDS; word++)
            ck_assert_uint_eq(words[0][word], as_black_sees(game, words[1][word ^ 1]));
        ck_assert_int_eq(sum_of_move_numbers(game, &position), sum_of_move_numbers(game, &swapped));
    }
}

static uint64_t upside_down(const struct position *position, uint64_t squares)
{
    return __builtin_bswap64(squares) >> (BOARD_WIDTH - position->ranks) * BOARD_WIDTH;
}

TEST(the_network_sees_both_colours_alike_on_every_board_and_knows_its_size)
{
    const struct game *game = games_find("breakthrough");
    struct random random = {4};
    struct key_index sizes = {0};
    struct error error;
    for (int size = 0; size < BOARD_SQUARES; size++) {
        struct position position;
        if (!game->rules.start_sized(square_file(size) + 1, square_rank(size) + 1, &position,
                                     &error))
            continue;
        uint64_t words[2][DUAL_WORDS];
        const struct position empty = {.files = position.files, .ranks = position.ranks};
        game->evaluation->dual_features(&empty, words[0]);
        const uint64_t key = bits_mix(bits_mix(words[0][2]) + words[0][4]) + 1;
        ck_assert_int_eq(key_index_find(&sizes, key), NO_PLACE);
        key_index_add(&sizes, key, size);
        while (wander(game, &position, &random)) {
            struct position swapped = position_passed(&position);
            for (int side = 0; side < SIDES; side++)
                swapped.pieces[side] = upside_down(&position, position.pieces[!side]);
            game->evaluation->dual_features(&position, words[0]);
            game->evaluation->dual_features(&swapped, words[1]);
            for (int word = 0; word < DUAL_WORDS; word++)
                ck_assert_uint_eq(words[0][word], as_black_sees(game, words[1][word ^ 1]));
            ck_assert_int_eq(sum_of_move_numbers(game, &position),
                             sum_of_move_numbers(game, &swapped));
        }
    }
    ck_assert_uint_eq(sizes.count, 35);
    key_index_free(&sizes);
}

TEST_EACH(a_lent_network_plays_only_on_the_boards_that_it_is_for, 4)
{
    static struct search_result result;
    const bool small = row % 2;
    struct error error;
    struct line line = line_of(small ? "pppppp/pppppp/6/6/PPPPPP/PPPPPP w" : "breakthrough", "");
    struct engine *engine = engine_new(line.game, 1, &error);
    struct network *network =
        random_network((struct network_shape){DUAL_BLOCK, NETWORK_DUAL}, &(struct random){1});
    network->small = row / 2;
    const struct search_request request = {.level = LEVEL_EXPERT, .depth = 4};
    engine_use_network(engine, network);
    engine_search(engine, &line, &request, &result);
    ck_assert_int_eq(result.nodes != search(&line, request)->nodes, network->small == small);
    engine_free(engine);
    network_free(network);
    line_free(&line);
}

TEST(every_branch_of_a_deep_network_has_its_own_pieces_and_weights)
{
    const struct network_shape shape = {NETWORK_BLOCK, NETWORK_DEEP};
    uint64_t used = 0;
    for (int own = 0; own < 64; own++) {
        for (int other = 0; other < 64; other++) {
            const struct network_part part =
                network_part(shape, (uint64_t[]){bit(own) - 1, bit(other) - 1});
            ck_assert_int_eq(part.branch % 3, own < other ? 0 : own == other ? 1 : 2);
            ck_assert_int_eq(part.tail + DEEP_TAIL,
                             (part.branch + 1L) * network_branch_size(shape));
            used |= bit(part.branch);
        }
    }
    ck_assert_uint_eq(used, bit(DEEP_BRANCHES) - 1);
}

TEST_EACH(weights_survive_a_file_and_a_cut_one_is_refused, NETWORK_KINDS)
{
    struct error error;
    struct random random = {1};
    struct network *network =
        random_network((struct network_shape){DUAL_BLOCK, (enum network_kind)row}, &random);
    FILE *stream = fopen("whole", "wb");
    network_write(network, stream);
    ck_assert_int_eq(fclose(stream), 0);
    struct network *loaded = network_load("whole", &error);
    ck_assert_ptr_nonnull(loaded);
    ck_assert_int_eq(loaded->shape.kind, row);
    ck_assert_mem_eq(loaded->values, network->values, network_value_count(network->shape) * 2);
    ck_assert(memcmp(loaded->bytes, network->bytes, network_byte_count(network->shape)) == 0);
    network_free(loaded);
    network_free(network);

    assert_status(shell("head -c 1000 whole > cut"), 0);
    ck_assert_ptr_null(network_load("cut", &error));
    ck_assert_str_eq(error.code, "bad-weights");
    ck_assert_ptr_null(network_load("missing", &error));
    assert_contains(error.message, "missing");
    ck_assert_ptr_null(network_new((struct network_shape){100, (enum network_kind)row}, &error));
}

TEST_EACH(only_breakthrough_refuses_a_network_with_no_policy, NETWORK_KINDS)
{
    struct error error;
    struct network *network =
        network_new((struct network_shape){DUAL_BLOCK, (enum network_kind)row}, &error);
    ck_assert(network_suits(network, games_find("checkers"), &error));
    ck_assert_int_eq(network_suits(network, games_find("breakthrough"), &error),
                     row == NETWORK_DUAL);
    if (row != NETWORK_DUAL)
        ck_assert_str_eq(error.message,
                         "These weights have no policy, and Breakthrough needs one.");
    network_free(network);
}

TEST_EACH(an_engine_keeps_nothing_from_the_network_it_had_before, GAME_COUNT)
{
    static struct search_result borrowed;
    static struct search_result result;
    struct line line = line_of(games_at(row)->name, "");
    struct error error;
    struct engine *engine = engine_new(line.game, 1, &error);
    struct network *network =
        random_network((struct network_shape){DUAL_BLOCK, NETWORK_DUAL}, &(struct random){1});
    const struct search_request request = {.level = LEVEL_EXPERT, .depth = 6};
    engine_use_network(engine, network);
    engine_search(engine, &line, &request, &borrowed);
    engine_use_network(engine, NULL);
    engine_search(engine, &line, &request, &result);

    const struct search_result *fresh = search(&line, request);
    ck_assert_uint_ne(borrowed.nodes, fresh->nodes);
    ck_assert_uint_eq(result.nodes, fresh->nodes);
    ck_assert_int_eq(result.lines[0].score, fresh->lines[0].score);
    engine_free(engine);
    network_free(network);
    line_free(&line);
}

/* With no tables, the network alone has to bring about the exchanges. */
TEST_EACH(the_built_in_network_finds_the_way_in_a_won_ending, 3)
{
    static const char *const endings[] = {"W:WK22,K23,K24:BK31,K32", "W:WK29,K30,K31:BK1,K5",
                                          "W:WK21,K29,K30,K31:BK1,K5,K28"};
    struct line line = line_of(endings[row], "");
    const struct search_request request = {.level = LEVEL_EXPERT, .nodes = 30000};
    struct search_line best = search(&line, request)->lines[0];
    while (score_win_in(best.score) == 0) {
        line_play(&line, best.moves[0]);
        ck_assert_int_eq(line_ending(&line), ENDING_NONE);
        best = search(&line, request)->lines[0];
    }
    ck_assert_int_eq(best.score > 0, line_position(&line)->turn == SIDE_WHITE);
    line_free(&line);
}

TEST_EACH(the_built_in_network_values_pieces, GAME_COUNT)
{
    static const char *const ahead[] = {"p2ppp1p/pp1p1ppp/8/8/8/8/PPPPPPPP/PPPPPPPP w",
                                        "B:W21-23,25-28,30-32:B1-12"};
    struct line line = line_of(ahead[row], "");
    const struct search_request request = {.level = LEVEL_EXPERT, .depth = 2};
    ck_assert_double_gt(score_chances(line.game, search(&line, request)->lines[0].score), 0.7);
    line_free(&line);
}

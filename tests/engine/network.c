#include "common.h"

#include "backrank/network.h"

static struct network *random_network(int hidden, struct random *random)
{
    struct error error;
    struct network *network = network_new(hidden, &error);
    for (int16_t *value = network->inputs; value < network->output_biases + NETWORK_BUCKETS;
         value++)
        *value = (int16_t)((int)random_below(random, 255) - 127);
    return network;
}

/* The definition in network.h, neuron by neuron. */
static int plain_score(const struct network *network, const uint64_t *features, int scale)
{
    const int bucket = network_bucket(features);
    double odds = network->output_biases[bucket];
    for (int neuron = 0; neuron < network->hidden; neuron++) {
        double sum = network->biases[neuron];
        for (int input = 0; input < NETWORK_INPUTS; input++)
            if (bits_has(features[input / 64], input % 64))
                sum += network->inputs[input * network->hidden + neuron];
        sum = sum < 0 ? 0 : sum > NETWORK_HIDDEN_ONE ? 1 : sum / NETWORK_HIDDEN_ONE;
        odds += sum * sum * network->outputs[bucket * network->hidden + neuron];
    }
    return (int)(odds * scale / NETWORK_OUTPUT_ONE);
}

TEST_EACH(both_kernels_follow_the_definition_through_a_game, 2 * 4)
{
    const struct game *game = games_at(row % 2);
    struct random random = {(uint64_t)row};
    struct network *network = random_network(NETWORK_BLOCK * (1 + row / 2), &random);
    struct network portable = *network;
    portable.vectors = false;
    struct accumulator first;
    struct accumulator second;
    accumulator_reset(&first, network);
    accumulator_reset(&second, &portable);
    for (struct position position = game->rules.start; wander(game, &position, &random);) {
        uint64_t features[FEATURE_WORDS];
        game->evaluation->features(&position, features);
        const int score = network_evaluate(network, &first, features, 100);
        ck_assert_int_eq(score, network_evaluate(&portable, &second, features, 100));
        ck_assert_int_eq(score, plain_score(network, features, 100));
    }
    network_free(network);
}

TEST(weights_survive_a_file_and_a_cut_one_is_refused)
{
    struct error error;
    struct random random = {1};
    struct network *network = random_network(NETWORK_BLOCK, &random);
    FILE *stream = fopen("whole", "wb");
    network_write(network, stream);
    ck_assert_int_eq(fclose(stream), 0);
    struct network *loaded = network_load("whole", &error);
    ck_assert_ptr_nonnull(loaded);
    ck_assert_mem_eq(loaded->inputs, network->inputs,
                     (size_t)(network->output_biases + NETWORK_BUCKETS - network->inputs) * 2);
    network_free(loaded);
    network_free(network);

    assert_status(shell("head -c 1000 whole > cut"), 0);
    ck_assert_ptr_null(network_load("cut", &error));
    ck_assert_str_eq(error.code, "bad-weights");
    ck_assert_ptr_null(network_load("missing", &error));
    assert_contains(error.message, "missing");
    ck_assert_ptr_null(network_new(100, &error));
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

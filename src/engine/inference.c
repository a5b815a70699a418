/* Running a network. Both kernels wrap round in the same way, so they agree on any weights. */
#include "backrank/network.h"

#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

/* The rows of weights that turn an accumulator's sums into those of another position. */
struct changes {
    int added_count;
    int removed_count;
    const int16_t *added[NETWORK_INPUTS];
    const int16_t *removed[NETWORK_INPUTS];
};

void accumulator_reset(struct accumulator *accumulator, const struct network *network)
{
    memcpy(accumulator->sums, network->biases, (size_t)network->hidden * sizeof(int16_t));
    memset(accumulator->features, 0, sizeof accumulator->features);
}

static inline int list_rows(const struct network *network, uint64_t low, uint64_t high,
                            const int16_t **rows)
{
    const ptrdiff_t hidden = network->hidden;
    int count = 0;
    while (low != 0)
        rows[count++] = network->inputs + bits_pop(&low) * hidden;
    while (high != 0)
        rows[count++] = network->inputs + (64 + bits_pop(&high)) * hidden;
    return count;
}

/* The inner loops have a fixed length and no aliases, so that compilers vectorise them. */
static int32_t run_portable(const struct changes *changes, int16_t *sums, const int16_t *outputs,
                            int hidden)
{
    uint32_t total = 0;
    for (int start = 0; start < hidden; start += NETWORK_BLOCK) {
        int16_t block[NETWORK_BLOCK];
        memcpy(block, sums + start, sizeof block);
        for (int row = 0; row < changes->added_count; row++) {
            const int16_t *weights = changes->added[row] + start;
#pragma GCC unroll 8
            for (int i = 0; i < NETWORK_BLOCK; i++)
                block[i] = (int16_t)(block[i] + weights[i]);
        }
        for (int row = 0; row < changes->removed_count; row++) {
            const int16_t *weights = changes->removed[row] + start;
#pragma GCC unroll 8
            for (int i = 0; i < NETWORK_BLOCK; i++)
                block[i] = (int16_t)(block[i] - weights[i]);
        }
        memcpy(sums + start, block, sizeof block);
        const int16_t *weights = outputs + start;
        for (int i = 0; i < NETWORK_BLOCK; i++) {
            const int16_t positive = (int16_t)(block[i] < 0 ? 0 : block[i]);
            const int16_t clipped =
                (int16_t)(positive > NETWORK_HIDDEN_ONE ? NETWORK_HIDDEN_ONE : positive);
            total += (uint32_t)((int16_t)(clipped * weights[i]) * clipped);
        }
    }
    return (int32_t)total;
}

#ifdef __x86_64__
enum {
    LANES = 16
};

/* Runs the `width` registers' worth of neurons that begin at `start`. */
__attribute__((target("avx2"), always_inline)) static inline __m256i
run_registers(const struct changes *changes, int16_t *sums, const int16_t *outputs, int start,
              const int width)
{
    __m256i block[2 * NETWORK_BLOCK / LANES];
    __m256i *stored = (__m256i *)(sums + start);
#pragma GCC unroll 8
    for (int i = 0; i < width; i++)
        block[i] = stored[i];
    for (int row = 0; row < changes->added_count; row++) {
        const __m256i *weights = (const __m256i *)(changes->added[row] + start);
#pragma GCC unroll 8
        for (int i = 0; i < width; i++)
            block[i] = _mm256_add_epi16(block[i], weights[i]);
    }
    for (int row = 0; row < changes->removed_count; row++) {
        const __m256i *weights = (const __m256i *)(changes->removed[row] + start);
#pragma GCC unroll 8
        for (int i = 0; i < width; i++)
            block[i] = _mm256_sub_epi16(block[i], weights[i]);
    }
    const __m256i *weights = (const __m256i *)(outputs + start);
    __m256i total = _mm256_setzero_si256();
#pragma GCC unroll 8
    for (int i = 0; i < width; i++) {
        stored[i] = block[i];
        const __m256i clipped = _mm256_min_epi16(_mm256_max_epi16(block[i], _mm256_setzero_si256()),
                                                 _mm256_set1_epi16(NETWORK_HIDDEN_ONE));
        const __m256i weighted = _mm256_mullo_epi16(clipped, weights[i]);
        total = _mm256_add_epi32(total, _mm256_madd_epi16(weighted, clipped));
    }
    return total;
}

__attribute__((target("avx2"))) static int32_t
run_vectors(const struct changes *changes, int16_t *sums, const int16_t *outputs, int hidden)
{
    __m256i total = _mm256_setzero_si256();
    int start = 0;
    for (; start + 2 * NETWORK_BLOCK <= hidden; start += 2 * NETWORK_BLOCK)
        total = _mm256_add_epi32(
            total, run_registers(changes, sums, outputs, start, 2 * NETWORK_BLOCK / LANES));
    if (start < hidden)
        total = _mm256_add_epi32(
            total, run_registers(changes, sums, outputs, start, NETWORK_BLOCK / LANES));
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
    half = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
    return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 1)));
}
#else
#define run_vectors run_portable
#endif

int network_evaluate(const struct network *network, struct accumulator *accumulator,
                     const uint64_t features[FEATURE_WORDS], int scale)
{
    const uint64_t *old = accumulator->features;
    struct changes changes;
    changes.added_count =
        list_rows(network, features[0] & ~old[0], features[1] & ~old[1], changes.added);
    changes.removed_count =
        list_rows(network, old[0] & ~features[0], old[1] & ~features[1], changes.removed);
    accumulator->features[0] = features[0];
    accumulator->features[1] = features[1];

    const int bucket = network_bucket(features);
    const int16_t *outputs = network->outputs + (ptrdiff_t)bucket * network->hidden;
    const int64_t total = network->vectors
                              ? run_vectors(&changes, accumulator->sums, outputs, network->hidden)
                              : run_portable(&changes, accumulator->sums, outputs, network->hidden);
    const int64_t square = (int64_t)NETWORK_HIDDEN_ONE * NETWORK_HIDDEN_ONE;
    return (int)((total + network->output_biases[bucket] * square) * scale /
                 (square * NETWORK_OUTPUT_ONE));
}

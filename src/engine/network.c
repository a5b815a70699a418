/* Networks in memory and as files, and their evaluators. A file is "BRNN"; as bytes, the kind from
 * 1 and whether it is for small boards; the hidden size; then the values and the bytes. The size
 * and the values take 16 bits, the low byte first. */
#include "engine/network.h"

#include "base/memory.h"
#include "engine/kernels/kernel.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    HEADER_SIZE = 8
};

static const char magic[] = "BRNN";

static size_t file_size(struct network_shape shape)
{
    return HEADER_SIZE + network_value_count(shape) * sizeof(int16_t) + network_byte_count(shape);
}

struct network *network_new(struct network_shape shape, struct error *error)
{
    const int hidden = shape.hidden;
    const int block = shape.kind == NETWORK_DUAL ? DUAL_BLOCK : NETWORK_BLOCK;
    if (hidden < block || hidden > NETWORK_MAX_HIDDEN || hidden % block != 0) {
        error_set(error, "bad-weights", "A network has a multiple of %d neurons up to %d, not %d.",
                  block, NETWORK_MAX_HIDDEN, hidden);
        return NULL;
    }
    int16_t *values = large_alloc(file_size(shape));
    if (values == NULL) {
        error_no_memory(error);
        return NULL;
    }
    struct network *network = xmalloc(sizeof *network);
    *network = (struct network){shape, values, (int8_t *)(values + network_value_count(shape)),
                                machine_vectors(), false};
    return network;
}

static int16_t read_number(const unsigned char *bytes)
{
    return (int16_t)(bytes[0] | bytes[1] << 8);
}

static void write_number(int value, FILE *stream)
{
    (void)putc(value & 0xff, stream);
    (void)putc((int)((unsigned)value >> 8 & 0xff), stream);
}

/* Reads the bytes of a weights file. */
static struct network *network_decode(const unsigned char *bytes, size_t size, struct error *error)
{
    const bool headed = size >= HEADER_SIZE && memcmp(bytes, magic, strlen(magic)) == 0;
    const int kind = headed && bytes[5] <= 1 ? bytes[4] - 1 : -1;
    const struct network_shape shape = {headed ? read_number(bytes + 6) : 0,
                                        (enum network_kind)kind};
    if (kind < 0 || kind >= NETWORK_KINDS || size != file_size(shape)) {
        error_set(error, "bad-weights", "This is not a whole weights file.");
        return NULL;
    }
    struct network *network = network_new(shape, error);
    if (network == NULL)
        return NULL;
    network->small = bytes[5] != 0;
    const size_t count = network_value_count(shape);
    for (size_t i = 0; i < count; i++)
        network->values[i] = read_number(bytes + HEADER_SIZE + 2 * i);
    memcpy(network->bytes, bytes + HEADER_SIZE + 2 * count, network_byte_count(shape));
    return network;
}

static struct network *decode_embedded(struct embedded_file file, struct error *error)
{
    return network_decode(file.start, (uintptr_t)file.end - (uintptr_t)file.start, error);
}

struct network *network_built_in(const struct game *game, struct error *error)
{
    const struct game_evaluation *evaluation = game->evaluation;
    return decode_embedded((struct embedded_file){evaluation->weights, evaluation->weights_end},
                           error);
}

const struct network *networks_for(struct built_in_networks *networks, const struct game *game,
                                   const struct position *position)
{
    const bool small = position_is_small(position);
    struct network **network = small ? &networks->small : &networks->full;
    struct error error;
    if (*network == NULL)
        *network = small ? decode_embedded(game->evaluation->small_weights, &error)
                         : network_built_in(game, &error);
    if (*network == NULL)
        out_of_memory();
    assert((*network)->small == small);
    return *network;
}

void networks_free(struct built_in_networks *networks)
{
    network_free(networks->full);
    network_free(networks->small);
}

struct network *network_load(const char *path, struct error *error)
{
    FILE *stream = fopen(path, "rb");
    if (stream == NULL) {
        error_set(error, "cannot-open", "Cannot open %s: %s.", path, strerror(errno));
        return NULL;
    }
    const size_t room = file_size((struct network_shape){NETWORK_MAX_HIDDEN, NETWORK_DEEP}) + 1;
    unsigned char *bytes = malloc(room);
    struct network *network = NULL;
    if (bytes == NULL)
        error_no_memory(error);
    else
        network = network_decode(bytes, fread(bytes, 1, room, stream), error);
    free(bytes);
    (void)fclose(stream);
    return network;
}

bool network_suits(const struct network *network, const struct game *game, struct error *error)
{
    return network_has_policy(network) || !game_needs_policy(game) ||
           error_set(error, "bad-weights", "These weights have no policy, and %s needs one.",
                     game->title);
}

void network_write(const struct network *network, FILE *stream)
{
    (void)fputs(magic, stream);
    (void)putc((int)network->shape.kind + 1, stream);
    (void)putc(network->small, stream);
    write_number(network->shape.hidden, stream);
    for (size_t i = 0; i < network_value_count(network->shape); i++)
        write_number(network->values[i], stream);
    (void)fwrite(network->bytes, 1, network_byte_count(network->shape), stream);
}

void network_free(struct network *network)
{
    if (network != NULL)
        large_free(network->values);
    free(network);
}

/* ---- Evaluators: the accumulators' start, and the choice of kernel ---- */

static const struct kernel *const kernels[] = {
    [VECTORS_NONE] = &kernel_portable,
#ifdef __x86_64__
    [VECTORS_128] = &kernel_ssse3,
    [VECTORS_AVX2] = &kernel_avx2,
    [VECTORS_AVX512] = &kernel_avx512,
#elif defined(__AARCH64EL__)
    [VECTORS_128] = &kernel_neon,
#endif
};

const char *network_kernel_name(void)
{
    return kernels[machine_vectors()]->name;
}

/* This and the next set the accumulators to the empty board. */
static void single_view_reset(struct evaluator *evaluator)
{
    const struct network *network = evaluator->network;
    const ptrdiff_t hidden = network->shape.hidden;
    for (struct accumulator *view = evaluator->views; view < evaluator->views + SIDES; view++) {
        for (ptrdiff_t branch = 0; branch < network_branches(network->shape); branch++)
            memcpy(view->sums + branch * hidden,
                   network->values + branch * network_branch_size(network->shape) +
                       NETWORK_INPUTS * hidden,
                   (size_t)hidden * sizeof(int16_t));
        memset(view->features, 0, sizeof view->features);
    }
}

static void dual_view_reset(struct evaluator *evaluator)
{
    const ptrdiff_t hidden = evaluator->network->shape.hidden;
    for (int ply = 0; ply < DUAL_PLIES; ply++) {
        struct dual_accumulator *accumulator = &evaluator->plies[ply];
        for (ptrdiff_t side = 0; side < SIDES; side++)
            memcpy(accumulator->sums + side * hidden,
                   evaluator->network->values + DUAL_INPUTS * hidden,
                   (size_t)hidden * sizeof(int16_t));
        memset(accumulator->features, 0, sizeof accumulator->features);
        accumulator->mover = -1;
    }
}

void evaluator_begin(struct evaluator *evaluator, const struct network *network,
                     const struct game *game)
{
    evaluator->network = network;
    evaluator->game = game->evaluation;
    (network->shape.kind == NETWORK_DUAL ? dual_view_reset : single_view_reset)(evaluator);
}

int evaluator_odds(struct evaluator *evaluator, const struct position *position, int ply, int scale)
{
    const struct kernel *kernel = kernels[evaluator->network->kernel];
    return evaluator->network->shape.kind == NETWORK_DUAL
               ? kernel->dual_odds(evaluator, position, ply, scale)
               : kernel->single_odds(evaluator, position, scale);
}

void evaluator_policy(struct evaluator *evaluator, const struct position *position, int ply,
                      const struct move_list *list, int32_t logits[MAX_MOVES])
{
    assert(network_has_policy(evaluator->network));
    kernels[evaluator->network->kernel]->dual_policy(evaluator, position, ply, list, logits);
}

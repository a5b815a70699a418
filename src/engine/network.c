/* Networks in memory and as files. A file is "BRNN", the format and the hidden size, then the
 * values in the order of `struct network`. Each number takes 16 bits, the low byte first. */
#include "backrank/network.h"

#include "backrank/machine.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    FORMAT = 1,
    HEADER_SIZE = 8,
    ALIGNMENT = 64
};

static const char magic[] = "BRNN";

static size_t value_count(int hidden)
{
    return (size_t)(NETWORK_INPUTS + 1 + NETWORK_BUCKETS) * (size_t)hidden + NETWORK_BUCKETS;
}

static size_t file_size(int hidden)
{
    return HEADER_SIZE + value_count(hidden) * sizeof(int16_t);
}

struct network *network_new(int hidden, struct error *error)
{
    if (hidden < NETWORK_BLOCK || hidden > NETWORK_MAX_HIDDEN || hidden % NETWORK_BLOCK != 0) {
        error_set(error, "bad-weights", "A network has a multiple of %d neurons up to %d, not %d.",
                  NETWORK_BLOCK, NETWORK_MAX_HIDDEN, hidden);
        return NULL;
    }
    const size_t size = (value_count(hidden) * sizeof(int16_t) / ALIGNMENT + 1) * ALIGNMENT;
    struct network *network = malloc(sizeof *network);
    int16_t *values = aligned_alloc(ALIGNMENT, size);
    if (network == NULL || values == NULL) {
        free(network);
        free(values);
        error_no_memory(error);
        return NULL;
    }
    memset(values, 0, size);
    network->hidden = hidden;
    network->inputs = values;
    network->biases = network->inputs + (ptrdiff_t)NETWORK_INPUTS * hidden;
    network->outputs = network->biases + hidden;
    network->output_biases = network->outputs + (ptrdiff_t)NETWORK_BUCKETS * hidden;
    network->vectors = machine_has_vectors();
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

struct network *network_decode(const unsigned char *bytes, size_t size, struct error *error)
{
    if (size < HEADER_SIZE || memcmp(bytes, magic, strlen(magic)) != 0 ||
        read_number(bytes + 4) != FORMAT || size != file_size(read_number(bytes + 6))) {
        error_set(error, "bad-weights", "This is not a whole weights file in format %d.", FORMAT);
        return NULL;
    }
    struct network *network = network_new(read_number(bytes + 6), error);
    for (size_t i = 0; network != NULL && i < value_count(network->hidden); i++)
        network->inputs[i] = read_number(bytes + HEADER_SIZE + 2 * i);
    return network;
}

struct network *network_load(const char *path, struct error *error)
{
    FILE *stream = fopen(path, "rb");
    if (stream == NULL) {
        error_set(error, "cannot-open", "Cannot open %s: %s.", path, strerror(errno));
        return NULL;
    }
    const size_t room = file_size(NETWORK_MAX_HIDDEN) + 1;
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

void network_write(const struct network *network, FILE *stream)
{
    (void)fputs(magic, stream);
    write_number(FORMAT, stream);
    write_number(network->hidden, stream);
    for (size_t i = 0; i < value_count(network->hidden); i++)
        write_number(network->inputs[i], stream);
}

void network_free(struct network *network)
{
    if (network != NULL)
        free(network->inputs);
    free(network);
}

/* Text that people and JSON write, and that libyaml would take for syntax or refuse. It is parsed
 * behind stand-ins that have as many characters, so that every place stays the same. */
#ifndef BACKRANK_BASE_YAML_MASK_H
#define BACKRANK_BASE_YAML_MASK_H

#include "base/buffer.h"

/* Fills an empty buffer with the document as it is to be parsed. Returns false, and adds nothing,
 * where that is `text` itself. */
bool yaml_mask(const char *text, struct buffer *masked);

/* Gives a scalar of a masked document its own characters back. */
void yaml_unmask(struct buffer *scalar);

#endif

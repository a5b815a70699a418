/* The YAML files in which Backrank keeps settings and progress. Each changes in one way: under a
 * lock it is read, changed and written, so that two programs lose nothing of each other's. A file
 * that cannot be read is never written. */
#ifndef BACKRANK_BASE_STATE_FILE_H
#define BACKRANK_BASE_STATE_FILE_H

#include "base/file.h"
#include "base/yaml.h"

/* A kind of file, and how its state in memory is read and written. */
struct state_file {
    bool (*find_folder)(char path[FILE_PATH_SIZE], struct error *error);
    const char *name;
    int format; /* the newest */
    /* Progress has a spare file, which takes what is new while the first cannot be read, and is
     * then joined to it. A file with no spare is one that people edit: there only the keys that
     * `write` names are set, and all its other text stays. */
    const char *spare;
    void (*clear)(void *state); /* makes it empty; or NULL */
    /* Adds a document's map to the state. */
    bool (*read)(void *state, const struct yaml_value *map, struct error *error);
    /* Writes the keys that follow `format`. */
    void (*write)(FILE *stream, const void *state);
};

typedef bool state_change(void *state, const void *context, struct error *error);

/* Replaces the state with the file's, if there is a file. On failure the message names the place,
 * and the state has what is in the spare. */
bool state_file_load(const struct state_file *file, void *state, struct error *error);

/* Replaces the state with the file's, has `change` change it unless that is NULL, and writes it.
 * Returns whether it is on the disk; the state is changed either way. Any fault goes to
 * `state_file_warn`, even where the spare made up for it. */
bool state_file_change(const struct state_file *file, void *state, state_change *change,
                       const void *context, struct error *warning);

/* Sets the warning unless it has this message already. So whoever shows a warning and then clears
 * its code shows it once. */
void state_file_warn(struct error *warning, const struct error *fault);

/* For `write`: begins the item at this place of the list under `key`. A long list goes on in
 * further documents, since each has a limit. */
void state_file_begin_item(FILE *stream, const char *key, size_t index);

/* Whether the file has been written yet. */
bool state_file_exists(const struct state_file *file);

/* Reads the first document. The caller frees `*root`, which is NULL where the file is missing or
 * empty, and on failure. */
bool state_file_read(const char *path, struct yaml_value **root, struct error *error);

/* Puts the file's name and the error's line into its message. Returns false. */
bool state_file_blame(const char *path, struct error *error);

/* Writes any path as a YAML text in quotes. One that YAML would not give back byte for byte, since
 * it is not UTF-8 or has a control character, is written as a URI: "file:///tmp/caf%E9.pdn". */
void state_file_write_path(FILE *stream, const char *path);

/* The path that such a text stands for, which the caller frees.  */
char *state_file_read_path(const char *text);

#endif

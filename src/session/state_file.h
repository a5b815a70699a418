/* The small YAML files that Backrank keeps for itself, such as settings and progress. */
#ifndef BACKRANK_SESSION_STATE_FILE_H
#define BACKRANK_SESSION_STATE_FILE_H

#include "backrank/base/file.h"
#include "backrank/base/yaml.h"

struct state_file {
    char folder[FILE_PATH_SIZE];
    char path[FILE_PATH_SIZE];
};

/* Such as `file_state_folder`. */
typedef bool folder_finder(char path[FILE_PATH_SIZE], struct error *error);

/* Works out where the file lies, and makes nothing. */
bool state_file_find(struct state_file *file, folder_finder *find_folder, const char *name,
                     struct error *error);

/* Reads the first document. The caller frees `*root`, which is NULL where the file is missing or
 * empty, and on failure. */
bool state_file_read(const char *path, struct yaml_value **root, struct error *error);

/* Puts the file's name and the error's line into its message. Returns false. */
bool state_file_blame(const char *path, struct error *error);

/* `file_begin`, after making the folder. */
bool state_file_begin(const struct state_file *file, struct file_draft *draft, struct error *error);

/* Writes any path as a YAML text in quotes. One that YAML would not give back byte for byte, since
 * it is not UTF-8 or has a control character, is written as a URI: "file:///tmp/caf%E9.pdn". */
void state_file_write_path(FILE *stream, const char *path);

/* The path that such a text stands for, which the caller frees. NULL when memory runs out. */
char *state_file_read_path(const char *text);

#endif

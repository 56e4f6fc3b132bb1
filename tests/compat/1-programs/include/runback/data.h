/* Finds fixtures: fighters, stages, tactics and the like. */
#ifndef RUNBACK_DATA_H
#define RUNBACK_DATA_H

#include <runback/text.h>

RBK_BEGIN

typedef struct rbk_files {
    const rbk_file *items;
    int32_t count;
} rbk_files;

/* A source of fixtures. It owns all that it hands out, and remembers what was read so that a recording can embed it. */
typedef struct rbk_data rbk_data;

/* The fixtures that are compiled in, overridden by those in `folder` unless that is NULL. */
RBK_API rbk_status rbk_data_open(const char *folder, rbk_data **data, rbk_error *error);

/* A copy of these files and nothing else: it never touches the disk. */
RBK_API rbk_status rbk_data_open_sealed(rbk_files files, rbk_data **data, rbk_error *error);

RBK_API void rbk_data_close(rbk_data *data);

/* A kind of fixture: its folder and its file ending, such as {"fighters", ".fgt"}. */
typedef struct rbk_data_kind {
    const char *folder, *ending;
} rbk_data_kind;

/* `name` is a fixture's name ("ash") or, if it holds a slash or a dot, a file's path. */
RBK_API rbk_status rbk_data_read(rbk_data *data, rbk_data_kind kind, const char *name, rbk_file *file,
                                 rbk_error *error);

/* The names of all fixtures of a kind, sorted. */
RBK_API rbk_status rbk_data_list(rbk_data *data, rbk_data_kind kind, rbk_names *names, rbk_error *error);

/* What has been read so far, named as rbk_data_open_sealed wants it. Lasts until the next read. */
RBK_API rbk_files rbk_data_used(const rbk_data *data);

/* Adds a whole file of at most RBK_MAX_TEXT_BYTES to the buffer. */
RBK_API rbk_status rbk_file_read(const char *path, rbk_buffer *contents, rbk_error *error);

RBK_END
#endif

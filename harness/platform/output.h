/* Writing a file without spoiling what was there. */
#ifndef RUNBACK_PLATFORM_OUTPUT_H
#define RUNBACK_PLATFORM_OUTPUT_H

#include <runback/memory.h>

/* A file being written. No two runs ever share one, and a file that it replaces is intact until it is finished. */
typedef struct rbk_output {
    rbk_buffer *memory; /* takes the bytes in place of a file; or NULL */
    int descriptor;
    int replaced; /* holds a lock on the file that it replaces; or -1 */
    char *path;
    char *draft;     /* where it is written meanwhile, if it replaces a file */
    bool made;       /* there was nothing at the path before */
    bool keep_draft; /* it can't be made again, so even an unfinished draft is kept */
} rbk_output;

rbk_status rbk_output_open(rbk_output *output, const char *path, bool replace, rbk_error *error);
/* Adds to the buffer instead. `name` stands for the path in messages. */
rbk_status rbk_output_open_memory(rbk_output *output, const char *name, rbk_buffer *memory, rbk_error *error);
rbk_status rbk_output_write(rbk_output *output, rbk_bytes bytes, rbk_error *error);
rbk_status rbk_output_finish(rbk_output *output, rbk_error *error);
/* Safe on zeroes. Removes an unfinished draft, unless `keep_draft` is set. */
void rbk_output_close(rbk_output *output);
/* All of the above in one call. If it fails, it leaves nothing behind. */
rbk_status rbk_file_write(const char *path, const rbk_buffer *contents, bool replace, rbk_error *error);

#endif

/* Reads line-based text files as people save them: any line ending, a byte-order mark, UTF-16, tabs, `#` comments. */
#ifndef RUNBACK_TEXT_H
#define RUNBACK_TEXT_H

#include <runback/words.h>

RBK_BEGIN

enum { RBK_MAX_TEXT_BYTES = 64 << 20, RBK_MAX_LINE_BYTES = 4096, RBK_MAX_WORDS = 64, RBK_MAX_NAME_BYTES = 64 };
enum { RBK_MAX_DEFINITION_BYTES = 1 << 20 };

/* A file's contents, with the name by which errors call it. */
typedef struct rbk_file {
    const char *name;
    rbk_bytes bytes;
} rbk_file;

/* One line that holds at least one word. It lasts until the handler returns. */
typedef struct rbk_line {
    int32_t number; /* from 1 */
    int32_t count;
    const char *words[RBK_MAX_WORDS];
} rbk_line;

typedef rbk_status rbk_line_handler(void *user, const rbk_line *line, rbk_error *error);

/* Hands each line to the handler, and puts "FILE:LINE: " before any error. */
RBK_API rbk_status rbk_text_lines(rbk_file file, rbk_line_handler *handler, void *user, rbk_error *error);

/* Refuses a file that defines something, such as a fighter, if it is larger than RBK_MAX_DEFINITION_BYTES. Reading one
 * may take many times its size in memory. */
RBK_API rbk_status rbk_text_check_definition(rbk_file file, rbk_error *error);

/* Adds the file to the buffer as UTF-8 with "\n" line endings. Bytes that aren't UTF-8 are taken as Windows-1252. */
RBK_API rbk_status rbk_text_decode(rbk_file file, rbk_buffer *text, rbk_error *error);

/* Requires from `least` to `most` words after the first. `form` shows how the line is written: "Block SECONDS". */
RBK_API rbk_status rbk_line_expect(const rbk_line *line, int32_t least, int32_t most, const char *form,
                                   rbk_error *error);

/* Reads the word at `index` as a whole number. */
RBK_API rbk_status rbk_line_number(const rbk_line *line, int32_t index, const char *what, int32_t low, int32_t high,
                                   int32_t *value, rbk_error *error);

/* Copies the word at `index` into the arena, if it is short enough for a name. */
RBK_API rbk_status rbk_line_name(const rbk_line *line, int32_t index, rbk_arena *arena, const char **name,
                                 rbk_error *error);

RBK_END
#endif

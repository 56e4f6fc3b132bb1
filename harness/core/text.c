/* Splits a text file into lines and words. */
#include <runback/text.h>

#include <string.h>

rbk_status rbk_text_check_definition(rbk_file file, rbk_error *error) {
    if (file.bytes.size > RBK_MAX_DEFINITION_BYTES)
        return rbk_fail(error, RBK_ERROR_LIMIT,
                        "%s: the file is larger than the limit of %d MiB for its kind; is it the right file?",
                        file.name, RBK_MAX_DEFINITION_BYTES >> 20);
    return RBK_OK;
}

static rbk_status split_words(char *text, rbk_line *line, rbk_error *error) {
    static const char spaces[] = " \t\f\v";
    if (strlen(text) > RBK_MAX_LINE_BYTES)
        return rbk_fail(error, RBK_ERROR_LIMIT, "the line is longer than the limit of %d bytes", RBK_MAX_LINE_BYTES);
    text[strcspn(text, "#")] = '\0';
    line->count = 0;
    for (text += strspn(text, spaces); *text; text += strspn(text, spaces)) {
        if (line->count == RBK_MAX_WORDS)
            return rbk_fail(error, RBK_ERROR_LIMIT, "the line has more than the limit of %d words", RBK_MAX_WORDS);
        line->words[line->count++] = text;
        text += strcspn(text, spaces);
        if (*text)
            *text++ = '\0';
    }
    return RBK_OK;
}

rbk_status rbk_text_lines(rbk_file file, rbk_line_handler *handler, void *user, rbk_error *error) {
    rbk_buffer text = {0};
    rbk_status status = rbk_text_decode(file, &text, error);
    rbk_line line = {0};
    for (char *next = text.data; status == RBK_OK && next;) {
        char *start = next;
        next = strchr(start, '\n');
        if (next)
            *next++ = '\0';
        line.number++;
        status = split_words(start, &line, error);
        if (status == RBK_OK && line.count > 0)
            status = handler(user, &line, error);
        if (status != RBK_OK) {
            error->status = status == RBK_ERROR_USAGE ? RBK_ERROR_FORMAT : status;
            status = rbk_error_at(error, "%s:%d", file.name, line.number);
        }
    }
    rbk_buffer_free(&text);
    return status;
}

rbk_status rbk_line_expect(const rbk_line *line, int32_t least, int32_t most, const char *form, rbk_error *error) {
    if (line->count - 1 < least)
        return rbk_fail(error, RBK_ERROR_FORMAT, "something is missing; write it as: %s", form);
    if (line->count - 1 > most)
        return rbk_fail(error, RBK_ERROR_FORMAT, "'%.80s' is one word too many; write it as: %s", line->words[most + 1],
                        form);
    return RBK_OK;
}

rbk_status rbk_line_number(const rbk_line *line, int32_t index, const char *what, int32_t low, int32_t high,
                           int32_t *value, rbk_error *error) {
    int64_t number = 0;
    RBK_TRY(rbk_word_number(index < line->count ? line->words[index] : "", what, low, high, &number, error));
    *value = (int32_t)number;
    return RBK_OK;
}

rbk_status rbk_line_name(const rbk_line *line, int32_t index, rbk_arena *arena, const char **name, rbk_error *error) {
    size_t size = strlen(line->words[index]);
    if (size > RBK_MAX_NAME_BYTES)
        return rbk_fail(error, RBK_ERROR_LIMIT, "the name '%.20s...' is longer than the limit of %d bytes",
                        line->words[index], RBK_MAX_NAME_BYTES);
    *name = rbk_arena_copy(arena, line->words[index], size);
    return rbk_arena_check(arena, error);
}

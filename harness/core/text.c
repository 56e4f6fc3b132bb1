#include <runback/text.h>

#include <string.h>

static void add_character(rbk_buffer *text, uint32_t code) {
    static const uint8_t leads[] = {0, 0x00, 0xc0, 0xe0, 0xf0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    uint8_t bytes[4];
    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = (uint8_t)(0x80 | (code & 0x3f));
    bytes[0] = (uint8_t)(leads[length] | code);
    rbk_buffer_add(text, bytes, length);
}

static void decode_utf16(const uint8_t *bytes, size_t size, bool big_endian, rbk_buffer *text) {
    uint32_t high_half = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t unit = (uint32_t)bytes[i + !big_endian] << 8 | bytes[i + big_endian];
        if (unit >= 0xdc00 && unit <= 0xdfff)
            add_character(text, high_half ? 0x10000 + ((high_half - 0xd800) << 10) + (unit - 0xdc00) : 0xfffd);
        else if (unit < 0xd800 || unit > 0xdfff)
            add_character(text, unit);
        high_half = unit >= 0xd800 && unit <= 0xdbff ? unit : 0;
    }
}

static void decode_utf8(const uint8_t *bytes, size_t size, rbk_buffer *text) {
    /* Windows-1252 is Latin-1 but for these. */
    static const uint16_t from_0x80[32] = {0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021,
                                           0x02c6, 0x2030, 0x0160, 0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd,
                                           0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                           0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    for (size_t at = 0; at < size; at++) {
        size_t start = at, length = 0;
        while ((length = rbk_utf8_length((const char *)bytes + at, size - at)) > 0)
            at += length;
        rbk_buffer_add(text, bytes + start, at - start);
        if (at < size)
            add_character(text, bytes[at] < 0xa0 ? from_0x80[bytes[at] & 0x1f] : bytes[at]);
    }
}

/* Unifies line endings, drops byte-order marks and DOS's end mark, and makes no-break spaces plain. */
static void tidy(rbk_buffer *text, size_t start) {
    char *out = text->data + start;
    for (const char *in = out; *in; in++) {
        if (*in == '\r') {
            in += in[1] == '\r' && in[2] == '\n'; /* CRLF that was converted twice */
            in += in[1] == '\n';
            *out++ = '\n';
        } else if (*in == '\xef' && in[1] == '\xbb' && in[2] == '\xbf') {
            in += 2;
        } else if (*in == '\xc2' && in[1] == '\xa0') {
            in++;
            *out++ = ' ';
        } else if (*in != '\x1a') {
            *out++ = *in;
        }
    }
    rbk_buffer_cut(text, (size_t)(out - text->data));
}

rbk_status rbk_text_decode(rbk_file file, rbk_buffer *text, rbk_error *error) {
    const uint8_t *bytes = file.bytes.data;
    size_t size = file.bytes.size, start = text->size;
    rbk_buffer_add(text, "", 0);
    if (size >= 2 && ((bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] != 0 && bytes[1] == 0)))
        decode_utf16(bytes, size, false, text);
    else if (size >= 2 && ((bytes[0] == 0xfe && bytes[1] == 0xff) || (bytes[0] == 0 && bytes[1] != 0)))
        decode_utf16(bytes, size, true, text);
    else
        decode_utf8(bytes, size, text);
    RBK_TRY(rbk_buffer_check(text, error));
    if (start + strlen(text->data + start) < text->size)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: this is not a text file (it holds a NUL); save it as plain text",
                        file.name);
    tidy(text, start);
    return RBK_OK;
}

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

/* Turns a text file, however it was saved, into UTF-8 with "\n" line endings. */
#include <runback/text.h>

#include <errno.h>
#include <iconv.h>
#include <string.h>

typedef enum encoding { WINDOWS_1252, UTF16_LITTLE, UTF16_BIG } encoding;

static const char *const encoding_names[] = {"WINDOWS-1252", "UTF-16LE", "UTF-16BE"};
static const char replacement_character[] = "\xef\xbf\xbd";

/* Without a byte-order mark, a NUL beside the first letter gives UTF-16 away. Any other file is UTF-8, and only its
 * stray bytes are Windows-1252. */
static encoding detect_encoding(const uint8_t *bytes, size_t size) {
    if (size < 2)
        return WINDOWS_1252;
    if ((bytes[0] == 0xff && bytes[1] == 0xfe) || (bytes[0] != 0 && bytes[1] == 0))
        return UTF16_LITTLE;
    if ((bytes[0] == 0xfe && bytes[1] == 0xff) || (bytes[0] == 0 && bytes[1] != 0))
        return UTF16_BIG;
    return WINDOWS_1252;
}

/* What can't be converted becomes U+FFFD, but for a character that was cut short, which is dropped. */
static void convert(iconv_t converter, encoding from, const char *bytes, size_t size, rbk_buffer *text) {
    size_t unit = from == WINDOWS_1252 ? 1 : 2;
    char *next = (char *)bytes; /* iconv only reads them */
    while (size >= unit) {
        char block[1 << 14], *end = block;
        size_t room = sizeof block;
        bool stuck = iconv(converter, &next, &size, &end, &room) == (size_t)-1 && errno != E2BIG;
        rbk_buffer_add(text, block, (size_t)(end - block));
        if (!stuck || size < unit)
            continue;

        bool is_high_surrogate = unit == 2 && ((uint8_t)next[from == UTF16_LITTLE] & 0xfc) == 0xd8;
        if (!is_high_surrogate)
            rbk_buffer_add(text, replacement_character, sizeof replacement_character - 1);
        next += unit;
        size -= unit;
    }
}

/* How many bytes at the start are UTF-8. */
static size_t utf8_span(const char *bytes, size_t size) {
    size_t span = 0;
    for (size_t length; span < size && (length = rbk_utf8_length(bytes + span, size - span)) > 0;)
        span += length;
    return span;
}

static void convert_stray_bytes(iconv_t converter, const char *bytes, size_t size, rbk_buffer *text) {
    for (const char *end = bytes + size; bytes < end;) {
        const char *stray = bytes + utf8_span(bytes, (size_t)(end - bytes));
        rbk_buffer_add(text, bytes, (size_t)(stray - bytes));

        bytes = stray;
        while (bytes < end && rbk_utf8_length(bytes, (size_t)(end - bytes)) == 0)
            bytes++;
        convert(converter, WINDOWS_1252, stray, (size_t)(bytes - stray), text);
    }
}

/* UTF-8 never opens a converter, since a program that is linked statically may have none. */
static rbk_status add_as_utf8(rbk_file file, rbk_buffer *text, rbk_error *error) {
    const char *bytes = file.bytes.data;
    size_t size = file.bytes.size;
    encoding from = detect_encoding(file.bytes.data, size);
    if (from == WINDOWS_1252 && utf8_span(bytes, size) == size) {
        rbk_buffer_add(text, bytes, size);
        return rbk_buffer_check(text, error);
    }

    iconv_t converter = iconv_open("UTF-8", encoding_names[from]);
    if ((intptr_t)converter == -1)
        return rbk_fail(error, RBK_ERROR_SYSTEM, "%s: this system's iconv can't read %s; save the file as UTF-8",
                        file.name, encoding_names[from]);
    if (from == WINDOWS_1252)
        convert_stray_bytes(converter, bytes, size, text);
    else
        convert(converter, from, bytes, size, text);
    iconv_close(converter);
    return rbk_buffer_check(text, error);
}

/* Unifies line endings, drops byte-order marks and DOS's end mark, and makes no-break spaces plain. */
static void normalize(rbk_buffer *text, size_t start) {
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
    size_t start = text->size;
    rbk_buffer_add(text, "", 0);
    RBK_TRY(add_as_utf8(file, text, error));
    if (start + strlen(text->data + start) < text->size)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: this is not a text file (it holds a NUL); save it as plain text",
                        file.name);
    normalize(text, start);
    return RBK_OK;
}

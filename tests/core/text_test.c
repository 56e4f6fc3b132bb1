#include "support.h"

#define TEXT_FILE(literal) ((rbk_file){"notes.txt", {literal, sizeof(literal) - 1}})

static rbk_status list_words(void *listing, const rbk_line *line, rbk_error *failure) {
    for (int32_t i = 0; i < line->count; i++)
        rbk_buffer_print(listing, "%d:%s ", line->number, line->words[i]);
    return rbk_buffer_check(listing, failure);
}

static void must_read_as(rbk_file file, const char *expected) {
    rbk_buffer listing = {0};
    must(rbk_text_lines(file, list_words, &listing, &error));
    cr_assert_str_eq(rbk_buffer_text(&listing), expected);
    rbk_buffer_free(&listing);
}

Test(text, any_line_ending_or_none) {
    must_read_as(TEXT_FILE("a b\r\n\r\nc\r\n"), "1:a 1:b 3:c ");
    must_read_as(TEXT_FILE("a b\r\rc\r"), "1:a 1:b 3:c ");
    must_read_as(TEXT_FILE(" a\tb # note\n# note\nc"), "1:a 1:b 3:c ");
}

Test(text, encodings_become_utf8) {
    must_read_as(TEXT_FILE("\xef\xbb\xbfx\n\xc3\xa9"), "1:x 2:\xc3\xa9 ");
    must_read_as(TEXT_FILE("\xff\xfex\0\r\0\n\0\xe9\0"), "1:x 2:\xc3\xa9 ");
    must_read_as(TEXT_FILE("\xfe\xff\0x\0\n\0\xe9"), "1:x 2:\xc3\xa9 ");
    must_read_as(TEXT_FILE("x\n\xe9"), "1:x 2:\xc3\xa9 ");
}

Test(text, binary_files_and_overlong_lines_are_refused) {
    must_fail(rbk_text_lines(TEXT_FILE("abc\0def"), list_words, NULL, &error), "not a text file");
    const char *text = text_of("\n%0*d", RBK_MAX_LINE_BYTES + 1, 0);
    rbk_file file = {"notes.txt", {text, RBK_MAX_LINE_BYTES + 2}};
    must_fail(rbk_text_lines(file, list_words, NULL, &error), "notes.txt:2: the line is longer");
}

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

static void must_decode_as(rbk_file file, const char *expected) {
    rbk_buffer text = {0};
    must(rbk_text_decode(file, &text, &error));
    cr_assert_str_eq(rbk_buffer_text(&text), expected);
    rbk_buffer_free(&text);
}

Test(text, utf16_needs_no_mark_and_may_be_damaged) {
    must_decode_as(TEXT_FILE("x\0\x3d\xd8\x4a\xdc"), "x👊");
    must_decode_as(TEXT_FILE("\0x\xd8\x3d\xdc\x4a"), "x👊");
    must_decode_as(TEXT_FILE("x\0\x4a\xdcy\0"), "x\uFFFDy");
    must_decode_as(TEXT_FILE("\0x\xdc\x4a\0y"), "x\uFFFDy");
    must_decode_as(TEXT_FILE("x\0\x3d\xd8y\0\x3d\xd8\x3d\xd8\x4a\xdc\x3d\xd8"), "xy👊");
    must_decode_as(TEXT_FILE("\0x\xd8\x3d\0y\xd8\x3dz"), "xy");
    must_decode_as(TEXT_FILE("\xff\xfex\0y"), "x");
}

Test(text, stray_bytes_among_utf8_are_windows_1252) {
    must_decode_as(TEXT_FILE("é\xe9 \x93€\x80\x94 \xc3"), "éé “€€” Ã");
    must_decode_as(TEXT_FILE("x\x81\x8d\x8f\x90\x9d\x9f"), "x\uFFFD\uFFFD\uFFFD\uFFFD\uFFFDŸ");
}

Test(text, a_long_file_is_converted_whole) {
    rbk_buffer utf16 = {0}, windows = {0}, expected = {0};
    for (int32_t i = 0; i < 50000; i++) {
        rbk_buffer_add(&utf16, i == 0 ? "\xff\xfe\xac\x20" : "\xac\x20", i == 0 ? 4 : 2);
        rbk_buffer_print(&windows, "\x80");
        rbk_buffer_print(&expected, "€");
    }
    must_decode_as((rbk_file){"utf16.txt", rbk_buffer_bytes(&utf16)}, expected.data);
    must_decode_as((rbk_file){"windows.txt", rbk_buffer_bytes(&windows)}, expected.data);
    rbk_buffer_free(&utf16);
    rbk_buffer_free(&windows);
    rbk_buffer_free(&expected);
}

Test(text, binary_files_and_overlong_lines_are_refused) {
    must_fail(rbk_text_lines(TEXT_FILE("abc\0def"), list_words, NULL, &error), "not a text file");
    const char *text = text_of("\n%0*d", RBK_MAX_LINE_BYTES + 1, 0);
    rbk_file file = {"notes.txt", {text, RBK_MAX_LINE_BYTES + 2}};
    must_fail(rbk_text_lines(file, list_words, NULL, &error), "notes.txt:2: the line is longer");
}

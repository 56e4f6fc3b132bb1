/* CSV cells are safe to open in a spreadsheet. */
#include "support.h"

#include "reports/csv.h"

static void assert_cell(const char *text, const char *expected) {
    rbk_buffer out = {0};
    csv_add_text(&out, text);
    cr_assert_str_eq(rbk_buffer_text(&out), expected);
    rbk_buffer_free(&out);
}

Test(csv, a_formula_becomes_text) {
    assert_cell("=1+1", "'=1+1");
    assert_cell("+1", "'+1");
    assert_cell("-1", "'-1");
    assert_cell("@SUM(A1)", "'@SUM(A1)");
    assert_cell(" =1", "\"' =1\"");
}

Test(csv, separators_and_quotes_are_quoted) {
    assert_cell("adaptive:order=2,salt=1", "\"adaptive:order=2,salt=1\"");
    assert_cell("a \"b\"", "\"a \"\"b\"\"\"");
}

Test(csv, plain_text_is_left_alone) {
    assert_cell("high_kick", "high_kick");
    assert_cell("", "");
}

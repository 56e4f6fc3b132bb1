#include "support.h"

#include "retro/formula.h"

static rbk_status resolve(void *user, const char *word, rbk_formula_name *name, rbk_error *failure) {
    (void)user;
    return rbk_choices_pick("seven big", "field", word, &name->slots[0], failure);
}

static rbk_status parse(const char *text, const rbk_formula **formula) {
    rbk_formula_scope scope = {resolve, .arena = &test_arena};
    return rbk_formula_parse(&(rbk_line){1, 1, {text}}, 0, 1, &scope, formula, &error);
}

static int32_t value_of(const char *text) {
    const rbk_formula *formula = NULL;
    must(parse(text, &formula));
    return rbk_formula_value(formula,
                             &(rbk_formula_input){(int32_t[]){7, INT32_MAX}, 0, {"\1\2\377", 3}, .rom = {"\5", 1}});
}

Test(formula, operations_bind_as_the_reference_says) {
    const struct {
        const char *text;
        int32_t value;
    } cases[] = {
        {"1+2*3", 7},
        {"(1 + 2) * 3", 9},
        {"10 - 3 - 2", 5},
        {"-seven / 2", -3},
        {"0x10 + $f + 10 + 00", 41},
        {"seven & 6 | 8", 14},
        {"seven & 2 = 2", 1},
        {"SEVEN == 7 AND 2 >= 3", 0},
        {"1 or 1 and 0", 1},
        {"not seven = 3", 1},
        {"not 0 and 0", 0},
        {"seven in 1, 7 9", 1},
        {"not seven in 1 9 and 1", 1},
        {"1 if seven < 7 else 2 if seven != 7 else 3", 3},
        {"ram[ram[0] + 1] + rom[0]", 260},
    };
    for (int32_t i = 0; i < RBK_COUNT(cases); i++)
        cr_assert_eq(value_of(cases[i].text), cases[i].value, "%s", cases[i].text);
}

Test(formula, every_value_has_an_answer) {
    cr_assert_eq(value_of("seven / 0 + seven % 0"), 0);
    cr_assert_eq(value_of("ram[3] + ram[-1] + rom[big]"), 0);
    cr_assert_eq(value_of("big + 1"), INT32_MIN);
    cr_assert_eq(value_of("(big + 1) / -1"), INT32_MIN);
}

Test(formula, a_mistake_is_named) {
    const char *cases[][2] = {
        {"1 +", "ends where it needs a number or a name"},
        {"(1", "needs ')'"},
        {"1 2", "has '2'"},
        {"sevn", "seven"},
        {"1 < seven < 9", "join the two with 'and'"},
        {"0xZZ", "0xZZ"},
        {"ram[0040]", "write 0x0040 for the one, or 40"},
        {"seven in 4-9", "list each value"},
        {"seven in 7 -1", "list each value"},
        {"2147483648", "below 2^31"},
        {"1 if 2", "needs 'else'"},
        {"seven ≥ 1", "'≥'"},
        {"random(3)", "only the steps"},
        {"((((((((((((((((((((((((((((((((((1", "nested deeper"},
    };
    for (int32_t i = 0; i < RBK_COUNT(cases); i++)
        must_fail(parse(cases[i][0], &(const rbk_formula *){NULL}), cases[i][1]);
}

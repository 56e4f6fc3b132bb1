#include "tools/ram/ram.h"

#include "retro/formula.h"

#include <string.h>

rbk_status ram_mark_pick(const ram_result *result, const char *name, int32_t *index, rbk_error *error) {
    const char *names[RAM_MAX_MARKS];
    int32_t count = RBK_LENGTH(result->marks, ram_mark);
    if (count == 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "there is no mark '%s'; a line `mark NAME` makes one", name);
    for (int32_t i = 0; i < count; i++)
        names[i] = RBK_ITEMS(result->marks, ram_mark)[i].name;
    return rbk_names_pick((rbk_names){names, count}, "mark", name, index, error);
}

static rbk_status resolve_mark(void *result, const char *word, rbk_formula_name *name, rbk_error *error) {
    *name = (rbk_formula_name){0};
    return ram_mark_pick(result, word, &name->slots[0], error);
}

static bool holds_at(const ram_result *result, const rbk_formula *formula, int32_t address) {
    int32_t values[RAM_MAX_MARKS];
    for (int32_t i = 0; i < RBK_LENGTH(result->marks, ram_mark); i++)
        values[i] = ram_mark_byte(&RBK_ITEMS(result->marks, ram_mark)[i], address);
    return rbk_formula_value(formula, &(rbk_formula_input){.values = values}) != 0;
}

rbk_status ram_search_add(ram_result *result, const char *condition, rbk_error *error) {
    const rbk_formula *formula = NULL;
    rbk_formula_scope scope = {resolve_mark, result, .arena = &result->arena};
    if (rbk_formula_parse(&(rbk_line){.count = 1, .words = {condition}}, 0, 1, &scope, &formula, error) != RBK_OK)
        return rbk_error_at(error, "--find '%s'", condition);

    if (strchr(condition, '['))
        return rbk_fail(error, RBK_ERROR_USAGE, "--find '%s': a search can use only marks and numbers", condition);

    int32_t *addresses = RBK_NEW(&result->arena, int32_t, result->ram_size);
    if (!addresses)
        return rbk_fail_memory(error);
    ram_search search = {condition, addresses, 0};
    for (int32_t address = 0; address < result->ram_size; address++)
        if (holds_at(result, formula, address))
            addresses[search.count++] = address;
    rbk_buffer_add(&result->searches, &search, sizeof search);
    return rbk_buffer_check(&result->searches, error);
}

/* Whole-number formulas over named values and a console's memory, as profiles write them. */
#pragma once

#include <runback/random.h>
#include <runback/text.h>

typedef struct rbk_formula rbk_formula;

/* What a name stands for: a constant, or a place among the values, which may depend on the fighter meant. */
typedef struct rbk_formula_name {
    bool is_constant;
    int32_t constant;
    int32_t slots[2];
} rbk_formula_name;

typedef struct rbk_formula_scope {
    rbk_status (*resolve)(void *user, const char *word, rbk_formula_name *name, rbk_error *error);
    void *user;
    rbk_arena *arena;
    bool allows_random;
} rbk_formula_scope;

typedef struct rbk_formula_input {
    const int32_t *values;
    int32_t fighter; /* 0 or 1 */
    rbk_bytes ram, rom;
    rbk_random *random; /* if the scope allowed it */
} rbk_formula_input;

/* Reads the line's words from `first` up to `end`. */
rbk_status rbk_formula_parse(const rbk_line *line, int32_t first, int32_t end, const rbk_formula_scope *scope,
                             const rbk_formula **formula, rbk_error *error);
/* Sums wrap round at 32 bits. NULL is 0. */
int32_t rbk_formula_value(const rbk_formula *formula, const rbk_formula_input *input);
bool rbk_formula_is_random(const rbk_formula *formula);
bool rbk_formula_reads(const rbk_formula *formula, int32_t slot);

/* Whether a formula would take the word for a name: letters, digits and `_`, and none of its own words. */
bool rbk_formula_can_name(const char *word);
/* A number from 0 to INT32_MAX: decimal, or hexadecimal after `0x` or `$`. */
rbk_status rbk_formula_number(const char *word, const char *what, int32_t *value, rbk_error *error);
/* Where the word first stands in the line, from `first` on; or the line's count. */
int32_t rbk_line_find(const rbk_line *line, int32_t first, const char *word);

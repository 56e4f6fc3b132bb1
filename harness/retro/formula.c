#include "retro/formula.h"

#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"

enum { MAX_NESTING = 32, MAX_PARTS = 256, MAX_TOKEN_BYTES = 2 * RBK_MAX_NAME_BYTES };

/* The binary ones are in the order of `binary_signs`. */
typedef enum operation {
    OR,
    AND,
    EQUAL,
    UNEQUAL,
    LESS,
    AT_MOST,
    MORE,
    AT_LEAST,
    BIT_OR,
    BIT_AND,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    CONSTANT,
    VALUE,
    RAM,
    ROM,
    RANDOM,
    CHOICE,
    AMONG
} operation;

static const char binary_signs[] = "or and = != < <= > >= | & + - * / %";
static const char own_words[] = "and or not in if else ram rom random";

/* From the loosest to the tightest. */
enum { OR_LEVEL, AND_LEVEL, COMPARISON_LEVEL, BIT_OR_LEVEL, BIT_AND_LEVEL, SUM_LEVEL, PRODUCT_LEVEL, OPERAND_LEVEL };

static const int32_t levels[] = {[OR] = OR_LEVEL,
                                 [AND] = AND_LEVEL,
                                 [EQUAL] = COMPARISON_LEVEL,
                                 [UNEQUAL] = COMPARISON_LEVEL,
                                 [LESS] = COMPARISON_LEVEL,
                                 [AT_MOST] = COMPARISON_LEVEL,
                                 [MORE] = COMPARISON_LEVEL,
                                 [AT_LEAST] = COMPARISON_LEVEL,
                                 [BIT_OR] = BIT_OR_LEVEL,
                                 [BIT_AND] = BIT_AND_LEVEL,
                                 [ADD] = SUM_LEVEL,
                                 [SUBTRACT] = SUM_LEVEL,
                                 [MULTIPLY] = PRODUCT_LEVEL,
                                 [DIVIDE] = PRODUCT_LEVEL,
                                 [REMAINDER] = PRODUCT_LEVEL};

struct rbk_formula {
    operation operation;
    rbk_formula_name name;
    const rbk_formula *left, *right;
    const rbk_formula *condition; /* of a CHOICE */
    const rbk_formula *next;      /* in the list to the right of an AMONG */
};

typedef struct parser {
    const rbk_formula_scope *scope;
    const char *rest;
    char token[MAX_TOKEN_BYTES + 1]; /* empty at the end */
    int32_t nesting, parts;
    rbk_error *error;
} parser;

bool rbk_formula_can_name(const char *word) {
    return strspn(word, LETTERS) > 0 && !word[strspn(word, LETTERS DIGITS)] && rbk_choices_find(own_words, word) < 0;
}

rbk_status rbk_formula_number(const char *word, const char *what, int32_t *value, rbk_error *error) {
    size_t prefix = word[0] == '$';
    if (word[0] == '0' && (word[1] == 'x' || word[1] == 'X'))
        prefix = 2;
    const char *digits = word + prefix;
    size_t count = strspn(digits, prefix ? DIGITS "abcdefABCDEF" : DIGITS);
    unsigned long long number = strtoull(digits, NULL, prefix ? 16 : 10);
    if (count == 0 || digits[count] || number > INT32_MAX)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "%s must be written like 228, 0xE4 or $E4, and be below 2^31; not '%.80s'", what, word);
    if (!prefix && word[0] == '0' && number > 9)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "'%.80s' could be hexadecimal or decimal; write 0x%.80s for the one, or %llu for the other",
                        word, word, number);
    *value = (int32_t)number;
    return RBK_OK;
}

int32_t rbk_line_find(const rbk_line *line, int32_t first, const char *word) {
    int32_t at = first;
    while (at < line->count && !rbk_word_is(line->words[at], word))
        at++;
    return at < line->count ? at : line->count;
}

static size_t token_size(const char *text) {
    size_t size = strspn(text, LETTERS DIGITS "$.");
    if (size > 0 || !*text)
        return size;
    if (strchr("<>!=", text[0]) && text[1] == '=')
        return 2;
    size = rbk_utf8_length(text, strlen(text));
    return size > 0 ? size : 1;
}

static rbk_status advance(parser *self) {
    self->rest += strspn(self->rest, " ");
    size_t size = token_size(self->rest);
    if (size > MAX_TOKEN_BYTES)
        return rbk_fail(self->error, RBK_ERROR_LIMIT, "'%.20s...' is too long for a name or a number", self->rest);
    memcpy(self->token, self->rest, size);
    self->token[size] = '\0';
    self->rest += size;
    if (strcmp(self->token, "==") == 0)
        self->token[1] = '\0';
    return RBK_OK;
}

static bool is_at(const parser *self, const char *token) {
    return rbk_word_is(self->token, token);
}

static bool is_at_word(const parser *self) {
    return strspn(self->token, LETTERS DIGITS "$") > 0 && rbk_choices_find(own_words, self->token) < 0;
}

static rbk_status fail_expecting(const parser *self, const char *expected) {
    if (!self->token[0])
        return rbk_fail(self->error, RBK_ERROR_FORMAT, "the formula ends where it needs %s", expected);
    return rbk_fail(self->error, RBK_ERROR_FORMAT, "the formula has '%s' where it needs %s", self->token, expected);
}

static rbk_status expect(parser *self, const char *token) {
    if (!is_at(self, token))
        return fail_expecting(self, rbk_arena_print(self->scope->arena, "'%s'", token));
    return advance(self);
}

static rbk_status make(parser *self, rbk_formula part, rbk_formula **made) {
    if (++self->parts > MAX_PARTS)
        return rbk_fail(self->error, RBK_ERROR_LIMIT, "the formula has more than the limit of %d parts", MAX_PARTS);
    *made = RBK_NEW(self->scope->arena, rbk_formula, 1);
    if (!*made)
        return rbk_fail_memory(self->error);
    **made = part;
    return RBK_OK;
}

static rbk_status parse_choice(parser *self, rbk_formula **formula);
static rbk_status parse_level(parser *self, int32_t level, rbk_formula **formula);

static rbk_status parse_word(parser *self, rbk_formula **formula) {
    rbk_formula_name name = {0};
    if (!is_at_word(self))
        return fail_expecting(self, "a number or a name");
    if (strchr(DIGITS "$", self->token[0])) {
        name.is_constant = true;
        RBK_TRY(rbk_formula_number(self->token, "a number", &name.constant, self->error));
    } else {
        RBK_TRY(self->scope->resolve(self->scope->user, self->token, &name, self->error));
    }
    RBK_TRY(make(self, (rbk_formula){name.is_constant ? CONSTANT : VALUE, .name = name}, formula));
    return advance(self);
}

static rbk_status parse_between(parser *self, const char *open, const char *close, rbk_formula **formula) {
    RBK_TRY(expect(self, open));
    RBK_TRY(parse_choice(self, formula));
    return expect(self, close);
}

static rbk_status parse_call(parser *self, operation call, const char *open, const char *close, rbk_formula **formula) {
    RBK_TRY(advance(self));
    RBK_TRY(parse_between(self, open, close, formula));
    return make(self, (rbk_formula){call, .left = *formula}, formula);
}

/* `-A` is `0 - A`, and `not A` is `0 = A`. */
static rbk_status parse_prefix(parser *self, operation with_zero, int32_t level, rbk_formula **formula) {
    RBK_TRY(advance(self));
    RBK_TRY(parse_level(self, level, formula));
    return make(self, (rbk_formula){with_zero, .right = *formula}, formula);
}

static rbk_status parse_operand(parser *self, rbk_formula **formula) {
    if (is_at(self, "("))
        return parse_between(self, "(", ")", formula);
    if (is_at(self, "-"))
        return parse_prefix(self, SUBTRACT, OPERAND_LEVEL, formula);
    if (is_at(self, "not"))
        return parse_prefix(self, EQUAL, COMPARISON_LEVEL, formula);
    if (is_at(self, "ram") || is_at(self, "rom"))
        return parse_call(self, is_at(self, "ram") ? RAM : ROM, "[", "]", formula);
    if (!is_at(self, "random"))
        return parse_word(self, formula);
    if (!self->scope->allows_random)
        return rbk_fail(self->error, RBK_ERROR_FORMAT, "only the steps that reach a fight may use 'random'");
    return parse_call(self, RANDOM, "(", ")", formula);
}

static rbk_status parse_list(parser *self, rbk_formula **formula) {
    rbk_formula *list = NULL;
    RBK_TRY(advance(self));
    do {
        rbk_formula *item = NULL;
        RBK_TRY(parse_word(self, &item));
        item->next = list;
        list = item;
        if (is_at(self, ","))
            RBK_TRY(advance(self));
    } while (is_at_word(self));

    int32_t sign = rbk_choices_find(binary_signs, self->token);
    if (sign >= 0 && levels[sign] > COMPARISON_LEVEL)
        return rbk_fail(
            self->error, RBK_ERROR_FORMAT,
            "'%s' can't stand in the list after 'in'; list each value, or compare with >= and <=", self->token);
    return make(self, (rbk_formula){AMONG, .left = *formula, .right = list}, formula);
}

/* Reads operations of this level and tighter. */
static rbk_status parse_level(parser *self, int32_t level, rbk_formula **formula) {
    if (++self->nesting > MAX_NESTING)
        return rbk_fail(self->error, RBK_ERROR_LIMIT, "the formula is nested deeper than the limit of %d", MAX_NESTING);
    RBK_TRY(parse_operand(self, formula));

    for (bool compared = false;;) {
        bool is_list = is_at(self, "in");
        int32_t sign = is_list ? EQUAL : rbk_choices_find(binary_signs, self->token);
        if (sign < 0 || levels[sign] < level)
            break;
        if (compared && levels[sign] == COMPARISON_LEVEL)
            return rbk_fail(self->error, RBK_ERROR_FORMAT, "'%s' follows another comparison; join the two with 'and'",
                            self->token);
        compared = levels[sign] == COMPARISON_LEVEL;
        if (is_list) {
            RBK_TRY(parse_list(self, formula));
            continue;
        }
        rbk_formula *right = NULL;
        RBK_TRY(advance(self));
        RBK_TRY(parse_level(self, levels[sign] + 1, &right));
        RBK_TRY(make(self, (rbk_formula){(operation)sign, .left = *formula, .right = right}, formula));
    }
    self->nesting--;
    return RBK_OK;
}

static rbk_status parse_choice(parser *self, rbk_formula **formula) {
    rbk_formula *condition = NULL, *otherwise = NULL;
    RBK_TRY(parse_level(self, OR_LEVEL, formula));
    if (!is_at(self, "if"))
        return RBK_OK;
    RBK_TRY(advance(self));
    RBK_TRY(parse_level(self, OR_LEVEL, &condition));
    RBK_TRY(expect(self, "else"));
    RBK_TRY(parse_choice(self, &otherwise));
    return make(self, (rbk_formula){CHOICE, .left = *formula, .right = otherwise, .condition = condition}, formula);
}

static rbk_status parse_text(parser *self, const rbk_formula **formula) {
    rbk_formula *whole = NULL;
    RBK_TRY(advance(self));
    RBK_TRY(parse_choice(self, &whole));
    *formula = whole;
    return self->token[0] ? fail_expecting(self, "to end, or a sign such as + or =") : RBK_OK;
}

rbk_status rbk_formula_parse(const rbk_line *line, int32_t first, int32_t end, const rbk_formula_scope *scope,
                             const rbk_formula **formula, rbk_error *error) {
    rbk_buffer text = {0};
    for (int32_t i = first; i < end; i++)
        rbk_buffer_print(&text, "%s ", line->words[i]);
    rbk_status status = rbk_buffer_check(&text, error);
    if (status == RBK_OK)
        status = parse_text(&(parser){scope, rbk_buffer_text(&text), .error = error}, formula);
    rbk_buffer_free(&text);
    return status;
}

static int64_t combine(operation sign, int64_t left, int64_t right) {
    switch (sign) {
    case OR: return left || right;
    case AND: return left && right;
    case EQUAL: return left == right;
    case UNEQUAL: return left != right;
    case LESS: return left < right;
    case AT_MOST: return left <= right;
    case MORE: return left > right;
    case AT_LEAST: return left >= right;
    case BIT_OR: return left | right;
    case BIT_AND: return left & right;
    case ADD: return left + right;
    case SUBTRACT: return left - right;
    case MULTIPLY: return left * right;
    case DIVIDE: return right ? left / right : 0;
    default: return right ? left % right : 0;
    }
}

static int32_t byte_at(rbk_bytes memory, int32_t address) {
    return address >= 0 && (size_t)address < memory.size ? ((const uint8_t *)memory.data)[address] : 0;
}

static bool is_among(int32_t value, const rbk_formula *list, const rbk_formula_input *input) {
    while (list && rbk_formula_value(list, input) != value)
        list = list->next;
    return list != NULL;
}

int32_t rbk_formula_value(const rbk_formula *formula, const rbk_formula_input *input) {
    if (!formula)
        return 0;
    int32_t left = rbk_formula_value(formula->left, input);
    switch (formula->operation) {
    case CONSTANT: return formula->name.constant;
    case VALUE: return input->values[formula->name.slots[input->fighter]];
    case RAM: return byte_at(input->ram, left);
    case ROM: return byte_at(input->rom, left);
    case RANDOM: return left > 0 ? rbk_random_below(input->random, left) : 0;
    case AMONG: return is_among(left, formula->right, input);
    case CHOICE: return rbk_formula_value(formula->condition, input) ? left : rbk_formula_value(formula->right, input);
    default: return (int32_t)(uint32_t)combine(formula->operation, left, rbk_formula_value(formula->right, input));
    }
}

/* For a VALUE, only one in this slot counts. */
static bool contains(const rbk_formula *formula, operation wanted, int32_t slot) {
    if (!formula)
        return false;
    if (formula->operation == wanted && (wanted != VALUE || formula->name.slots[0] == slot))
        return true;
    return contains(formula->left, wanted, slot) || contains(formula->right, wanted, slot) ||
           contains(formula->condition, wanted, slot) || contains(formula->next, wanted, slot);
}

bool rbk_formula_is_random(const rbk_formula *formula) {
    return contains(formula, RANDOM, 0);
}

bool rbk_formula_reads(const rbk_formula *formula, int32_t slot) {
    return contains(formula, VALUE, slot);
}

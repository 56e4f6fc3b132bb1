#include <runback/fixed.h>
#include <runback/words.h>

#include <inttypes.h>
#include <string.h>

enum { LONGEST_HINT = 48, MOST_LISTED = 400 }; /* bytes */

static int lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static bool span_is(const char *span, size_t size, const char *word) {
    for (size_t i = 0; i < size; i++)
        if (lower(span[i]) != lower(word[i]))
            return false;
    return word[size] == '\0';
}

bool rbk_word_is(const char *word, const char *other) {
    return span_is(word, strlen(word), other);
}

bool rbk_word_ends(const char *word, const char *ending) {
    size_t size = strlen(word), ending_size = strlen(ending);
    return size >= ending_size && rbk_word_is(word + size - ending_size, ending);
}

int32_t rbk_names_find(rbk_names names, const char *word) {
    for (int32_t i = 0; i < names.count; i++)
        if (rbk_word_is(names.items[i], word))
            return i;
    return -1;
}

static const char *next_choice(const char *choice) {
    choice += strcspn(choice, " ");
    return choice + strspn(choice, " ");
}

int32_t rbk_choices_find(const char *choices, const char *word) {
    for (int32_t index = 0; *choices; choices = next_choice(choices), index++)
        if (span_is(choices, strcspn(choices, " "), word))
            return index;
    return -1;
}

/* Levenshtein's distance, for words of up to LONGEST_HINT bytes. */
static int32_t edit_distance(const char *a, int32_t a_size, const char *b, int32_t b_size) {
    int32_t row[LONGEST_HINT + 1] = {0};
    for (int32_t j = 0; j <= b_size; j++)
        row[j] = j;
    for (int32_t i = 1; i <= a_size; i++) {
        int32_t diagonal = row[0];
        row[0] = i;
        for (int32_t j = 1; j <= b_size; j++) {
            int32_t replaced = diagonal + (lower(a[i - 1]) != lower(b[j - 1]));
            diagonal = row[j];
            row[j] = rbk_min(replaced, rbk_min(row[j], row[j - 1]) + 1);
        }
    }
    return row[b_size];
}

static rbk_status fail_unknown(const char *choices, const char *what, const char *word, rbk_error *error) {
    int32_t word_size = (int32_t)strnlen(word, LONGEST_HINT), nearest = rbk_min(word_size, 3);
    const char *hint = NULL;
    for (const char *choice = choices; *choice; choice = next_choice(choice)) {
        int32_t distance = edit_distance(word, word_size, choice, rbk_min((int32_t)strcspn(choice, " "), LONGEST_HINT));
        if (distance < nearest) {
            nearest = distance;
            hint = choice;
        }
    }
    if (hint)
        return rbk_fail(error, RBK_ERROR_USAGE, "unknown %s '%.80s'; did you mean '%.*s'?", what, word,
                        (int)strcspn(hint, " "), hint);
    if (!*choices)
        return rbk_fail(error, RBK_ERROR_USAGE, "unknown %s '%.80s'; there are none to choose from", what, word);
    return rbk_fail(error, RBK_ERROR_USAGE, "unknown %s '%.80s'; choose from: %.*s%s", what, word, MOST_LISTED, choices,
                    strlen(choices) > MOST_LISTED ? "..." : "");
}

rbk_status rbk_choices_pick(const char *choices, const char *what, const char *word, int32_t *index, rbk_error *error) {
    int32_t found = rbk_choices_find(choices, word);
    if (found < 0)
        return fail_unknown(choices, what, word, error);
    *index = found;
    return RBK_OK;
}

rbk_status rbk_names_pick(rbk_names names, const char *what, const char *word, int32_t *index, rbk_error *error) {
    int32_t found = rbk_names_find(names, word);
    if (found >= 0) {
        *index = found;
        return RBK_OK;
    }
    rbk_buffer choices = {0};
    for (int32_t i = 0; i < names.count; i++)
        rbk_buffer_print(&choices, "%s%s", i > 0 ? " " : "", names.items[i]);
    rbk_status status = fail_unknown(rbk_buffer_text(&choices), what, word, error);
    rbk_buffer_free(&choices);
    return status;
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/* Reads digits and returns what follows them, or NULL if the number overflows. */
static const char *read_digits(const char *text, int64_t *value) {
    for (*value = 0; is_digit(*text); text++) {
        if (*value > (INT64_MAX - (*text - '0')) / 10)
            return NULL;
        *value = *value * 10 + (*text - '0');
    }
    return text;
}

static const char *skip_sign(const char *word) {
    return word + (*word == '-' || *word == '+');
}

rbk_status rbk_word_number(const char *word, const char *what, int64_t low, int64_t high, int64_t *value,
                           rbk_error *error) {
    int64_t size = 0;
    const char *digits = skip_sign(word), *end = read_digits(digits, &size);
    int64_t number = *word == '-' ? -size : size;
    if (!end || end == digits || *end || number < low || number > high)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s must be a whole number from %" PRId64 " to %" PRId64 ", not '%.80s'", what, low, high,
                        word);
    *value = number;
    return RBK_OK;
}

rbk_status rbk_word_thousandths(const char *word, const char *what, int32_t low, int32_t high, int32_t *value,
                                rbk_error *error) {
    int64_t size = 0;
    const char *end = read_digits(skip_sign(word), &size);
    bool sound = end && size <= INT32_MAX && strpbrk(word, "0123456789");
    size = sound ? size * 1000 : 0;
    if (sound && (*end == '.' || *end == ','))
        for (int64_t place = 100; is_digit(*++end); place /= 10)
            size += place * (*end - '0');
    int64_t number = *word == '-' ? -size : size;
    if (!sound || *end || number < low || number > high)
        return rbk_fail(error, RBK_ERROR_USAGE, "%s must be a number from %d to %d, such as 0.5, not '%.80s'", what,
                        low / 1000, high / 1000, word);
    *value = (int32_t)number;
    return RBK_OK;
}

size_t rbk_utf8_length(const char *text, size_t size) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (size == 0 || bytes[0] < 0x80)
        return size > 0;
    size_t length = 2U + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || length > size)
        return 0;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < least[length] || code > 0x10ffff || surrogate || code == 0xfffe || code == 0xffff ? 0 : length;
}

void rbk_buffer_add_clean(rbk_buffer *buffer, const char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        size_t length = rbk_utf8_length(text, (size_t)(end - text));
        unsigned char first = (unsigned char)text[0];
        bool control = first < 0x20 || first == 0x7f || (first == 0xc2 && (unsigned char)text[1] < 0xa0);
        if (length == 0 || control)
            rbk_buffer_add(buffer, "\xef\xbf\xbd", 3);
        else
            rbk_buffer_add(buffer, text, length);
        text += length > 0 ? length : 1;
    }
}

rbk_status rbk_option_parse(const char *text, rbk_arena *arena, rbk_option *option, rbk_error *error) {
    const char *equals = strchr(text, '=');
    if (!equals || equals == text)
        return rbk_fail(error, RBK_ERROR_USAGE, "'%.80s' should be written KEY=VALUE", text);
    option->key = rbk_arena_copy(arena, text, (size_t)(equals - text));
    option->value = rbk_arena_print(arena, "%s", equals + 1);
    return rbk_arena_check(arena, error);
}

const char *rbk_option_text(rbk_options options, const char *key) {
    for (int32_t i = options.count - 1; i >= 0; i--)
        if (rbk_word_is(options.items[i].key, key))
            return options.items[i].value;
    return NULL;
}

rbk_status rbk_option_number(rbk_options options, const char *key, int32_t low, int32_t high, int32_t *value,
                             rbk_error *error) {
    const char *text = rbk_option_text(options, key);
    int64_t number = *value;
    if (text)
        RBK_TRY(rbk_word_number(text, key, low, high, &number, error));
    *value = (int32_t)number;
    return RBK_OK;
}

rbk_status rbk_option_choice(rbk_options options, const char *key, const char *choices, int32_t *index,
                             rbk_error *error) {
    const char *text = rbk_option_text(options, key);
    if (text && rbk_choices_pick(choices, "value", text, index, error) != RBK_OK)
        return rbk_error_at(error, "%s", key);
    return RBK_OK;
}

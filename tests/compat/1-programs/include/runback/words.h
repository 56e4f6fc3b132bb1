/* Names, numbers and KEY=VALUE options as people type them. None of it depends on the locale. */
#ifndef RUNBACK_WORDS_H
#define RUNBACK_WORDS_H

#include <runback/memory.h>

RBK_BEGIN

typedef struct rbk_names {
    const char *const *items;
    int32_t count;
} rbk_names;

/* Equal but for the case of ASCII letters. */
RBK_API bool rbk_word_is(const char *word, const char *other);
RBK_API bool rbk_word_ends(const char *word, const char *ending);

/* Where the word stands among the names, in any letter case; or -1. */
RBK_API int32_t rbk_names_find(rbk_names names, const char *word);

/* The same for `choices` that are parted by spaces: "high low". */
RBK_API int32_t rbk_choices_find(const char *choices, const char *word);

/* As the two above, but an unknown word is an error that offers the nearest. `what` is a noun: "button". */
RBK_API rbk_status rbk_names_pick(rbk_names names, const char *what, const char *word, int32_t *index,
                                  rbk_error *error);
RBK_API rbk_status rbk_choices_pick(const char *choices, const char *what, const char *word, int32_t *index,
                                    rbk_error *error);

/* A whole number from `low` to `high`. */
RBK_API rbk_status rbk_word_number(const char *word, const char *what, int64_t low, int64_t high, int64_t *value,
                                   rbk_error *error);

/* A number with a decimal point or comma, in thousandths. The bounds are in thousandths too. */
RBK_API rbk_status rbk_word_thousandths(const char *word, const char *what, int32_t low, int32_t high, int32_t *value,
                                        rbk_error *error);

/* How many bytes the UTF-8 character at the start of the span takes, or 0 if it is not one. */
RBK_API size_t rbk_utf8_length(const char *text, size_t size);

/* Adds text that is safe to show: control characters and bytes that aren't UTF-8 become U+FFFD. */
RBK_API void rbk_buffer_add_clean(rbk_buffer *buffer, const char *text);

typedef struct rbk_option {
    const char *key, *value;
} rbk_option;

/* Where a key repeats, the last one counts. */
typedef struct rbk_options {
    const rbk_option *items;
    int32_t count;
} rbk_options;

/* Splits "KEY=VALUE" into the arena. */
RBK_API rbk_status rbk_option_parse(const char *text, rbk_arena *arena, rbk_option *option, rbk_error *error);

/* The value, or NULL. */
RBK_API const char *rbk_option_text(rbk_options options, const char *key);

/* These two leave the output alone when the key is absent. */
RBK_API rbk_status rbk_option_number(rbk_options options, const char *key, int32_t low, int32_t high, int32_t *value,
                                     rbk_error *error);
RBK_API rbk_status rbk_option_choice(rbk_options options, const char *key, const char *choices, int32_t *index,
                                     rbk_error *error);

RBK_END
#endif

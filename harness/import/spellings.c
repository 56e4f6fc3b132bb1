#include "import/spellings.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { SHORTEST_WORD = 3 };    /* letters */
enum { LONGEST_FOLDED = 256 }; /* bytes; the time that folding takes can grow with their square */

static bool is_letter(char letter) {
    return (letter >= 'A' && letter <= 'Z') || (letter >= 'a' && letter <= 'z') || (unsigned char)letter >= 0x80;
}

/* A hyphen parts words only between letters; elsewhere it may be a minus sign. A full stop may end the last. */
static bool parts_words(const char *text, size_t at) {
    if (text[at] == '-')
        return at > 0 && is_letter(text[at - 1]) && is_letter(text[at + 1]);
    if (text[at] == '.')
        return at > 0 && is_letter(text[at - 1]) && !text[at + 1];
    return strchr(" \t\n_", text[at]) != NULL;
}

static int32_t add_key(rbk_spellings *self, const char *text, rbk_arena *arena) {
    if (strlen(text) > LONGEST_FOLDED)
        return rbk_dictionary_add(&self->keys, text, arena);
    char *folded = (char *)utf8proc_NFKC_Casefold((const uint8_t *)text);
    const char *plain = folded ? folded : text;
    rbk_buffer key = {0};
    for (size_t at = 0; plain[at]; at++)
        if (!parts_words(plain, at))
            rbk_buffer_add(&key, &plain[at], 1);
    int32_t number = key.failed ? -1 : rbk_dictionary_add(&self->keys, rbk_buffer_text(&key), arena);
    rbk_buffer_free(&key);
    free(folded);
    return number;
}

static bool holds_a_word(const char *text) {
    int32_t letters = 0;
    for (; *text && letters < SHORTEST_WORD; text++)
        letters = is_letter(*text) ? letters + 1 : 0;
    return letters == SHORTEST_WORD;
}

/* As a full-width digit and a plain one do. */
static bool differ_only_in_form(const char *first, const char *second) {
    char *forms[] = {(char *)utf8proc_NFKC((const uint8_t *)first), (char *)utf8proc_NFKC((const uint8_t *)second)};
    bool are_same = forms[0] && forms[1] && strcmp(forms[0], forms[1]) == 0;
    free(forms[0]);
    free(forms[1]);
    return are_same;
}

rbk_status rbk_spellings_add(rbk_spellings *self, const char *text, rbk_arena *arena, rbk_spelling *found,
                             rbk_error *error) {
    int32_t number = rbk_dictionary_add(&self->texts, text, arena);
    if (number < 0)
        return rbk_fail_memory(error);
    if (number < RBK_LENGTH(self->names, int32_t)) {
        *found = (rbk_spelling){.name = RBK_ITEMS(self->names, int32_t)[number]};
        return RBK_OK;
    }

    int32_t key = add_key(self, text, arena);
    if (key < 0)
        return rbk_fail_memory(error);
    *found = (rbk_spelling){.name = number};
    if (key < RBK_LENGTH(self->firsts, int32_t)) {
        int32_t first = RBK_ITEMS(self->firsts, int32_t)[key];
        found->similar = rbk_spellings_text(self, first);
        found->is_merged =
            (holds_a_word(text) && holds_a_word(found->similar)) || differ_only_in_form(text, found->similar);
        found->name = found->is_merged ? first : number;
    } else {
        rbk_buffer_add(&self->firsts, &number, sizeof number);
    }
    rbk_buffer_add(&self->names, &found->name, sizeof found->name);
    RBK_TRY(rbk_buffer_check(&self->firsts, error));
    return rbk_buffer_check(&self->names, error);
}

const char *rbk_spellings_text(const rbk_spellings *self, int32_t name) {
    return rbk_dictionary_names(&self->texts).items[name];
}

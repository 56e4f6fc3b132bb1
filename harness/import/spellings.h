/* Tells when two cells of a column spell one name: "Heavy Punch" and "heavy_punch". */
#pragma once

#include "import/dictionary.h"

/* Start from zeroes. */
typedef struct rbk_spellings {
    rbk_dictionary texts; /* as they were written */
    rbk_dictionary keys;  /* case-folded, without what parts their words */
    rbk_buffer names;     /* of int32_t: for each text, the text that stands for it */
    rbk_buffer firsts;    /* of int32_t: for each key, its first text */
} rbk_spellings;

typedef struct rbk_spelling {
    int32_t name;        /* the number of the text that stands for it */
    const char *similar; /* if the text is new: an earlier one of which it seems a spelling; or NULL */
    bool is_merged;      /* that one stands for it. Notation such as f+b and f+B stays apart. */
} rbk_spelling;

rbk_status rbk_spellings_add(rbk_spellings *self, const char *text, rbk_arena *arena, rbk_spelling *found,
                             rbk_error *error);
const char *rbk_spellings_text(const rbk_spellings *self, int32_t name);

/* Here, since a page frees tables but has no utf8proc. */
static inline void rbk_spellings_free(rbk_spellings *self) {
    rbk_dictionary_free(&self->texts);
    rbk_dictionary_free(&self->keys);
    rbk_buffer_free(&self->names);
    rbk_buffer_free(&self->firsts);
}

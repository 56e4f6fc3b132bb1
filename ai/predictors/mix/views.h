/* The ways in which the mixer tells situations apart, and its constants, for each release. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MIX_MAX_VIEWS = 20 };

enum {
    MIX_CONTEXT = 1,
    MIX_GAP = 2,
    MIX_OWN = 4,
    MIX_LAST_CONTEXT = 8,
    MIX_FINE_GAP = 16,
    MIX_BY_RECENCY = 32 /* it knows actions by their recency ranks, not their names */
};

typedef struct mix_view {
    int32_t parts, length; /* `length` of their latest actions count too */
    int32_t fade;          /* it remembers about this many occurrences of a situation; 0 for all */
    int32_t percent;       /* its first weight */
} mix_view;

typedef struct mix_release {
    const mix_view *views;
    int32_t view_count;
    int32_t slowness;           /* a weight moves by one part in this many for each bit of error */
    bool discounts_variety;     /* a situation says less the more different actions have followed it */
    bool ignores_even_gaps;     /* views of time are silent until the time between actions has varied */
    bool scales_to_few_actions; /* among few, it learns faster and starts with less trust in plain counts */
} mix_release;

extern const mix_release mix_release_1, mix_release_2;

/* --band: the range in which the pooled win rate must lie. */
#pragma once

#include <runback/words.h>

enum { BAND_WHOLE = 100000 }; /* an edge is in thousandths of a percent */

typedef struct gate_band {
    const char *text; /* as typed; NULL if there is no band */
    int32_t low, high;
} gate_band;

/* Reads "35,65", and also "35%,65%" and "35-65". The band borrows the text. */
rbk_status band_parse(const char *text, gate_band *band, rbk_error *error);

/* From 0 to 1. */
static inline double band_share(int32_t edge) {
    return (double)edge / BAND_WHOLE;
}

static inline double band_percent(int32_t edge) {
    return 100.0 * edge / BAND_WHOLE;
}

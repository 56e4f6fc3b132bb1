#include "tools/gate/band.h"

#include <stdio.h>
#include <string.h>

/* Returns what follows the percentage, or NULL if there is none from 0 to 100. */
static const char *read_edge(const char *text, int32_t *edge) {
    text += strspn(text, " \t");
    size_t length = strspn(text, "0123456789.");
    char number[32];
    if (length >= sizeof number)
        return NULL;
    snprintf(number, sizeof number, "%.*s", (int)length, text);
    if (rbk_word_thousandths(number, "", 0, BAND_WHOLE, edge, &(rbk_error){0}) != RBK_OK)
        return NULL;
    return text + length + strspn(text + length, " \t%");
}

static bool read_edges(const char *text, gate_band *band) {
    const char *rest = read_edge(text, &band->low);
    if (!rest || (*rest != ',' && *rest != '-'))
        return false;
    rest = read_edge(rest + 1, &band->high);
    return rest && !*rest;
}

rbk_status band_parse(const char *text, gate_band *band, rbk_error *error) {
    *band = (gate_band){.text = text};
    if (!read_edges(text, band))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "--band needs LOW,HIGH: two win rates from 0 to 100 percent, such as 35,65, not '%.80s'", text);
    double low = band_percent(band->low), high = band_percent(band->high);
    if (low > high)
        return rbk_fail(error, RBK_ERROR_USAGE, "--band takes the lower win rate first: write %g,%g, not '%.80s'", high,
                        low, text);
    if (band->low == band->high)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "--band %.80s has no width, so nothing could pass; give a range, such as 35,65", text);
    if (high <= 1 && !strchr(text, '%'))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "--band is in percent: write %g,%g, or %g%%,%g%% if you do mean so few wins", 100 * low,
                        100 * high, low, high);
    if (band->low == 0 && band->high == BAND_WHOLE)
        return rbk_fail(error, RBK_ERROR_USAGE, "--band %.80s holds every win rate, so nothing could fail; narrow it",
                        text);
    return RBK_OK;
}

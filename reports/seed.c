#include "reports/seed.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool seed_from_text(const char *text, uint64_t *seed) {
    const char *digits = text + (*text == '+');
    if (!*digits || digits[strspn(digits, "0123456789")])
        return false;
    errno = 0;
    uint64_t number = strtoull(digits, NULL, 10);
    if (errno == 0)
        *seed = number;
    return errno == 0;
}

/* Some JSON tools write 7 as 7.0. From 2^53 they may have rounded it too. */
bool seed_from_json(const json_t *value, uint64_t *seed) {
    if (json_is_string(value))
        return seed_from_text(json_string_value(value), seed);
    double real = json_number_value(value);
    bool is_exact = json_is_integer(value) || (json_is_real(value) && real == trunc(real) && real < 0x1p53);
    if (!is_exact || real < 0)
        return false;
    *seed = json_is_integer(value) ? (uint64_t)json_integer_value(value) : (uint64_t)real;
    return true;
}

json_t *seed_json(uint64_t seed) {
    return seed > INT64_MAX ? json_sprintf("%" PRIu64, seed) : json_integer((json_int_t)seed);
}

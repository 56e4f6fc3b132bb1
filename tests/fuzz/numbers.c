/* Changing bytes at random seldom gives a file that is well formed but has a number at its limit. This does. */
#include "fuzz.h"

#include <runback/pack.h>

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { LARGEST_SMALL_PACKED = 0x7f }; /* msgpack writes numbers up to this as one byte */

/* Limits are powers of two, or round numbers. */
static int64_t draw_extreme(uint64_t bits) {
    static const int64_t leads[] = {1, 1, 2, 3, 5, 6};
    int64_t value = leads[(bits & 0xff) % RBK_COUNT(leads)], below = (bits >> 8 & 3) == 0;
    for (uint64_t zeroes = (bits >> 16 & 0xff) % 7; zeroes > 0; zeroes--)
        value *= 10;
    uint64_t kind = bits >> 24 & 7;
    if (kind < 2)
        value = INT64_C(1) << (bits >> 32 & 0xff) % 33;
    if (kind == 2)
        value = INT32_MAX;
    if (kind == 3)
        value = 0;
    return (bits >> 40 & 3) == 0 ? below - value : value - below;
}

size_t change_number(form numbers, uint8_t *data, size_t size, size_t most, uint64_t seed) {
    if (numbers == RAW || size == 0)
        return 0;
    size_t start = rbk_bytes_hash((rbk_bytes){"place", 5}, seed) % size;
    while (start < size &&
           (numbers == TEXT ? !isdigit(data[start]) : data[start] > LARGEST_SMALL_PACKED || isprint(data[start])))
        start++;
    if (start == size)
        return 0;
    size_t end = start + 1;
    int64_t value = draw_extreme(rbk_bytes_hash((rbk_bytes){"value", 5}, seed));
    rbk_buffer number = {0};
    if (numbers == TEXT) {
        while (start > 0 && (isdigit(data[start - 1]) || data[start - 1] == '-'))
            start--;
        while (end < size && isdigit(data[end]))
            end++;
        rbk_buffer_print(&number, "%" PRId64, value);
    } else {
        rbk_pack_int(&number, value);
    }
    size_t changed = size - (end - start) + number.size;
    if (changed <= most) {
        memmove(data + start + number.size, data + end, size - end);
        memcpy(data + start, number.data, number.size);
    }
    rbk_buffer_free(&number);
    return changed <= most ? changed : 0;
}

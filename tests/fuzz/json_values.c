/* Changing bytes at random seldom leaves valid JSON. This changes one value, and keeps the rest. */
#include "fuzz.h"

#include <jansson.h>
#include <string.h>

enum { MOST_TEXT = 1 << 16 };

static json_t *changed_text(const json_t *old, rbk_random *random) {
    static uint8_t text[MOST_TEXT];
    size_t size = json_string_length(old) < MOST_TEXT ? json_string_length(old) : MOST_TEXT;
    memcpy(text, json_string_value(old), size);
    size_t changed = rbk_random_percent(random, 50) ? change_number(TEXT, text, size, MOST_TEXT, random->state) : 0;
    return json_stringn((const char *)text, changed > 0 ? changed : LLVMFuzzerMutate(text, size, MOST_TEXT));
}

/* NULL stands for none. */
static json_t *other_value(json_t *old, rbk_random *random) {
    static const char *const others[] = {"null", "true", "false", "0",     "-1",   "0.5",   "1e300",      "-1e300",
                                         "\"\"", "[]",   "{}",    "[[0]]", "[{}]", "65537", "2147483647", "2147483648"};
    if (json_is_string(old) && rbk_random_percent(random, 70))
        return changed_text(old, random);
    if (json_is_array(old) && rbk_random_percent(random, 50)) {
        json_t *longer = json_copy(old);
        json_array_extend(longer, old);
        return longer;
    }
    if (rbk_random_percent(random, 15))
        return NULL;
    return json_loads(others[rbk_random_below(random, RBK_COUNT(others))], JSON_DECODE_ANY, NULL);
}

static bool goes_into(const json_t *inner, rbk_random *random) {
    return json_array_size(inner) + json_object_size(inner) > 0 && rbk_random_percent(random, 85);
}

/* The array or object must not be empty. */
static void change_inside(json_t *outer, rbk_random *random) {
    size_t index = (size_t)rbk_random_below(random, (int32_t)(json_array_size(outer) + json_object_size(outer)));
    void *member = json_object_iter(outer);
    for (size_t i = 0; member && i < index; i++)
        member = json_object_iter_next(outer, member);
    json_t *inner = member ? json_object_iter_value(member) : json_array_get(outer, index);
    if (goes_into(inner, random)) {
        change_inside(inner, random);
        return;
    }

    json_t *other = other_value(inner, random);
    if (member && other)
        json_object_iter_set_new(outer, member, other);
    else if (member)
        json_object_del(outer, json_object_iter_key(member));
    else if (other)
        json_array_set_new(outer, index, other);
    else
        json_array_remove(outer, index);
}

size_t change_json_value(uint8_t *data, size_t size, size_t most, uint64_t seed) {
    json_t *json = json_loadb((const char *)data, size, 0, NULL);
    size_t changed = 0;
    if (json_object_size(json) > 0) {
        change_inside(json, &(rbk_random){seed});
        bool fits = json_dumpb(json, NULL, 0, JSON_COMPACT) <= most;
        changed = fits ? json_dumpb(json, (char *)data, most, JSON_COMPACT) : 0;
    }
    json_decref(json);
    return changed;
}

/* Results are JSON: the same object is printed, saved and drawn. These help to make and to read it. */
#pragma once

#include "reports/stats/tally.h"

#include <runback/words.h>

#include <jansson.h>

enum { RESULTS_SCHEMA = 1 };

/* The key in `tags` of a --tag that was given without one. */
#define PLAIN_TAG "tag"

json_t *results_create(const char *command);
void results_print(const json_t *results, rbk_buffer *out);
/* Adds one value for people to read: text without its quotes. */
void results_add_value(const json_t *value, rbk_buffer *out);

/* Any bytes, as text that is safe to show; null for NULL. */
json_t *results_text(const char *text);
json_t *results_hash(uint64_t hash);
json_t *results_names(rbk_names names);
/* An object with each name as a key. */
json_t *results_name_set(rbk_names names);
json_t *results_options(rbk_options options);
json_t *results_estimate(estimate value);
/* Null for NAN, which stands for no data. */
json_t *results_real(double value);

/* These take over the value. */
static inline void put(json_t *object, const char *key, json_t *value) {
    json_object_set_new(object, key, value);
}

static inline void put_text(json_t *object, const char *key, const char *text) {
    put(object, key, results_text(text));
}

static inline void put_number(json_t *object, const char *key, int64_t number) {
    put(object, key, json_integer(number));
}

/* Adds to the array under the key, which is made if need be. */
void put_item(json_t *object, const char *key, json_t *item);
/* The same for each text, so an empty list makes no key. */
void put_texts(json_t *object, const char *key, rbk_names texts);

/* Saved results may have been edited, so these give "", 0 or no data for anything that is not as expected. */
const char *get_text(const json_t *object, const char *key);
double get_number(const json_t *object, const char *key);
estimate get_estimate(const json_t *object, const char *key);
estimate as_estimate(const json_t *value);
/* The keys of the object under the key. It borrows their text. */
rbk_names get_name_set(const json_t *object, const char *key, rbk_arena *arena);

/* Loops over the array under the key. */
#define EACH(item, object, key)                                                                     \
    for (const json_t *item##_list = json_object_get((object), (key)), *(item) = NULL; item##_list; \
         item##_list = NULL)                                                                        \
        for (size_t item##_index = 0; ((item) = json_array_get(item##_list, item##_index)); item##_index++)

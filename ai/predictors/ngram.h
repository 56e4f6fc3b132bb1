/* Predicts a player's next action from n-grams over their earlier ones: one model for each context, backed by one
 * over all contexts. */
#pragma once

#include "memory_file.h"

enum { NGRAM_MAX_ORDER = 5, NGRAM_CERTAIN = 1 << 24 };

/* A player's latest actions, oldest first. One history serves every context. */
typedef struct ngram_history {
    int32_t actions[NGRAM_MAX_ORDER - 1];
    int32_t length;
} ngram_history;

/* A trie that holds only the n-grams that have occurred. Start from zeroes. */
typedef struct ngram_model {
    rbk_buffer nodes; /* check it for failure after learning or unpacking */
} ngram_model;

void ngram_history_add(ngram_history *history, int32_t action);

/* `order` is the longest n-gram to use. The chances add up to about NGRAM_CERTAIN. */
void ngram_predict(const ngram_model *model, int32_t order, const ngram_history *history, int32_t context,
                   uint32_t *chances, int32_t action_count);
void ngram_learn(ngram_model *model, int32_t order, const ngram_history *history, int32_t context, int32_t action);

void ngram_pack(const ngram_model *model, rbk_buffer *out);
void ngram_unpack(ngram_model *model, memory_file *file, const rbk_value *saved);

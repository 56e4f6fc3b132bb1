#include "predictors/ngram.h"
#include "support.h"

enum { ACTIONS = 4 };

static ngram_model model;
static ngram_history history;

static double chance_of(int32_t context, int32_t action) {
    uint32_t chances[ACTIONS] = {0};
    ngram_predict(&model, NGRAM_MAX_ORDER, &history, context, chances, ACTIONS);
    cr_assert_float_eq((chances[0] + chances[1] + chances[2] + chances[3]) / (double)NGRAM_CERTAIN, 1, 0.01);
    return chances[action] / (double)NGRAM_CERTAIN;
}

static void see(int32_t context, int32_t action) {
    ngram_learn(&model, NGRAM_MAX_ORDER, &history, context, action);
    ngram_history_add(&history, action);
}

Test(ngram, a_blank_model_is_even) {
    for (int32_t action = 0; action < ACTIONS; action++)
        cr_assert_float_eq(chance_of(0, action), 1.0 / ACTIONS, 0.001);
}

Test(ngram, learns_a_long_pattern_and_then_stops_growing) {
    const int32_t pattern[] = {0, 0, 0, 1, 0, 2};
    for (int32_t i = 0; i < 120; i++)
        see(0, pattern[i % 6]);
    size_t size = model.nodes.size;
    for (int32_t i = 0; i < 6000; i++) {
        cr_assert_gt(chance_of(0, pattern[i % 6]), 0.5);
        cr_assert_gt(chance_of(1, pattern[i % 6]), 0.5, "a new context borrows from the others");
        see(0, pattern[i % 6]);
    }
    cr_assert_eq(model.nodes.size, size);
}

/* Small numbers are found through their places, until a node has too many children; large ones by a search. */
Test(ngram, chances_do_not_depend_on_how_actions_and_contexts_are_numbered) {
    enum { MANY = 24, SHIFT = 100 };
    ngram_model shifted = {0};
    ngram_history shifted_history = {0};
    rbk_random random = {1};
    for (int32_t i = 0; i < 2000; i++) {
        int32_t known = 1 + i * MANY / 2000, context = rbk_random_below(&random, known);
        uint32_t chances[SHIFT + MANY], shifted_chances[SHIFT + MANY];
        ngram_predict(&model, NGRAM_MAX_ORDER, &history, context, chances, SHIFT + MANY);
        ngram_predict(&shifted, NGRAM_MAX_ORDER, &shifted_history, context + SHIFT, shifted_chances, SHIFT + MANY);
        cr_assert_arr_eq(chances, shifted_chances + SHIFT, MANY * sizeof *chances, "at %d", i);

        int32_t action = rbk_random_below(&random, known);
        see(context, action);
        ngram_learn(&shifted, NGRAM_MAX_ORDER, &shifted_history, context + SHIFT, action + SHIFT);
        ngram_history_add(&shifted_history, action + SHIFT);
    }
    rbk_buffer_free(&shifted.nodes);
}

Test(ngram, each_context_has_its_own_habits) {
    rbk_random random = {1};
    for (int32_t i = 0; i < 500; i++) {
        int32_t context = rbk_random_below(&random, 2);
        see(context, context + 2);
    }
    cr_assert(chance_of(0, 2) > 0.5 && chance_of(1, 3) > 0.5);
}

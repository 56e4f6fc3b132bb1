/* A policy's snapshot, which an agent in Python keeps as bytes. */
#include "fuzz.h"

#include <runback/policy.h>

enum { FRAME_SKIP = 3, FRAMES = 8 };

static void play_on(rbk_policy *policy) {
    const rbk_spaces *spaces = rbk_policy_spaces(policy);
    float *features = RBK_NEW(&texts, float, spaces->feature_count);
    rbk_view view = {.observation = RBK_NEW(&texts, int32_t, duel->info->observation.count)};
    for (view.frame = 1; view.frame <= FRAMES; view.frame++) {
        rbk_policy_notice(policy, &(rbk_notice){.kind = RBK_NOTICE_ROUND_END, .event.actor = view.frame % RBK_SIDES});
        rbk_policy_nearest_action(policy, 0, rbk_policy_input(policy, 0));
        if (!rbk_policy_observe(policy, &view, features))
            continue;
        for (int32_t i = 0; i < spaces->feature_count; i++)
            require(features[i] >= spaces->features[i].low && features[i] <= spaces->features[i].high,
                    "a feature is within its bounds");
        must(rbk_policy_choose(policy, 0, view.frame, &error));
    }
}

void run_policy(const target *self, rbk_bytes input) {
    (void)self;
    rbk_policy *policy = NULL;
    must(rbk_policy_create(duel, 0, FRAME_SKIP, &policy, &error));
    if (accepted(rbk_policy_load(policy, input, &error)))
        play_on(policy);
    rbk_policy_destroy(policy);
}

void seed_policy(void) {
    rbk_policy *policy = NULL;
    rbk_buffer snapshot = {0};
    must(rbk_policy_create(duel, 0, FRAME_SKIP, &policy, &error));
    play_on(policy);
    rbk_policy_save(policy, &snapshot);
    add_seed(rbk_buffer_bytes(&snapshot));
    rbk_buffer_free(&snapshot);
    rbk_policy_destroy(policy);
}

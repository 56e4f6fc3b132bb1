/* What a learned policy sees and does: a flat observation, a table of actions, and frame skip.
 *
 * An rbk_policy is fed what an agent is told, and nothing else. Environments (runback/env.h) use one for each outside
 * side, and an agent that wraps a trained policy uses one too, so the two can't drift apart. In such an agent:
 *
 *   create    rbk_policy_create
 *   notice    rbk_policy_notice
 *   observe   if (rbk_policy_observe(policy, view, features)) rbk_policy_choose(policy, view->seat, decide(features))
 *   act       rbk_policy_input
 *
 * docs/reference/environments.md lists the features and the actions. */
#ifndef RUNBACK_POLICY_H
#define RUNBACK_POLICY_H

#include <runback/agent.h>

RBK_BEGIN

enum { RBK_MAX_FRAME_SKIP = 600 };

/* One number of an observation. Values are in the game's own units, and never outside the bounds. */
typedef struct rbk_feature {
    const char *name;
    float low, high;
    bool is_label; /* a whole number whose values are equal or not, never near */
} rbk_feature;

/* The same for both sides of a game. */
typedef struct rbk_spaces {
    const rbk_feature *features;
    const char *const *action_names;
    int32_t feature_count, action_count;
} rbk_spaces;

typedef struct rbk_policy rbk_policy;

/* For all the seats of one side, in one session. It decides on a match's first frame and then every `frame_skip`
 * frames, and holds its input in between. The game must outlive it. */
RBK_API rbk_status rbk_policy_create(const rbk_game *game, int32_t side, int32_t frame_skip, rbk_policy **policy,
                                     rbk_error *error);
RBK_API void rbk_policy_destroy(rbk_policy *policy);

/* They last as long as the policy. */
RBK_API const rbk_spaces *rbk_policy_spaces(const rbk_policy *policy);

/* Makes it as new, for another session. */
RBK_API void rbk_policy_restart(rbk_policy *policy);

/* A notice or a view for a seat of the other side is ignored. */
RBK_API void rbk_policy_notice(rbk_policy *policy, const rbk_notice *notice);

/* Call it with every view. If the seat must decide on this frame, it writes `feature_count` numbers and is true. */
RBK_API bool rbk_policy_observe(rbk_policy *policy, const rbk_view *view, float *features);

/* The seat's decision, from 0 to `action_count` - 1. */
RBK_API rbk_status rbk_policy_choose(rbk_policy *policy, int32_t seat, int32_t action, rbk_error *error);

/* What the seat holds on the frame of its latest view. */
RBK_API rbk_input rbk_policy_input(const rbk_policy *policy, int32_t seat);

/* For imitation: the action that is nearest to this input, as of the seat's latest decision. */
RBK_API int32_t rbk_policy_nearest_action(const rbk_policy *policy, int32_t seat, rbk_input input);

/* Everything that changes in it, for an agent's snapshot. */
RBK_API void rbk_policy_save(const rbk_policy *policy, rbk_buffer *snapshot);
RBK_API rbk_status rbk_policy_load(rbk_policy *policy, rbk_bytes snapshot, rbk_error *error);

RBK_END
#endif

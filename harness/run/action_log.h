/* What became of each action in a session, worked out from the events of any game. */
#pragma once

#include <runback/session.h>

/* An action is punished if it was blocked or missed, and its seat was hit on a later frame, before it was free again.
 * The game's `recovery` says when that is; or else its `action_facts`; or else, with two seats, its `busy`. The first
 * and the last need the state, which a lean recording lacks. */
typedef struct action_outcome {
    int32_t seat, action, context;
    int32_t match;               /* of the session, from 0 */
    int32_t frame, result_frame; /* when it started, and when it had its result */
    int32_t result;              /* an rbk_result; RBK_RESULT_NONE until it has one */
    int32_t punished_frame;      /* or 0 if it wasn't punished */
    int64_t damage;              /* that it dealt */
    int32_t punish_damage;       /* that its seat took in the punish */
    bool is_punish;              /* it punished an action of the other side's */
    int32_t free_frame;          /* if it failed: when its seat can act again, as far as is known */
} action_outcome;

/* One side's actions. Start from zeroes. */
typedef struct action_log {
    rbk_buffer outcomes;  /* of action_outcome, in the order they started; a seat's latest may still change */
    rbk_buffer latest;    /* of int32_t: for each of the side's seats, its latest outcome's index plus 1, or 0 */
    bool misses_punishes; /* some action failed where the game couldn't say who was free */
} action_log;

/* Takes in a frame of the match with this index. Frames on which nobody is busy and nothing happens may be skipped. */
void action_logs_note(action_log *const logs[RBK_SIDES], const rbk_game *game, const rbk_frame *frame, int32_t match);

/* Whether frames without events matter to the logs at all. They do where only `busy` can say who is free. */
static inline bool action_logs_need_every_frame(const rbk_game *game) {
    return !game->api->recovery && !game->api->action_facts && game->api->busy;
}

#define EACH_OUTCOME(outcome, log)                                                                    \
    for (const action_outcome *(outcome) = RBK_ITEMS((log)->outcomes, action_outcome),                \
                              *outcome##_end = (outcome) ? (outcome) + action_log_length(log) : NULL; \
         (outcome) != outcome##_end; (outcome)++)

static inline int32_t action_log_length(const action_log *log) {
    return RBK_LENGTH(log->outcomes, action_outcome);
}

/* The one loop. */
#include "session/session_private.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

enum { LONGEST_MATCH = 100000 }; /* frames */
enum { THOUGHT_PERIOD = 30 };    /* frames: the longest that kept thoughts go without being renewed */

rbk_status rbk_session_agent_error(const rbk_session *session, const rbk_session_side *side, rbk_error *error) {
    error->status = RBK_ERROR_AGENT;
    rbk_error_at(error, "agent '%s' on side %d, seed %" PRIu64 ", frame %d", side->agent->spec,
                 (int)(side - session->sides) + 1, session->seed, session->progress->frame);
    return RBK_ERROR_AGENT;
}

static inline void observe(const rbk_session *session, const rbk_session_side *side, const int32_t *now, int32_t seat) {
    const rbk_game *game = session->game;
    game->api->observe(game->rules, now, rbk_session_state(session, side->delay), seat, side->observation);
}

rbk_view rbk_session_next_view(rbk_session *session, int32_t seat) {
    const rbk_session_side *side = &session->sides[rbk_seat_side(session->game->info, seat)];
    assert(side->agent);
    observe(session, side, rbk_session_state(session, 0), seat);
    return (rbk_view){session->progress->frame + 1, seat, side->observation, session->inputs[seat], side->driving};
}

static inline void hold_input(rbk_session *session, rbk_session_side *side, int32_t seat, rbk_input input) {
    side->thoughts_stale |= input != session->inputs[seat];
    session->inputs[seat] = input;
}

static inline rbk_status observe_and_act(const rbk_session *session, const rbk_session_side *side, int32_t seat,
                                         bool driving, rbk_input *input, rbk_error *error) {
    if (side->observes) {
        rbk_view view = {session->progress->frame, seat, side->observation, session->inputs[seat], driving};
        RBK_TRY(side->agent->api.observe(side->self, &view, error));
    }
    return driving ? side->agent->api.act(side->self, seat, input, error) : RBK_OK;
}

/* This and watch_seat show the side's latest observation to its agent. */
static inline rbk_status drive_seat(rbk_session *session, rbk_session_side *side, int32_t seat, rbk_error *error) {
    rbk_input input = 0;
    if (RBK_AGENT_CALL(&side->crash_context, observe_and_act(session, side, seat, true, &input, error)) != RBK_OK)
        return rbk_session_agent_error(session, side, error);
    hold_input(session, side, seat, input & session->all_buttons);
    return RBK_OK;
}

static rbk_status watch_seat(rbk_session *session, rbk_session_side *side, int32_t seat, const rbk_input *given,
                             rbk_error *error) {
    rbk_input input = given ? given[seat] : 0;
    if (side->observes &&
        RBK_AGENT_CALL(&side->crash_context, observe_and_act(session, side, seat, false, NULL, error)) != RBK_OK)
        return rbk_session_agent_error(session, side, error);
    hold_input(session, side, seat, input);
    return RBK_OK;
}

static inline rbk_status choose_input(rbk_session *session, rbk_session_side *side, int32_t seat,
                                      const rbk_input *given, bool driving, rbk_error *error) {
    return driving ? drive_seat(session, side, seat, error) : watch_seat(session, side, seat, given, error);
}

static rbk_status gather_inputs(rbk_session *session, const rbk_input *given, bool playing, rbk_error *error) {
    if (given && !session->has_agents) {
        for (int32_t seat = 0; seat < session->seat_count; seat++)
            session->inputs[seat] = given[seat];
        return RBK_OK;
    }
    const int32_t *now = rbk_session_state(session, 0);
    for (rbk_session_side *side = session->sides; side < session->sides + RBK_SIDES; side++)
        for (int32_t seat = side->first_seat; seat < side->end_seat; seat++) {
            bool driving = playing && side->driving;
            if (side->agent && rbk_session_is_active(session, seat)) {
                if (side->observes)
                    observe(session, side, now, seat);
                RBK_TRY(choose_input(session, side, seat, given, driving, error));
            } else {
                hold_input(session, side, seat, given && !driving ? given[seat] : 0);
            }
        }
    return RBK_OK;
}

static inline int32_t next_in_ring(const rbk_session *session) {
    return session->progress->newest + 1 == session->ring_size ? 0 : session->progress->newest + 1;
}

/* Copies a state over the oldest in the ring. */
static inline int32_t *copy_ahead(rbk_session *session, const int32_t *from) {
    int32_t *state = session->ring + (size_t)next_in_ring(session) * (size_t)session->field_count;
    if (state != from)
        memcpy(state, from, (size_t)session->field_count * sizeof *state);
    return state;
}

static inline void advance_ring(rbk_session *session, const int32_t *copy) {
    session->progress->newest = next_in_ring(session);
    session->frame.state = copy;
}

/* Makes a copy of `from` the present state. */
static int32_t *push_state(rbk_session *session, const int32_t *from) {
    int32_t *state = copy_ahead(session, from);
    advance_ring(session, state);
    return state;
}

static rbk_status keep_thoughts(rbk_session *session, rbk_error *error) {
    bool are_due = session->progress->frame % THOUGHT_PERIOD == 1;
    for (int32_t i = 0; i < RBK_SIDES; i++) {
        rbk_session_side *side = &session->sides[i];
        side->thoughts_renewed = session->frame.thoughts[i] && (side->thoughts_stale || are_due);
        if (side->thoughts_renewed)
            RBK_TRY(rbk_session_explain(session, i, &side->thoughts, error));
        side->thoughts_stale = false;
    }
    return RBK_OK;
}

static rbk_status take_events(rbk_session *session, rbk_error *error) {
    const rbk_frame *frame = &session->frame;
    for (int32_t i = 0; i < frame->event_count; i++) {
        if (!rbk_event_is_sound(&frame->events[i], session->game->info))
            return rbk_fail(error, RBK_ERROR_FORMAT,
                            "frame %d: the game '%s' gave an event with a seat, context, category, action, result or "
                            "amount that it doesn't have, on seed %" PRIu64,
                            frame->number, session->game->api->name, session->seed);
        session->events.items[i].frame = frame->number;
        if (frame->events[i].kind == RBK_EVENT_MATCH_END) {
            session->progress->matches++;
            session->progress->match_start = frame->number;
        }
    }
    return session->has_agents ? rbk_session_perceive(session, error) : RBK_OK;
}

static inline rbk_status finish_frame(rbk_session *session, rbk_error *error) {
    rbk_frame *frame = &session->frame;
    frame->number = session->progress->frame;
    frame->event_count = session->events.count;
    frame->prediction_count = 0;
    if (frame->event_count > 0 || frame->number >= session->progress->next_due)
        RBK_TRY(take_events(session, error));
    return session->keep_thoughts ? keep_thoughts(session, error) : RBK_OK;
}

/* A session that has jumped or followed has left its instance behind. */
static rbk_status need_instance(const rbk_session *session, rbk_error *error) {
    RBK_TRY(rbk_game_need_playable(session->game, error));
    if (session->instance && rbk_instance_frame(session->instance) == session->progress->frame)
        return RBK_OK;
    return rbk_fail(error, RBK_ERROR_USAGE, "the game '%s' can't go on from the fields of frame %d alone",
                    session->game->api->name, session->progress->frame);
}

static rbk_status step_instance(rbk_session *session, rbk_error *error) {
    const rbk_progress *progress = session->progress;
    if (!session->allows_long_matches && progress->frame - progress->match_start > LONGEST_MATCH)
        return rbk_fail(error, RBK_ERROR_GAME,
                        "game '%s', seed %" PRIu64 ", frame %d: the match has not ended in %d frames; a game must end "
                        "each one with a `match_end` event, by a time limit if need be",
                        session->game->api->name, session->seed, progress->frame - 1, LONGEST_MATCH);

    RBK_TRY(rbk_instance_step(session->instance, session->inputs, &session->events, error));
    memcpy(session->inputs, rbk_instance_inputs(session->instance), (size_t)session->seat_count * sizeof(rbk_input));
    push_state(session, rbk_instance_state(session->instance));
    return RBK_OK;
}

static rbk_status step_any_game(rbk_session *session, const rbk_input *given, rbk_error *error) {
    const rbk_game *game = session->game;
    RBK_TRY(gather_inputs(session, given, true, error));
    session->events.count = 0;
    assert(session->instance || game->api->step);
    if (session->instance)
        return step_instance(session, error);
    game->api->step(game->rules, push_state(session, rbk_session_state(session, 0)), session->inputs, &session->events);
    return RBK_OK;
}

/* The same steps in a faster order. Both observations and the next state are written well before they are read, so
 * that the CPU works on all three at once. */
static inline rbk_status step_one_on_one(rbk_session *session, const rbk_input *given, rbk_error *error) {
    rbk_session_side *first = &session->sides[0], *second = &session->sides[1];
    const rbk_game *game = session->game;
    const int32_t *now = rbk_session_state(session, 0);
    if (first->observes)
        observe(session, first, now, 0);
    if (second->observes)
        observe(session, second, now, 1);
    int32_t *state = copy_ahead(session, now);

    RBK_TRY(choose_input(session, first, 0, given, first->driving, error));
    RBK_TRY(choose_input(session, second, 1, given, second->driving, error));
    advance_ring(session, state);
    session->events.count = 0;
    game->api->step(game->rules, state, session->inputs, &session->events);
    return RBK_OK;
}

rbk_status rbk_session_step(rbk_session *session, const rbk_input *given, rbk_error *error) {
    if (!session->is_one_on_one && !session->game->api->step)
        RBK_TRY(need_instance(session, error));
    if (session->progress->frame == INT32_MAX - 1)
        return rbk_fail(error, RBK_ERROR_LIMIT, "the session has reached the limit of %d frames", INT32_MAX - 1);
    session->progress->frame++;
    RBK_TRY(session->is_one_on_one ? step_one_on_one(session, given, error) : step_any_game(session, given, error));
    return finish_frame(session, error);
}

rbk_status rbk_session_follow(rbk_session *session, const rbk_frame *frame, rbk_error *error) {
    session->progress->frame = frame->number;
    session->frame.state = NULL;
    if (frame->state && session->game->api->observe) {
        if (!session->follows_checked_states)
            RBK_TRY(rbk_game_check_state(session->game, frame->number, frame->state, error));
        RBK_TRY(gather_inputs(session, frame->inputs, false, error));
        push_state(session, frame->state);
    }
    session->events.count = 0;
    for (int32_t i = 0; i < frame->event_count; i++)
        rbk_events_add(&session->events, frame->events[i]);
    return finish_frame(session, error);
}

rbk_status rbk_session_jump(rbk_session *session, int32_t frame, const int32_t *state, rbk_error *error) {
    RBK_TRY(rbk_game_check_state(session->game, frame, state, error));
    for (int32_t i = 0; i < session->ring_size; i++)
        push_state(session, state);
    session->progress->frame = session->frame.number = frame;
    return RBK_OK;
}

const rbk_frame *rbk_session_frame(const rbk_session *session) {
    return &session->frame;
}

rbk_instance *rbk_session_instance(const rbk_session *session) {
    return session->instance;
}

rbk_status rbk_session_check_game(rbk_session *session, rbk_error *error) {
    return session->instance ? rbk_instance_check(session->instance, error) : RBK_OK;
}

void rbk_session_allow_long_matches(rbk_session *session) {
    session->allows_long_matches = true;
}

int32_t rbk_session_matches(const rbk_session *session) {
    return session->progress->matches;
}

void rbk_session_drive(rbk_session *session, int32_t side, bool driving) {
    assert(side >= 0 && side < RBK_SIDES);
    const rbk_agent *agent = session->sides[side].agent;
    session->sides[side].driving = driving && agent && agent->api.act;
}

rbk_status rbk_session_explain(const rbk_session *session, int32_t index, rbk_thoughts *thoughts, rbk_error *error) {
    assert(index >= 0 && index < RBK_SIDES);
    const rbk_session_side *side = &session->sides[index];
    int32_t seat = rbk_game_leading_seat(session->game, rbk_session_state(session, 0), index);
    thoughts->count = thoughts->gauge_count = 0;
    if (side->agent && side->agent->api.explain &&
        RBK_AGENT_CALL(&side->crash_context, side->agent->api.explain(side->self, seat, thoughts, error)) != RBK_OK)
        return rbk_session_agent_error(session, side, error);
    return RBK_OK;
}

int32_t rbk_session_pattern_changes(const rbk_session *session, int32_t index) {
    const rbk_session_side *side = &session->sides[index];
    if (!side->agent || !side->agent->api.pattern_changes)
        return 0;
    return RBK_AGENT_NUMBER(&side->crash_context, side->agent->api.pattern_changes(side->self));
}

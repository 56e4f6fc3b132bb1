/* The one loop. */
#include "session/session_private.h"

#include <runback/fixed.h>

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { THOUGHT_PERIOD = 30 }; /* frames: the longest that kept thoughts go without being renewed */

rbk_status rbk_session_agent_error(const rbk_session *session, const rbk_session_side *side, rbk_error *error) {
    error->status = RBK_ERROR_AGENT;
    rbk_error_at(error, "agent '%s' on side %d, seed %" PRIu64 ", frame %d", side->agent->spec,
                 (int)(side - session->sides) + 1, session->seed, session->progress->frame);
    return RBK_ERROR_AGENT;
}

static rbk_status observe_and_act(rbk_session *session, rbk_session_side *side, int32_t seat, bool driving,
                                  rbk_input *input, rbk_error *error) {
    const rbk_agent_api *api = &side->agent->api;
    const rbk_game *game = session->game;
    if (api->observe) {
        game->api->observe(game->rules, rbk_session_state(session, 0), rbk_session_state(session, side->delay), seat,
                           session->observation);
        rbk_view view = {session->progress->frame, seat, session->observation, session->inputs[seat], driving};
        RBK_TRY(RBK_AGENT_CALL(&side->crash_context, api->observe(side->self, &view, error)));
    }
    if (driving) {
        RBK_TRY(RBK_AGENT_CALL(&side->crash_context, api->act(side->self, seat, input, error)));
        *input &= (rbk_input)((1U << game->info->buttons.count) - 1);
    }
    return RBK_OK;
}

static bool is_active(const rbk_session *session, int32_t seat) {
    const rbk_game *game = session->game;
    return !game->api->active || game->api->active(game->rules, rbk_session_state(session, 0), seat);
}

static rbk_status gather_inputs(rbk_session *session, const rbk_input *given, bool playing, rbk_error *error) {
    if (given && !session->has_agents) {
        for (int32_t seat = 0; seat < session->seat_count; seat++)
            session->inputs[seat] = given[seat];
        return RBK_OK;
    }
    for (rbk_session_side *side = session->sides; side < session->sides + RBK_SIDES; side++)
        for (int32_t seat = side->first_seat; seat < side->end_seat; seat++) {
            bool driving = playing && side->driving;
            rbk_input input = given && !driving ? given[seat] : 0;
            if (side->agent && is_active(session, seat) &&
                observe_and_act(session, side, seat, driving, &input, error) != RBK_OK)
                return rbk_session_agent_error(session, side, error);
            side->thoughts_stale |= input != session->inputs[seat];
            session->inputs[seat] = input;
        }
    return RBK_OK;
}

/* Makes a copy of `from` the present state. */
static int32_t *push_state(rbk_session *session, const int32_t *from) {
    rbk_progress *progress = session->progress;
    progress->newest = progress->newest + 1 == session->ring_size ? 0 : progress->newest + 1;
    int32_t *state = rbk_session_state(session, 0);
    if (state != from)
        memcpy(state, from, (size_t)session->field_count * sizeof *state);
    session->frame.state = state;
    return state;
}

static rbk_status keep_thoughts(rbk_session *session, rbk_error *error) {
    for (int32_t i = 0; i < RBK_SIDES; i++) {
        rbk_session_side *side = &session->sides[i];
        if (session->frame.thoughts[i] && (side->thoughts_stale || session->progress->frame % THOUGHT_PERIOD == 1))
            RBK_TRY(rbk_session_explain(session, i, &side->thoughts, error));
        side->thoughts_stale = false;
    }
    return RBK_OK;
}

static rbk_status finish_frame(rbk_session *session, rbk_error *error) {
    rbk_frame *frame = &session->frame;
    frame->number = session->progress->frame;
    frame->event_count = session->events.count;
    frame->prediction_count = 0;
    for (int32_t i = 0; i < frame->event_count; i++) {
        if (!rbk_event_is_sound(&frame->events[i], session->game->info))
            return rbk_fail(error, RBK_ERROR_FORMAT,
                            "frame %d: the game '%s' gave an event with a seat, context, category, action, result or "
                            "amount that it doesn't have",
                            frame->number, session->game->api->name);
        session->events.items[i].frame = frame->number;
        session->progress->matches += frame->events[i].kind == RBK_EVENT_MATCH_END;
    }
    if (session->has_agents && (frame->event_count > 0 || frame->number >= session->progress->next_due))
        RBK_TRY(rbk_session_perceive(session, error));
    return session->keep_thoughts ? keep_thoughts(session, error) : RBK_OK;
}

rbk_status rbk_session_step(rbk_session *session, const rbk_input *given, rbk_error *error) {
    const rbk_game *game = session->game;
    if (!game->api->step)
        return rbk_fail(error, RBK_ERROR_USAGE, "the game '%s' can't be played here: it has no `step`",
                        game->api->name);
    if (session->progress->frame == INT32_MAX - 1)
        return rbk_fail(error, RBK_ERROR_LIMIT, "the session has reached the limit of %d frames", INT32_MAX - 1);
    session->progress->frame++;
    RBK_TRY(gather_inputs(session, given, true, error));
    session->events.count = 0;
    game->api->step(game->rules, push_state(session, rbk_session_state(session, 0)), session->inputs, &session->events);
    return finish_frame(session, error);
}

static rbk_status check_state(const rbk_game *game, int32_t frame, const int32_t *state, rbk_error *error) {
    if (game->api->sound && !game->api->sound(game->rules, state))
        return rbk_fail(error, RBK_ERROR_FORMAT, "frame %d holds a state that the %s can't be in", frame,
                        game->api->name);
    return RBK_OK;
}

rbk_status rbk_session_follow(rbk_session *session, const rbk_frame *frame, rbk_error *error) {
    session->progress->frame = frame->number;
    session->frame.state = NULL;
    if (frame->state && session->game->api->observe) {
        RBK_TRY(check_state(session->game, frame->number, frame->state, error));
        RBK_TRY(gather_inputs(session, frame->inputs, false, error));
        push_state(session, frame->state);
    }
    session->events.count = 0;
    for (int32_t i = 0; i < frame->event_count; i++)
        rbk_events_add(&session->events, frame->events[i]);
    return finish_frame(session, error);
}

rbk_status rbk_session_jump(rbk_session *session, int32_t frame, const int32_t *state, rbk_error *error) {
    RBK_TRY(check_state(session->game, frame, state, error));
    for (int32_t i = 0; i < session->ring_size; i++)
        push_state(session, state);
    session->progress->frame = session->frame.number = frame;
    return RBK_OK;
}

const rbk_frame *rbk_session_frame(const rbk_session *session) {
    return &session->frame;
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

static rbk_status allocate(rbk_session *session, rbk_error *error) {
    const rbk_game_info *info = session->game->info;
    size_t seats = (size_t)session->seat_count, states = (size_t)session->ring_size * (size_t)session->field_count;
    session->progress_size =
        sizeof(rbk_progress) + seats * (sizeof(rbk_pending_notice) + sizeof(rbk_input)) + states * sizeof(int32_t);
    session->progress = rbk_arena_array(&session->arena, 1, session->progress_size);
    session->events.capacity = 4 * session->seat_count + 8;
    session->events.items = RBK_NEW(&session->arena, rbk_event, session->events.capacity);
    session->predictions = RBK_NEW(&session->arena, rbk_prediction, session->events.capacity);
    session->corrections = RBK_NEW(&session->arena, int32_t, session->events.capacity);
    session->observation = RBK_NEW(&session->arena, int32_t, info->observation.count);
    session->weights = RBK_NEW(&session->arena, uint32_t, info->actions.count);
    if (!session->progress || session->arena.failed)
        return rbk_fail_memory(error);
    session->pending_notices = (rbk_pending_notice *)(session->progress + 1);
    session->inputs = (rbk_input *)(session->pending_notices + seats);
    session->ring = session->inputs + seats;
    session->progress->next_due = INT32_MAX;
    session->frame = (rbk_frame){.inputs = session->inputs,
                                 .events = session->events.items,
                                 .predictions = session->predictions,
                                 .corrections = session->corrections};
    return RBK_OK;
}

static rbk_status start_agent(rbk_session *session, int32_t index, bool watching, rbk_error *error) {
    rbk_session_side *side = &session->sides[index];
    const rbk_agent *agent = side->agent;
    if (!watching && !agent->api.act)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "the agent '%s' only predicts and can't play '%s': that takes a game of turns, with `perform` "
                        "and `score` and no `busy`; use it with `runback predict`",
                        agent->spec, session->game->api->name);
    side->driving = !watching;
    side->crash_context.frame = &session->progress->frame;
    /* Stream 0 is the game's. */
    rbk_agent_start start = {index,
                             rbk_random_stream(session->seed, (uint64_t)agent->salt << 8 | (uint64_t)(index + 1))};
    side->self = agent->api.create ? NULL : agent->shared;
    if (agent->api.create &&
        RBK_AGENT_CALL(&side->crash_context, agent->api.create(agent->shared, &start, &side->self, error)) != RBK_OK)
        return rbk_session_agent_error(session, side, error);
    if (agent->memory.size > 0 && agent->api.load &&
        RBK_AGENT_CALL(&side->crash_context, agent->api.load(side->self, RBK_SAVE_MEMORY, agent->memory, error)) !=
            RBK_OK)
        return rbk_error_at(error, "agent '%s' can't load its memory", agent->spec);
    if (session->keep_thoughts && agent->api.explain)
        session->frame.thoughts[index] = &side->thoughts;
    return RBK_OK;
}

static rbk_status begin(rbk_session *session, const rbk_session_config *config, rbk_error *error) {
    const rbk_game *game = config->game;
    for (int32_t i = 0; i < RBK_SIDES; i++) {
        const rbk_agent *agent = config->agents[i];
        rbk_crash_context crash_context = {agent ? agent->spec : NULL, i + 1, config->seed, NULL};
        int32_t wanted =
            agent && agent->api.delay ? RBK_AGENT_NUMBER(&crash_context, agent->api.delay(agent->shared)) : 0;
        int32_t first = rbk_first_seat(game->info, i);
        session->sides[i] = (rbk_session_side){.agent = agent,
                                               .crash_context = crash_context,
                                               .first_seat = first,
                                               .end_seat = first + game->info->seats[i],
                                               .delay = rbk_clamp(wanted, game->delay[i], RBK_MAX_DELAY)};
        session->ring_size = rbk_max(session->ring_size, agent ? session->sides[i].delay + 1 : 1);
    }
    RBK_TRY(allocate(session, error));
    RBK_TRY(rbk_game_start(game, config->seed, session->ring, error));
    RBK_TRY(rbk_session_jump(session, 0, session->ring, error));
    for (int32_t i = 0; i < RBK_SIDES; i++)
        if (config->agents[i])
            RBK_TRY(start_agent(session, i, config->watching[i], error));
    return RBK_OK;
}

rbk_status rbk_session_create(const rbk_session_config *config, rbk_session **created, rbk_error *error) {
    rbk_session *session = malloc(sizeof *session);
    if (!session)
        return rbk_fail_memory(error);
    *session = (rbk_session){.game = config->game,
                             .seed = config->seed,
                             .keep_thoughts = config->keep_thoughts,
                             .has_agents = config->agents[0] || config->agents[1],
                             .seat_count = rbk_seat_count(config->game->info),
                             .field_count = config->game->info->state.count};
    rbk_status status = begin(session, config, error);
    if (status == RBK_OK)
        *created = session;
    else
        rbk_session_destroy(session);
    return status;
}

void rbk_session_destroy(rbk_session *session) {
    if (!session)
        return;
    for (const rbk_session_side *side = session->sides; side < session->sides + RBK_SIDES; side++)
        if (side->self && side->agent->api.create && side->agent->api.destroy)
            RBK_AGENT_DO(&side->crash_context, side->agent->api.destroy(side->self));
    rbk_arena_free(&session->arena);
    free(session);
}

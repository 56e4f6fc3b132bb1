/* Sets a session up, and takes it down. */
#include "session/session_private.h"

#include <runback/fixed.h>

#include <stdlib.h>

static rbk_status allocate(rbk_session *session, rbk_error *error) {
    const rbk_game_info *info = session->game->info;
    size_t seats = (size_t)session->seat_count, states = (size_t)session->ring_size * (size_t)session->field_count;
    session->progress_size =
        sizeof(rbk_progress) + seats * (sizeof(rbk_pending_notice) + sizeof(rbk_input)) + states * sizeof(int32_t);
    session->progress = rbk_arena_array(&session->arena, 1, session->progress_size);
    session->events.capacity = rbk_event_capacity(info);
    session->events.items = RBK_NEW(&session->arena, rbk_event, session->events.capacity);
    session->predictions = RBK_NEW(&session->arena, rbk_prediction, session->events.capacity);
    session->corrections = RBK_NEW(&session->arena, int32_t, session->events.capacity);
    for (int32_t i = 0; i < RBK_SIDES; i++)
        session->sides[i].observation = RBK_NEW(&session->arena, int32_t, info->observation.count);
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

static const char *lack_of(const rbk_agent *agent) {
    rbk_agent_traits traits = rbk_agent_traits_of(&agent->api);
    const char *lack = traits.lack ? traits.lack(agent->shared) : NULL;
    return lack ? lack : "a game of turns, with `perform` and `score` and no `busy`";
}

static rbk_status start_agent(rbk_session *session, int32_t index, bool watching, rbk_error *error) {
    rbk_session_side *side = &session->sides[index];
    const rbk_agent *agent = side->agent;
    if (!watching && !agent->api.act)
        return rbk_fail(
            error, RBK_ERROR_USAGE,
            "the agent '%s' only predicts and can't play '%s': that takes %s; use it with `runback predict`",
            agent->spec, session->game->api->name, lack_of(agent));
    if (rbk_cpu_level(agent) > 0 && (watching || !session->instance))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "the agent '%s' lives inside the game, so it can only play a session from its start: it can't "
                        "watch, predict or take over",
                        agent->spec);
    side->driving = !watching;
    side->observes = agent->api.observe != NULL;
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

static rbk_status start_game(rbk_session *session, const rbk_instance_start *start, rbk_error *error) {
    const rbk_game *game = session->game;
    if (!game->api->instances) {
        RBK_TRY(rbk_game_start(game, session->seed, session->ring, error));
        return rbk_session_jump(session, 0, session->ring, error);
    }
    session->frame.state = session->ring;
    if (!start)
        return RBK_OK;
    RBK_TRY(rbk_instance_open(game, start, &session->instance, error));
    return rbk_session_jump(session, 0, rbk_instance_state(session->instance), error);
}

static rbk_status begin(rbk_session *session, const rbk_session_config *config, const rbk_instance_start *start,
                        rbk_error *error) {
    const rbk_game *game = config->game;
    for (int32_t i = 0; i < RBK_SIDES; i++) {
        const rbk_agent *agent = config->agents[i];
        rbk_crash_context crash_context = {.agent = agent ? agent->spec : NULL, .side = i + 1, .seed = config->seed};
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
    if (session->is_one_on_one && session->has_agents)
        session->ring_size++; /* for the next state, which is copied before the agents act, and perhaps fail */
    RBK_TRY(allocate(session, error));
    RBK_TRY(start_game(session, start, error));
    for (int32_t i = 0; i < RBK_SIDES; i++)
        if (config->agents[i])
            RBK_TRY(start_agent(session, i, config->watching[i], error));
    return RBK_OK;
}

static bool is_one_on_one(const rbk_game *game) {
    return game->api->step && !game->api->instances && !game->api->active && game->info->seats[0] == 1 &&
           game->info->seats[1] == 1;
}

/* Without `start` it is a follower. */
static rbk_status create(const rbk_session_config *config, const rbk_instance_start *start, rbk_session **created,
                         rbk_error *error) {
    const rbk_game_info *info = config->game->info;
    rbk_session *session = malloc(sizeof *session);
    if (!session)
        return rbk_fail_memory(error);
    *session = (rbk_session){.game = config->game,
                             .seed = config->seed,
                             .keep_thoughts = config->keep_thoughts,
                             .has_agents = config->agents[0] || config->agents[1],
                             .is_one_on_one = is_one_on_one(config->game),
                             .all_buttons = (rbk_input)((1U << info->buttons.count) - 1),
                             .seat_count = rbk_seat_count(info),
                             .field_count = info->state.count};
    rbk_status status = begin(session, config, start, error);
    if (status == RBK_OK)
        *created = session;
    else
        rbk_session_destroy(session);
    return status;
}

static rbk_status create_playing(const rbk_session_config *config, rbk_instance_start start, rbk_session **created,
                                 rbk_error *error) {
    for (int32_t side = 0; side < RBK_SIDES; side++)
        if (config->agents[side] && !config->watching[side])
            start.cpu_levels[side] = rbk_cpu_level(config->agents[side]);
    return create(config, &start, created, error);
}

rbk_status rbk_session_create(const rbk_session_config *config, rbk_session **created, rbk_error *error) {
    return create_playing(config, (rbk_instance_start){.seed = config->seed}, created, error);
}

rbk_status rbk_session_create_replay(const rbk_session_config *config, const rbk_instance_start *start,
                                     rbk_session **created, rbk_error *error) {
    RBK_TRY(create_playing(config, *start, created, error));
    rbk_session_allow_long_matches(*created);
    return RBK_OK;
}

rbk_status rbk_session_create_follower(const rbk_session_config *config, rbk_session **created, rbk_error *error) {
    return create(config, NULL, created, error);
}

void rbk_session_destroy(rbk_session *session) {
    if (!session)
        return;
    for (const rbk_session_side *side = session->sides; side < session->sides + RBK_SIDES; side++)
        if (side->self && side->agent->api.create && side->agent->api.destroy)
            RBK_AGENT_DO(&side->crash_context, side->agent->api.destroy(side->self));
    rbk_instance_close(session->instance);
    rbk_arena_free(&session->arena);
    free(session);
}

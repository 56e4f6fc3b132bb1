#include "tools/gate/fight_player.h"

#include "run/record_session.h"

typedef struct merge_agent {
    const rbk_agent_spec *planned, *found;
} merge_agent;

static const rbk_agent_spec *reopen_agent(fight_player *self, const rbk_agent_spec *planned) {
    rbk_arena *arena = self->plan->findings.arena;
    const char *texts[RBK_SIDES] = {planned->text, planned->text};
    rbk_agent_spec *specs = RBK_NEW(arena, rbk_agent_spec, RBK_SIDES);
    rbk_game *game =
        specs ? shard_set_reopen(self->shards, self->plan->config->rules.catalog, texts, arena, specs) : NULL;
    if (!game)
        return NULL;
    if (self->merge_game)
        rbk_game_close(game);
    else
        self->merge_game = game;
    return specs;
}

const rbk_agent_spec *fight_agent(fight_player *self, const rbk_agent_spec *planned) {
    if (!self->shards)
        return planned;
    for (int32_t i = 0; i < RBK_LENGTH(self->merge_agents, merge_agent); i++)
        if (RBK_ITEMS(self->merge_agents, merge_agent)[i].planned == planned)
            return RBK_ITEMS(self->merge_agents, merge_agent)[i].found;
    merge_agent agent = {planned, reopen_agent(self, planned)};
    rbk_buffer_add(&self->merge_agents, &agent, sizeof agent);
    return agent.found;
}

static const stored_fight *find_stored(const fight_player *self, int32_t ai, gate_fight fight) {
    for (int32_t i = 0; ai == BASELINE && i < self->stored.count; i++)
        if (is_same_fight(self->stored.items[i].fight, fight))
            return &self->stored.items[i];
    return NULL;
}

bool fight_can_be_played(fight_player *self, int32_t ai, gate_fight fight) {
    const gate_config *config = self->plan->config;
    const planned_opponent *opponent = &self->plan->opponents[fight.opponent];
    bool has_ai =
        ai < ais_run(config) ? fight_agent(self, &config->ais[ai]) != NULL : find_stored(self, ai, fight) != NULL;
    return has_ai && !opponent->stale && fight_agent(self, &opponent->spec);
}

static rbk_status fail_damaged(const fight_player *self, gate_fight fight, rbk_error *error) {
    return rbk_fail(error, RBK_ERROR_FORMAT, "%s: its fight against %s doesn't replay as it was stored; --accept again",
                    self->plan->config->baseline_path, self->plan->opponents[fight.opponent].name);
}

static rbk_status give_stored_inputs(const fight_player *self, const stored_fight *stored, record_config *config,
                                     rbk_error *error) {
    const rbk_game_info *info = config->game->info;
    if (stored->frames > STORED_MOST_INPUTS / rbk_seat_count(info))
        return fail_damaged(self, stored->fight, error);
    rbk_input *rows = RBK_NEW(self->plan->findings.arena, rbk_input, stored->frames * rbk_seat_count(info));
    if (!rows)
        return rbk_fail_memory(error);
    if (!input_text_read(stored->inputs, side_columns(info, stored->fight.side, rows, stored->frames)))
        return fail_damaged(self, stored->fight, error);
    config->frames = stored->frames;
    config->given = rows;
    config->given_by = (rbk_side){.agent = self->stored.ai, .release = self->stored.release};
    return RBK_OK;
}

static rbk_status set_up(fight_player *self, int32_t ai, gate_fight fight, const stored_fight *stored,
                         record_config *config, rbk_error *error) {
    const gate_config *gate = self->plan->config;
    const planned_opponent *opponent = &self->plan->opponents[fight.opponent];
    *config = (record_config){
        .seed = gate->rules.first_seed + (uint64_t)fight.seed, .matches = gate->rules.matches, .frames = INT32_MAX};
    config->agents[fight.side] = stored ? NULL : fight_agent(self, &gate->ais[ai]);
    config->agents[!fight.side] = fight_agent(self, &opponent->spec);
    config->players[!fight.side] = opponent->name;
    config->game = self->shards ? self->merge_game : gate->rules.game;
    return stored ? give_stored_inputs(self, stored, config, error) : RBK_OK;
}

/* In the latest frame, on the AI's side. */
static int32_t count_changes(const played_fight *played, const rbk_game_info *info) {
    input_columns own =
        side_columns(info, played->fight.side, RBK_ITEMS(played->inputs, rbk_input), played_frames(played));
    int32_t changes = 0;
    for (int32_t seat = own.first_seat; own.frames > 1 && seat < own.end_seat; seat++) {
        const rbk_input *latest = &own.rows[(ptrdiff_t)(own.frames - 1) * own.seats + seat];
        changes += *latest != latest[-own.seats];
    }
    return changes;
}

static rbk_status play_frames(rbk_session *session, const record_config *config, int32_t most_changes,
                              played_fight *played, rbk_error *error) {
    const rbk_game_info *info = config->game->info;
    const rbk_frame *frame = rbk_session_frame(session);
    int32_t seats = rbk_seat_count(info), changes = 0;
    uint64_t hash = rbk_state_hash(frame->state, info->state.count, 0);
    scorer_begin(&played->score, config->game);
    while (rbk_session_matches(session) < config->matches && frame->number < config->frames &&
           frame->number < STORED_MOST_INPUTS / seats && changes < most_changes) {
        RBK_TRY(rbk_session_step(session, record_given(config, frame->number), error));
        scorer_add(&played->score, frame);
        hash = rbk_state_hash(frame->state, info->state.count, hash);
        rbk_buffer_add(&played->hashes, &hash, sizeof hash);
        rbk_buffer_add(&played->inputs, frame->inputs, (size_t)seats * sizeof *frame->inputs);
        RBK_TRY(rbk_buffer_check(&played->hashes, error));
        RBK_TRY(rbk_buffer_check(&played->inputs, error));
        changes += count_changes(played, info);
    }
    return scorer_check(&played->score, error);
}

static rbk_status play_session(const record_config *config, int32_t most_changes, rbk_arena *arena,
                               played_fight *played, rbk_error *error) {
    rbk_session_config setup = {.game = config->game, .seed = config->seed};
    rbk_session *session = NULL;
    rbk_status status = RBK_OK;
    for (int32_t side = 0; status == RBK_OK && side < RBK_SIDES; side++)
        if (config->agents[side])
            status = rbk_agent_spec_open(config->agents[side], config->game, &setup.agents[side], error);
    if (status == RBK_OK)
        status = rbk_session_create(&setup, &session, error);
    if (status == RBK_OK) {
        rbk_session_allow_long_matches(session);
        status = play_frames(session, config, most_changes, played, error);
    }

    const rbk_agent *ai = setup.agents[played->fight.side];
    played->release = ai && ai->api.release ? rbk_arena_print(arena, "%s", ai->api.release) : NULL;
    rbk_session_destroy(session);
    rbk_agent_close(setup.agents[0]);
    rbk_agent_close(setup.agents[1]);
    return status;
}

rbk_status fight_play(fight_player *self, int32_t ai, gate_fight fight, int32_t most_changes, played_fight *played,
                      rbk_error *error) {
    record_config config;
    played->fight = fight;
    const stored_fight *stored = find_stored(self, ai, fight);
    RBK_TRY(set_up(self, ai, fight, stored, &config, error));
    RBK_TRY(play_session(&config, most_changes, self->plan->findings.arena, played, error));

    if (stored && RBK_ITEMS(played->hashes, uint64_t)[played_frames(played) - 1] != stored->hash)
        return fail_damaged(self, fight, error);
    return RBK_OK;
}

rbk_status fight_play_inputs(fight_player *self, const stored_fight *stored, played_fight *played, rbk_error *error) {
    record_config config;
    played->fight = stored->fight;
    RBK_TRY(set_up(self, BASELINE, stored->fight, stored, &config, error));
    return play_session(&config, INT32_MAX, self->plan->findings.arena, played, error);
}

/* A fight that doesn't come out as it was stored must not be saved as the baseline's. */
static rbk_status check_stored(fight_player *self, gate_fight fight, rbk_error *error) {
    played_fight played = {0};
    rbk_status status = fight_play(self, BASELINE, fight, INT32_MAX, &played, error);
    played_fight_free(&played);
    return status;
}

rbk_status fight_record(fight_player *self, int32_t ai, gate_fight fight, const char *path, rbk_error *error) {
    if (find_stored(self, ai, fight))
        RBK_TRY(check_stored(self, fight, error));
    record_config config;
    RBK_TRY(set_up(self, ai, fight, find_stored(self, ai, fight), &config, error));
    rbk_agent_spec ghost;
    if (fight.opponent < self->plan->ghosts.player_count) {
        ghost = ghost_portable_spec(&self->plan->ghosts, &self->plan->ghosts.players[fight.opponent],
                                    self->plan->findings.arena);
        config.agents[!fight.side] = &ghost;
    }
    rbk_option tag = {"gate", self->plan->opponents[fight.opponent].name};
    config.file.path = path;
    config.tags = (rbk_options){&tag, 1};
    return record_session(&config, NULL, NULL, error);
}

void played_fight_free(played_fight *played) {
    scorer_free(&played->score);
    rbk_buffer_free(&played->hashes);
    rbk_buffer_free(&played->inputs);
    *played = (played_fight){0};
}

void fight_player_close(fight_player *self) {
    rbk_game_close(self->merge_game);
    rbk_buffer_free(&self->merge_agents);
}

/* The sessions that `play` runs. */
#include "view/play/play.h"

uint64_t fight_next_seed(const play *self) {
    return self->config->seed + (uint64_t)(play_is_blind(self) ? 0 : self->sessions_begun);
}

static const char *opponent_for(const play *self, int32_t part) {
    return play_is_blind(self) ? blind_opponent(self, part) : self->config->opponent;
}

/* So that a mistake shows before a player sits down. */
static rbk_status try_opponent(const play *self, const char *spec, rbk_error *error) {
    rbk_session_config setup = {.game = self->game};
    rbk_session *session = NULL;
    RBK_TRY(rbk_agent_open(self->config->catalog, spec, self->game, &setup.agents[1], error));
    rbk_status status = rbk_session_create(&setup, &session, error);
    rbk_session_destroy(session);
    rbk_agent_close(setup.agents[1]);
    return status;
}

rbk_status fights_plan(play *self, rbk_error *error) {
    int32_t parts = play_is_blind(self) ? PART_COUNT : 1;
    for (int32_t part = 0; part < parts && !self->config->two_people; part++)
        RBK_TRY(try_opponent(self, opponent_for(self, part), error));
    return fights_name_recordings(self, error);
}

rbk_status fight_begin(play *self, rbk_error *error) {
    fight *next = &self->fights[self->part];
    if (!self->two_people)
        RBK_TRY(rbk_agent_open(self->config->catalog, opponent_for(self, self->part), self->game, &next->agent, error));
    rbk_session_config setup = {
        .game = self->game, .seed = fight_next_seed(self), .agents = {NULL, next->agent}, .keep_thoughts = true};
    RBK_TRY(rbk_session_create(&setup, &next->session, error));
    rbk_header header = rbk_header_of(&setup);
    RBK_TRY(fight_open_recording(self, next, &header, error));
    scorer_begin(&next->score, self->game);
    duel_effects_clear(self);
    self->sessions_begun++;
    self->intro = INTRO_FRAMES;
    screen_go(self, SCREEN_FIGHT);
    return RBK_OK;
}

static void note_duel_frame(play *self, const rbk_frame *frame) {
    const rbk_duel_rules *rules = self->game->rules;
    const rbk_duel_state *state = (const rbk_duel_state *)frame->state;
    duel_effects_note(self, frame);
    if (state->clock == rules->round_time) {
        duel_effects_clear(self);
        self->intro = INTRO_FRAMES;
    }
}

static bool ends_match(const rbk_frame *frame) {
    for (int32_t i = 0; i < frame->event_count; i++)
        if (frame->events[i].kind == RBK_EVENT_MATCH_END)
            return true;
    return false;
}

static rbk_input take_input(play *self, int32_t side) {
    bool alone = !self->two_people;
    return self->is_duel ? duel_input(self, side, alone) : controls_take(&self->controls, side, alone);
}

rbk_status fight_step(play *self, rbk_error *error) {
    fight *now = &self->fights[self->part];
    const rbk_frame *frame = rbk_session_frame(now->session);
    rbk_input inputs[RBK_SIDES] = {take_input(self, 0), 0};
    if (self->two_people)
        inputs[1] = take_input(self, 1);
    int32_t matches = rbk_session_matches(now->session);
    if (!self->is_duel && ends_match(frame))
        self->intro = INTRO_FRAMES; /* held on the next match's first frame */
    RBK_TRY(rbk_session_step(now->session, inputs, error));
    RBK_TRY(rbk_writer_add(now->writer, frame, error));
    scorer_add(&now->score, frame);
    if (self->is_duel)
        note_duel_frame(self, frame);
    audio_play_events(self->audio, frame, 0);
    if (rbk_session_matches(now->session) > matches) {
        screen_go(self, SCREEN_RESULT);
        return rbk_writer_flush(now->writer, error);
    }
    return RBK_OK;
}

static rbk_status finish(play *self, int32_t part, rbk_error *error) {
    fight *done = &self->fights[part];
    rbk_status status = done->writer ? fight_finish_recording(self, part, error) : RBK_OK;
    rbk_writer_close(done->writer);
    rbk_session_destroy(done->session);
    rbk_agent_close(done->agent);
    scorer_free(&done->score);
    *done = (fight){0};
    return status;
}

rbk_status fights_finish(play *self, rbk_error *error) {
    rbk_status status = RBK_OK;
    for (int32_t part = 0; part < PART_COUNT; part++)
        if (finish(self, part, error) != RBK_OK)
            status = error->status;
    return status;
}

const char *fight_name(const play *self, int32_t side) {
    static const char *const blind_names[PART_COUNT] = {"Warm-up", "First opponent", "Second opponent"};
    if (side == 1 && !self->two_people)
        return play_is_blind(self) ? blind_names[self->part] : self->config->opponent;
    if (self->config->players[side])
        return self->config->players[side];
    if (side == 1)
        return "Player 2";
    return self->two_people ? "Player 1" : "You";
}

#include "tools/verify/sync.h"

#include "tools/verify/verify.h"

#include <runback/fixed.h>

#include <stdio.h>
#include <string.h>

/* What a run did on some consecutive frames. */
typedef struct track {
    rbk_buffer inputs, predictions;
    rbk_buffer hashes; /* of uint64_t: each frame's state */
} track;

typedef struct trial {
    const loaded_recording *recording;
    rbk_buffer inputs; /* the recorded ones, a row for each frame */
    int32_t frames, seats;
    rbk_agent *agent; /* NULL while the game is tested alone */
    int32_t side;
    rbk_session *session;
    rbk_buffer checkpoint, memory, scratch;
    track expected;
    json_t *fault; /* the first that the test under way has found */
    rbk_arena arena;
} trial;

typedef rbk_status test(trial *self, rbk_error *error);

static const rbk_frame *latest(const trial *self) {
    return rbk_session_frame(self->session);
}

/* Takes over the two values. */
static void differ(trial *self, const char *field, json_t *first, json_t *second, const char *when) {
    rbk_buffer text = {0};
    rbk_buffer_print(&text, "frame %d: %s was ", latest(self)->number, field);
    results_add_value(first, &text);
    rbk_buffer_print(&text, ", and %s it is ", when);
    results_add_value(second, &text);
    self->fault = json_pack("{s:i,s:o,s:o,s:o,s:o}", "frame", latest(self)->number, "field", results_text(field),
                            "first", first, "second", second, "message", results_text(rbk_buffer_text(&text)));
    rbk_buffer_free(&text);
}

static rbk_status restart(trial *self, rbk_error *error) {
    rbk_session_config config = {.game = self->recording->game, .seed = self->recording->header->seed};
    config.agents[self->side] = self->agent;
    config.watching[self->side] = self->agent && !self->agent->api.act;
    rbk_session_destroy(self->session);
    self->session = NULL;
    return rbk_session_create(&config, &self->session, error);
}

static rbk_status step(trial *self, rbk_error *error) {
    size_t row = (size_t)latest(self)->number * (size_t)self->seats;
    return rbk_session_step(self->session, RBK_ITEMS(self->inputs, rbk_input) + row, error);
}

static rbk_status go_back(trial *self, rbk_error *error) {
    return rbk_session_rewind(self->session, rbk_buffer_bytes(&self->checkpoint), error);
}

static json_t *events_json(const trial *self, const rbk_frame *frame) {
    rbk_buffer text = {0};
    events_describe(self->recording->game->info, frame, &text);
    json_t *value = results_text(rbk_buffer_text(&text));
    rbk_buffer_free(&text);
    return value;
}

static rbk_status test_game(trial *self, rbk_error *error) {
    static const char when[] = "after a rewind";
    rbk_fields fields = self->recording->game->info->state;
    RBK_TRY(restart(self, error));
    for (const rbk_frame *now = latest(self); !self->fault && now->number < self->frames;) {
        RBK_TRY(rbk_session_checkpoint(self->session, &self->checkpoint, error));
        RBK_TRY(step(self, error));
        rbk_buffer_cut(&self->scratch, 0);
        rbk_buffer_add(&self->scratch, now->state, (size_t)fields.count * sizeof *now->state);
        rbk_buffer_add(&self->scratch, now->events, (size_t)now->event_count * sizeof *now->events);
        RBK_TRY(rbk_buffer_check(&self->scratch, error));
        const int32_t *state = RBK_ITEMS(self->scratch, int32_t);
        rbk_frame first = {.events = (const rbk_event *)(state + fields.count), .event_count = now->event_count};
        RBK_TRY(go_back(self, error));
        RBK_TRY(step(self, error));
        int32_t at = first_difference(state, now->state, fields.count);
        if (at != RBK_NOBODY)
            differ(self, fields.items[at].name, field_json(&fields.items[at], state[at]),
                   field_json(&fields.items[at], now->state[at]), when);
        else if (!events_match(&first, now))
            differ(self, "events", events_json(self, &first), events_json(self, now), when);
    }
    return RBK_OK;
}

static uint64_t state_hash(const trial *self) {
    return rbk_state_hash(latest(self)->state, self->recording->game->info->state.count, 0);
}

/* Plays up to frame `end`, and keeps what happened as `expected`. */
static rbk_status lay_track(trial *self, int32_t end, rbk_error *error) {
    track *kept = &self->expected;
    rbk_buffer_cut(&kept->inputs, 0);
    rbk_buffer_cut(&kept->predictions, 0);
    rbk_buffer_cut(&kept->hashes, 0);
    for (const rbk_frame *now = latest(self); now->number < end;) {
        RBK_TRY(step(self, error));
        uint64_t hash = state_hash(self);
        rbk_buffer_add(&kept->inputs, now->inputs, (size_t)self->seats * sizeof *now->inputs);
        rbk_buffer_add(&kept->predictions, now->predictions, (size_t)now->prediction_count * sizeof *now->predictions);
        rbk_buffer_add(&kept->hashes, &hash, sizeof hash);
    }
    RBK_TRY(rbk_buffer_check(&kept->inputs, error));
    RBK_TRY(rbk_buffer_check(&kept->predictions, error));
    return rbk_buffer_check(&kept->hashes, error);
}

static json_t *input_json(trial *self, rbk_input input) {
    rbk_buffer_cut(&self->scratch, 0);
    rbk_input_describe(self->recording->game->info, input, &self->scratch);
    return results_text(rbk_buffer_text(&self->scratch));
}

static json_t *prediction_json(trial *self, const rbk_prediction *made) {
    if (!made)
        return json_string("none");
    const char *const *names = self->recording->game->info->actions.items;
    return results_text(rbk_arena_print(&self->arena, "%s at %.3f%% (%s, which came, at %.3f%%)", names[made->guess],
                                        100.0 * made->guess_chance / RBK_ONE, names[made->action],
                                        100.0 * made->chance / RBK_ONE));
}

/* `*next` is the first of the expected predictions that has not been met. */
static void compare_predictions(trial *self, int32_t *next, const char *when) {
    const rbk_frame *now = latest(self);
    for (int32_t i = 0; !self->fault && i < now->prediction_count; i++, ++*next) {
        const rbk_prediction *first = *next < RBK_LENGTH(self->expected.predictions, rbk_prediction)
                                          ? &RBK_ITEMS(self->expected.predictions, rbk_prediction)[*next]
                                          : NULL;
        if (!first || memcmp(first, &now->predictions[i], sizeof *first) != 0)
            differ(self, "prediction", prediction_json(self, first), prediction_json(self, &now->predictions[i]), when);
    }
}

/* Plays the frames of `expected` again, up to the first that differs. */
static rbk_status follow_track(trial *self, const char *when, rbk_error *error) {
    const rbk_frame *now = latest(self);
    const uint64_t *hashes = RBK_ITEMS(self->expected.hashes, uint64_t);
    for (int32_t i = 0, prediction = 0; !self->fault && i < RBK_LENGTH(self->expected.hashes, uint64_t); i++) {
        RBK_TRY(step(self, error));
        const rbk_input *inputs = RBK_ITEMS(self->expected.inputs, rbk_input) + (size_t)i * (size_t)self->seats;
        int32_t seat = first_difference(inputs, now->inputs, self->seats);
        if (seat != RBK_NOBODY)
            differ(self, rbk_arena_print(&self->arena, "p%d.input", seat + 1), input_json(self, inputs[seat]),
                   input_json(self, now->inputs[seat]), when);
        else if (hashes[i] != state_hash(self))
            differ(self, "hash", results_hash(hashes[i]), results_hash(state_hash(self)), when);
        else
            compare_predictions(self, &prediction, when);
    }
    return RBK_OK;
}

/* One session ends before the other starts, because an agent need not serve two at once. */
static rbk_status test_determinism(trial *self, rbk_error *error) {
    RBK_TRY(restart(self, error));
    RBK_TRY(lay_track(self, self->frames, error));
    RBK_TRY(restart(self, error));
    return follow_track(self, "in a second session", error);
}

static rbk_status play_twice(trial *self, int32_t end, rbk_error *error) {
    int32_t start = latest(self)->number;
    RBK_TRY(rbk_session_checkpoint(self->session, &self->checkpoint, error));
    RBK_TRY(lay_track(self, end, error));
    RBK_TRY(go_back(self, error));
    char when[48];
    snprintf(when, sizeof when, "after a rewind to frame %d", start);
    return follow_track(self, when, error);
}

/* What a snapshot leaves out may not show within one frame, so the second half is then played twice over. */
static rbk_status test_snapshots(trial *self, rbk_error *error) {
    RBK_TRY(restart(self, error));
    while (!self->fault && latest(self)->number < self->frames)
        RBK_TRY(play_twice(self, latest(self)->number + 1, error));
    if (self->fault)
        return RBK_OK;
    RBK_TRY(restart(self, error));
    RBK_TRY(lay_track(self, self->frames / 2, error));
    return play_twice(self, self->frames, error);
}

static void fault_memory(trial *self, const char *message) {
    self->fault =
        json_pack("{s:i,s:s,s:n,s:n,s:o}", "frame", self->frames, "field", "memory", "first", "second", "message",
                  results_text(rbk_arena_print(&self->arena, "frame %d: %s", self->frames, message)));
}

static rbk_status test_memory(trial *self, rbk_error *error) {
    rbk_buffer *first = &self->memory, *second = &self->scratch;
    if (!self->agent->api.save)
        return RBK_OK;
    RBK_TRY(restart(self, error));
    RBK_TRY(lay_track(self, self->frames, error));
    rbk_buffer_cut(first, 0);
    rbk_buffer_cut(second, 0);
    /* An agent that learns nothing may refuse to save a memory. */
    if (rbk_session_save_memory(self->session, self->side, first, error) != RBK_OK || first->size == 0)
        return rbk_buffer_check(first, error);
    self->agent->memory = rbk_buffer_bytes(first);
    if (restart(self, error) != RBK_OK || rbk_session_save_memory(self->session, self->side, second, error) != RBK_OK) {
        fault_memory(self, error->message);
        return RBK_OK;
    }
    size_t same = 0;
    while (same < first->size && same < second->size && first->data[same] == second->data[same])
        same++;
    if (same < first->size || same < second->size)
        fault_memory(self, rbk_arena_print(&self->arena,
                                           "its memory of %zu bytes, loaded and saved again, has %zu and first differs "
                                           "at byte %zu",
                                           first->size, second->size, same));
    return RBK_OK;
}

/* Puts whether it passed under `verdict`, and the fault or null under `key`. */
static rbk_status run_test(trial *self, test *which, json_t *row, const char *verdict, const char *key,
                           rbk_error *error) {
    rbk_status status = which(self, error);
    put(row, verdict, json_boolean(status == RBK_OK && !self->fault));
    if (status != RBK_OK || self->fault)
        put(row, "ok", json_false());
    put(row, key, self->fault ? self->fault : json_null());
    self->fault = NULL;
    return status;
}

static rbk_status test_save_and_load(trial *self, rbk_error *error) {
    RBK_TRY(test_snapshots(self, error));
    return self->fault ? RBK_OK : test_memory(self, error);
}

static rbk_status test_agent(trial *self, const sync_config *config, bool recorded, json_t *results, rbk_error *error) {
    const rbk_side *side = &self->recording->header->sides[self->side];
    const char *spec = recorded ? side->agent : config->ai;
    json_t *row = json_pack("{s:o,s:i,s:b,s:b}", "agent", results_text(spec), "side", self->side + 1, "recorded",
                            recorded, "ok", true);
    if (recorded && !agent_is_harmless(spec)) {
        put_text(row, "reason", "it is not built in, or it names a file; name it with --ai to test it");
        json_object_del(row, "ok");
        put_item(results, "skipped", row);
        return RBK_OK;
    }
    rbk_status status = rbk_agent_open(config->catalog, spec, self->recording->game, &self->agent, error);
    if (status != RBK_OK && recorded) {
        put_text(row, "reason", error->message);
        json_object_del(row, "ok");
        put_item(results, "skipped", row);
        return RBK_OK;
    }
    if (status == RBK_OK && recorded)
        self->agent->memory = side->memory;
    if (status == RBK_OK)
        status = run_test(self, test_determinism, row, "deterministic", "determinism_fault", error);
    if (status == RBK_OK)
        status = run_test(self, test_save_and_load, row, "save_complete", "save_fault", error);
    if (json_is_false(json_object_get(row, "ok")))
        put(results, "ok", json_false());
    put_item(results, "agents", row);
    rbk_session_destroy(self->session);
    rbk_agent_close(self->agent);
    self->session = NULL;
    self->agent = NULL;
    return status;
}

static rbk_status test_all(trial *self, const sync_config *config, json_t *results, rbk_error *error) {
    const rbk_header *header = self->recording->header;
    for (const rbk_stored_frame *stored; (stored = recording_next_unbroken(self->recording)); self->frames++)
        rbk_buffer_add(&self->inputs, stored->frame.inputs, (size_t)self->seats * sizeof(rbk_input));
    RBK_TRY(rbk_buffer_check(&self->inputs, error));
    json_object_update_new(results, json_pack("{s:b,s:[],s:[]}", "ok", true, "agents", "skipped"));
    RBK_TRY(run_test(self, test_game, results, "game_ok", "game_fault", error));
    if (!json_is_true(json_object_get(results, "game_ok")))
        return RBK_OK; /* every agent would be blamed for it */
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        self->side = side;
        if (header->sides[side].agent)
            RBK_TRY(test_agent(self, config, true, results, error));
    }
    self->side = !rbk_header_player_side(header, config->side);
    return config->ai ? test_agent(self, config, false, results, error) : RBK_OK;
}

rbk_status sync_check(const sync_config *config, const loaded_recording *recording, json_t *results, rbk_error *error) {
    RBK_TRY(recording_need_game(recording, error));
    trial self = {.recording = recording, .seats = rbk_seat_count(recording->game->info)};
    rbk_status status = test_all(&self, config, results, error);
    rbk_session_destroy(self.session);
    rbk_buffer *buffers[] = {&self.inputs,          &self.checkpoint,           &self.memory,         &self.scratch,
                             &self.expected.inputs, &self.expected.predictions, &self.expected.hashes};
    for (int32_t i = 0; i < RBK_COUNT(buffers); i++)
        rbk_buffer_free(buffers[i]);
    rbk_arena_free(&self.arena);
    return status == RBK_OK ? RBK_OK : rbk_error_at(error, "%s", recording->path);
}

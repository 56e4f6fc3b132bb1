#include "tools/verify/sync.h"

#include "session/cpu_agent.h"
#include "tools/verify/sync_instances.h"

#include <runback/fixed.h>

#include <assert.h>
#include <stdio.h>
#include <string.h>

/* What a run did on some consecutive frames. */
typedef struct frame_log {
    rbk_buffer inputs, predictions;
    rbk_buffer hashes; /* of uint64_t: each frame's state */
} frame_log;

typedef struct sync_tester {
    const loaded_recording *recording;
    rbk_buffer inputs; /* the recorded ones, a row for each frame */
    int32_t frames, seats;
    rbk_agent *agent; /* NULL while the game is tested alone */
    int32_t side;
    rbk_session *session;
    rbk_buffer checkpoint, memory, scratch;
    frame_log expected;
    sync_fault *fault; /* where the test under way puts the first that it finds */
    rbk_arena *arena;
} sync_tester;

static const rbk_frame *latest(const sync_tester *self) {
    return rbk_session_frame(self->session);
}

static bool has_failed(const sync_tester *self) {
    return self->fault->message != NULL;
}

static void note_fault(sync_tester *self, const char *field, frame_value first, frame_value second, const char *when) {
    assert(!has_failed(self));
    int32_t frame = latest(self)->number;
    self->fault->found = (difference){frame, rbk_arena_print(self->arena, "%s", field), first, second};
    self->fault->message = rbk_arena_print(self->arena, "frame %d: %s was %s, and %s it is %s", frame, field,
                                           first.text, when, second.text);
}

static rbk_status restart(sync_tester *self, rbk_error *error) {
    rbk_session_config config = {.game = self->recording->game, .seed = self->recording->header->seed};
    config.agents[self->side] = self->agent;
    config.watching[self->side] = self->agent && !self->agent->api.act;
    rbk_session_destroy(self->session);
    self->session = NULL;
    rbk_instance_start start = rbk_header_start(self->recording->header);
    return rbk_session_create_replay(&config, &start, &self->session, error);
}

static rbk_status step(sync_tester *self, rbk_error *error) {
    size_t row = (size_t)latest(self)->number * (size_t)self->seats;
    return rbk_session_step(self->session, RBK_ITEMS(self->inputs, rbk_input) + row, error);
}

static rbk_status rewind_session(sync_tester *self, rbk_error *error) {
    return rbk_session_rewind(self->session, rbk_buffer_bytes(&self->checkpoint), error);
}

static rbk_status test_game(sync_tester *self, rbk_error *error) {
    static const char when[] = "after a rewind";
    const rbk_game_info *info = self->recording->game->info;
    rbk_fields fields = info->state;
    RBK_TRY(restart(self, error));
    for (const rbk_frame *now = latest(self); !has_failed(self) && now->number < self->frames;) {
        RBK_TRY(rbk_session_checkpoint(self->session, &self->checkpoint, error));
        RBK_TRY(step(self, error));
        rbk_buffer_cut(&self->scratch, 0);
        rbk_buffer_add(&self->scratch, now->state, (size_t)fields.count * sizeof *now->state);
        rbk_buffer_add(&self->scratch, now->events, (size_t)now->event_count * sizeof *now->events);
        RBK_TRY(rbk_buffer_check(&self->scratch, error));
        const int32_t *state = RBK_ITEMS(self->scratch, int32_t);
        rbk_frame first = {.events = (const rbk_event *)(state + fields.count), .event_count = now->event_count};

        RBK_TRY(rewind_session(self, error));
        RBK_TRY(step(self, error));
        int32_t at = first_difference(state, now->state, fields.count);
        if (at != RBK_NOBODY)
            note_fault(self, fields.items[at].name, value_of_field(&fields.items[at], state[at], self->arena),
                       value_of_field(&fields.items[at], now->state[at], self->arena), when);
        else if (!events_match(&first, now))
            note_fault(self, "events", value_of_events(info, &first, self->arena),
                       value_of_events(info, now, self->arena), when);
    }
    return RBK_OK;
}

static uint64_t state_hash(const sync_tester *self) {
    return rbk_state_hash(latest(self)->state, self->recording->game->info->state.count, 0);
}

/* Plays up to frame `end`, and logs what happened as `expected`. */
static rbk_status play_and_log(sync_tester *self, int32_t end, rbk_error *error) {
    frame_log *log = &self->expected;
    rbk_buffer_cut(&log->inputs, 0);
    rbk_buffer_cut(&log->predictions, 0);
    rbk_buffer_cut(&log->hashes, 0);
    for (const rbk_frame *now = latest(self); now->number < end;) {
        RBK_TRY(step(self, error));
        uint64_t hash = state_hash(self);
        rbk_buffer_add(&log->inputs, now->inputs, (size_t)self->seats * sizeof *now->inputs);
        rbk_buffer_add(&log->predictions, now->predictions, (size_t)now->prediction_count * sizeof *now->predictions);
        rbk_buffer_add(&log->hashes, &hash, sizeof hash);
    }
    RBK_TRY(rbk_buffer_check(&log->inputs, error));
    RBK_TRY(rbk_buffer_check(&log->predictions, error));
    return rbk_buffer_check(&log->hashes, error);
}

static frame_value value_of_prediction(sync_tester *self, const rbk_prediction *made) {
    if (!made)
        return value_of_text("none", self->arena);
    const char *const *names = self->recording->game->info->actions.items;
    const char *text =
        rbk_arena_print(self->arena, "%s at %.3f%% (%s, which came, at %.3f%%)", names[made->guess],
                        100.0 * made->guess_chance / RBK_ONE, names[made->action], 100.0 * made->chance / RBK_ONE);
    return (frame_value){.kind = VALUE_TEXT, .text = text};
}

/* `*next` is the first of the expected predictions that has not been met. */
static void compare_predictions(sync_tester *self, int32_t *next, const char *when) {
    const rbk_frame *now = latest(self);
    const rbk_prediction *expected = RBK_ITEMS(self->expected.predictions, rbk_prediction);
    int32_t expected_count = RBK_LENGTH(self->expected.predictions, rbk_prediction);
    for (int32_t i = 0; !has_failed(self) && i < now->prediction_count; i++, ++*next) {
        const rbk_prediction *first = *next < expected_count ? &expected[*next] : NULL;
        const rbk_prediction *second = &now->predictions[i];
        if (!first || memcmp(first, second, sizeof *first) != 0)
            note_fault(self, "prediction", value_of_prediction(self, first), value_of_prediction(self, second), when);
    }
}

/* Plays the frames of `expected` again, up to the first that differs. */
static rbk_status play_and_compare(sync_tester *self, const char *when, rbk_error *error) {
    const rbk_frame *now = latest(self);
    const rbk_game_info *info = self->recording->game->info;
    const uint64_t *hashes = RBK_ITEMS(self->expected.hashes, uint64_t);
    for (int32_t i = 0, prediction = 0; !has_failed(self) && i < RBK_LENGTH(self->expected.hashes, uint64_t); i++) {
        RBK_TRY(step(self, error));
        const rbk_input *inputs = RBK_ITEMS(self->expected.inputs, rbk_input) + (size_t)i * (size_t)self->seats;
        int32_t seat = first_difference(inputs, now->inputs, self->seats);
        if (seat != RBK_NOBODY)
            note_fault(self, rbk_arena_print(self->arena, "p%d.input", seat + 1),
                       value_of_input(info, inputs[seat], self->arena),
                       value_of_input(info, now->inputs[seat], self->arena), when);
        else if (hashes[i] != state_hash(self))
            note_fault(self, "hash", value_of_hash(hashes[i], self->arena),
                       value_of_hash(state_hash(self), self->arena), when);
        else
            compare_predictions(self, &prediction, when);
    }
    return RBK_OK;
}

/* One session ends before the other starts, because an agent need not serve two at once. */
static rbk_status test_determinism(sync_tester *self, rbk_error *error) {
    RBK_TRY(restart(self, error));
    RBK_TRY(play_and_log(self, self->frames, error));
    RBK_TRY(restart(self, error));
    return play_and_compare(self, "in a second session", error);
}

static rbk_status play_twice(sync_tester *self, int32_t end, rbk_error *error) {
    int32_t start = latest(self)->number;
    RBK_TRY(rbk_session_checkpoint(self->session, &self->checkpoint, error));
    RBK_TRY(play_and_log(self, end, error));
    RBK_TRY(rewind_session(self, error));
    char when[48];
    snprintf(when, sizeof when, "after a rewind to frame %d", start);
    return play_and_compare(self, when, error);
}

/* What a snapshot leaves out may not show within one frame, so the second half is then played twice over. */
static rbk_status test_snapshots(sync_tester *self, rbk_error *error) {
    RBK_TRY(restart(self, error));
    while (!has_failed(self) && latest(self)->number < self->frames)
        RBK_TRY(play_twice(self, latest(self)->number + 1, error));
    if (has_failed(self))
        return RBK_OK;
    RBK_TRY(restart(self, error));
    RBK_TRY(play_and_log(self, self->frames / 2, error));
    return play_twice(self, self->frames, error);
}

static void note_memory_fault(sync_tester *self, const char *message) {
    self->fault->found = (difference){.frame = self->frames, .field = "memory"};
    self->fault->message = rbk_arena_print(self->arena, "frame %d: %s", self->frames, message);
}

static rbk_status test_memory(sync_tester *self, rbk_error *error) {
    rbk_buffer *first = &self->memory, *second = &self->scratch;
    if (!self->agent->api.save)
        return RBK_OK;
    RBK_TRY(restart(self, error));
    RBK_TRY(play_and_log(self, self->frames, error));
    rbk_buffer_cut(first, 0);
    rbk_buffer_cut(second, 0);
    /* An agent that learns nothing may refuse to save a memory. */
    if (rbk_session_save_memory(self->session, self->side, first, error) != RBK_OK || first->size == 0)
        return rbk_buffer_check(first, error);
    self->agent->memory = rbk_buffer_bytes(first);
    if (restart(self, error) != RBK_OK || rbk_session_save_memory(self->session, self->side, second, error) != RBK_OK) {
        note_memory_fault(self, error->message);
        return RBK_OK;
    }
    size_t same = 0;
    while (same < first->size && same < second->size && first->data[same] == second->data[same])
        same++;
    if (same < first->size || same < second->size)
        note_memory_fault(self,
                          rbk_arena_print(self->arena,
                                          "its memory of %zu bytes, loaded and saved again, has %zu and first differs "
                                          "at byte %zu",
                                          first->size, second->size, same));
    return RBK_OK;
}

static rbk_status test_agent(sync_tester *self, sync_agent *row, rbk_error *error) {
    self->side = row->side;
    self->fault = &row->determinism;
    RBK_TRY(test_determinism(self, error));

    self->fault = &row->save;
    if (rbk_game_can_save(self->recording->game))
        RBK_TRY(test_snapshots(self, error));
    if (!has_failed(self))
        RBK_TRY(test_memory(self, error));
    row->ok = !row->determinism.message && !row->save.message;
    return RBK_OK;
}

static void close_agent(sync_tester *self) {
    rbk_session_destroy(self->session);
    rbk_agent_close(self->agent);
    self->session = NULL;
    self->agent = NULL;
}

/* Returns why it can't be tested, or NULL. */
static const char *open_recorded_agent(sync_tester *self, const rbk_catalog *catalog, const rbk_side *side,
                                       rbk_agent_spec *spec) {
    rbk_error error;
    if (rbk_cpu_spec_level(side->agent) > 0)
        return "it is part of the game, and was tested with it";
    if (rbk_agent_spec_parse(catalog, side->agent, self->arena, spec, &error) != RBK_OK ||
        !rbk_agent_spec_is_safe(spec))
        return "it is not built in, or it names a file; name it with --ai to test it";
    if (!rbk_agent_spec_pin(spec, side->release, self->arena))
        return rbk_arena_print(self->arena, "this build lacks its release %s", side->release);
    if (rbk_agent_spec_open(spec, self->recording->game, &self->agent, &error) != RBK_OK)
        return rbk_arena_print(self->arena, "%s", error.message);
    self->agent->memory = side->memory;
    return NULL;
}

static rbk_status test_agents(sync_tester *self, const sync_config *config, sync_result *result, rbk_error *error) {
    const rbk_header *header = self->recording->header;
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        const rbk_side *recorded = &header->sides[side];
        if (!recorded->agent)
            continue;
        rbk_agent_spec spec;
        sync_agent *row = &result->agents[result->agent_count++];
        *row = (sync_agent){rbk_arena_print(self->arena, "%s", recorded->agent), side, .recorded = true};
        row->skip_reason = open_recorded_agent(self, config->catalog, recorded, &spec);
        rbk_status status = row->skip_reason ? RBK_OK : test_agent(self, row, error);
        close_agent(self);
        RBK_TRY(status);
    }
    if (!config->ai)
        return RBK_OK;

    sync_agent *row = &result->agents[result->agent_count++];
    *row = (sync_agent){.name = config->ai->text, .side = !rbk_header_player_side(header, config->side)};
    RBK_TRY(rbk_agent_spec_open(config->ai, self->recording->game, &self->agent, error));
    return test_agent(self, row, error);
}

static rbk_status test_all(sync_tester *self, const sync_config *config, sync_result *result, rbk_error *error) {
    for (const rbk_stored_frame *stored; (stored = recording_next_unbroken(self->recording)); self->frames++)
        rbk_buffer_add(&self->inputs, stored->frame.inputs, (size_t)self->seats * sizeof(rbk_input));
    RBK_TRY(rbk_buffer_check(&self->inputs, error));

    self->fault = &result->game;
    result->can_rewind = rbk_game_can_save(self->recording->game);
    result->has_instances = self->recording->game->api->instances != NULL;
    if (result->has_instances)
        RBK_TRY(sync_instances(self->recording, RBK_ITEMS(self->inputs, rbk_input), self->frames, self->arena,
                               self->fault, error));
    if (result->can_rewind && !has_failed(self))
        RBK_TRY(test_game(self, error));
    if (has_failed(self))
        return RBK_OK; /* every agent would be blamed for it */

    RBK_TRY(test_agents(self, config, result, error));
    result->ok = true;
    for (int32_t i = 0; i < result->agent_count; i++)
        result->ok &= result->agents[i].ok || result->agents[i].skip_reason;
    return rbk_arena_check(self->arena, error);
}

rbk_status sync_check(const sync_config *config, const loaded_recording *recording, rbk_arena *arena,
                      sync_result *result, rbk_error *error) {
    *result = (sync_result){0};
    RBK_TRY(recording_need_game(recording, error));
    sync_tester self = {.recording = recording, .seats = rbk_seat_count(recording->game->info), .arena = arena};
    rbk_status status = test_all(&self, config, result, error);

    close_agent(&self);
    rbk_buffer *buffers[] = {&self.inputs,          &self.checkpoint,           &self.memory,         &self.scratch,
                             &self.expected.inputs, &self.expected.predictions, &self.expected.hashes};
    for (int32_t i = 0; i < RBK_COUNT(buffers); i++)
        rbk_buffer_free(buffers[i]);
    return status == RBK_OK ? RBK_OK : rbk_error_at(error, "%s", recording->path);
}

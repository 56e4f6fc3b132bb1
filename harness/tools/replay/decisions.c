#include "tools/replay/replay.h"

#include "run/frame_compare.h"

#include <string.h>

typedef struct playback {
    loaded_recording recording;
    const rbk_agent_spec *ai;
    rbk_agent *agent;
    rbk_session *session;
    int32_t side; /* the AI's */
    decision_difference *difference;
    rbk_arena *arena;
} playback;

static const rbk_thoughts *copy_thoughts(const rbk_thoughts *thoughts, rbk_arena *arena) {
    rbk_thoughts *copy = thoughts ? RBK_NEW(arena, rbk_thoughts, 1) : NULL;
    if (copy)
        *copy = *thoughts;
    return copy;
}

static const char *describe_input(const playback *self, rbk_input input) {
    rbk_buffer words = {0};
    rbk_input_describe(self->recording.game->info, input, &words);
    const char *text = rbk_arena_print(self->arena, "%s", rbk_buffer_text(&words));
    self->arena->failed |= words.failed;
    rbk_buffer_free(&words);
    return text;
}

static void note_releases(playback *self) {
    const rbk_side *side = &self->recording.header->sides[self->side];
    const char *release = self->agent->api.release, *name = self->ai->kind->name;
    bool is_same_kind =
        side->agent && strcspn(side->agent, ":") == strlen(name) && strncmp(side->agent, name, strlen(name)) == 0;
    if (!is_same_kind || !release || !side->release || strcmp(release, side->release) == 0)
        return;

    rbk_agent_spec pinned = *self->ai;
    self->difference->release = rbk_arena_print(self->arena, "%s", release);
    self->difference->recorded_release = rbk_arena_print(self->arena, "%s", side->release);
    if (self->ai->source == RBK_SOURCE_CATALOG && rbk_agent_spec_pin(&pinned, side->release, self->arena))
        self->difference->reproducing_ai = pinned.text;
}

static rbk_status note_difference(playback *self, const rbk_frame *recorded, int32_t seat, rbk_error *error) {
    rbk_thoughts thoughts;
    RBK_TRY(rbk_session_explain(self->session, self->side, &thoughts, error));
    self->difference = RBK_NEW(self->arena, decision_difference, 1);
    if (!self->difference)
        return rbk_fail_memory(error);

    *self->difference = (decision_difference){
        .path = self->recording.path,
        .recorded_ai = rbk_arena_print(self->arena, "%s", side_agent(&self->recording.header->sides[self->side])),
        .frame = recorded->number,
        .recorded_input = describe_input(self, recorded->inputs[seat]),
        .replayed_input = describe_input(self, rbk_session_frame(self->session)->inputs[seat]),
        .thoughts = copy_thoughts(&thoughts, self->arena),
        .recorded_thoughts = copy_thoughts(recorded->thoughts[self->side], self->arena)};
    note_releases(self);
    return rbk_arena_check(self->arena, error);
}

static rbk_status begin(playback *self, rbk_error *error) {
    const rbk_header *header = self->recording.header;
    self->agent->memory = header->sides[self->side].memory;
    rbk_session_config config = {.game = self->recording.game, .seed = header->seed};
    config.agents[self->side] = self->agent;
    rbk_status status = rbk_session_create(&config, &self->session, error);
    /* One kind of AI can't be expected to read another's memory. */
    if (self->agent->memory.size > 0 && status == RBK_ERROR_FORMAT)
        status = error->status = RBK_ERROR_USAGE;
    return status;
}

static rbk_status play(playback *self, rbk_error *error) {
    RBK_TRY(begin(self, error));
    const rbk_game_info *info = self->recording.game->info;
    const rbk_frame *frame = rbk_session_frame(self->session);
    for (const rbk_stored_frame *stored; (stored = recording_next_unbroken(&self->recording));) {
        if (stored->frame.number == 1)
            RBK_TRY(rbk_session_jump(self->session, 0, stored->before, error));
        RBK_TRY(rbk_session_step(self->session, stored->frame.inputs, error));
        int32_t seat = first_difference(stored->frame.inputs, frame->inputs, rbk_seat_count(info));
        if (seat != RBK_NOBODY)
            return note_difference(self, &stored->frame, seat, error);
        if (stored->frame.state && first_difference(stored->frame.state, frame->state, info->state.count) != RBK_NOBODY)
            return rbk_fail(error, RBK_ERROR_VERSION,
                            "the same inputs give another state on frame %d; `runback verify` names the field",
                            frame->number);
    }
    return RBK_OK;
}

static rbk_status decide_recording(const rbk_agent_spec *ai, const corpus_entry *entry, rbk_arena *arena,
                                   decisions_file *file, rbk_error *error) {
    playback self = {.ai = ai, .side = !entry->side, .arena = arena};
    rbk_status status = recording_load(&self.recording, entry->path, entry->offered, true, error);
    if (status == RBK_OK)
        status = recording_need_game(&self.recording, error);
    if (status == RBK_OK)
        status = rbk_agent_spec_open(ai, self.recording.game, &self.agent, error);
    if (status == RBK_OK && play(&self, error) != RBK_OK)
        status = rbk_error_at(error, "%s", entry->path);
    if (status == RBK_OK) {
        bool stopped_at_gap = !self.difference && rbk_reader_ending(self.recording.reader)->gaps > 0;
        *file = (decisions_file){entry->path, self.difference, stopped_at_gap};
    }

    rbk_session_destroy(self.session);
    rbk_agent_close(self.agent);
    recording_unload(&self.recording);
    return status;
}

rbk_status decisions_run(const rbk_agent_spec *ai, corpus recordings, rbk_arena *arena, decisions_result *result,
                         rbk_error *error) {
    *result =
        (decisions_result){.files = RBK_NEW(arena, decisions_file, recordings.count), .file_count = recordings.count};
    RBK_TRY(rbk_arena_check(arena, error));
    for (int32_t i = 0; i < recordings.count; i++) {
        RBK_TRY(decide_recording(ai, &recordings.entries[i], arena, &result->files[i], error));
        if (!result->first_difference)
            result->first_difference = result->files[i].difference;
    }
    return RBK_OK;
}

#include "tools/replay/decisions.h"

#include "reports/shell_command.h"

typedef struct rerun {
    loaded_recording recording;
    rbk_agent *agent;
    rbk_session *session;
    int32_t side; /* the AI's */
    json_t *difference;
    rbk_buffer text;
} rerun;

static json_t *thoughts_json(const rbk_thoughts *thoughts) {
    if (!thoughts)
        return json_null();
    json_t *lines = json_array();
    for (int32_t i = 0; i < thoughts->count; i++) {
        const rbk_thought *thought = &thoughts->lines[i];
        json_t *line = json_object();
        put_text(line, "topic", thought->topic);
        put_text(line, "text", thought->text);
        put(line, "percent", thought->percent == RBK_NO_PERCENT ? json_null() : json_integer(thought->percent));
        json_array_append_new(lines, line);
    }
    return lines;
}

static void put_input(rerun *self, const char *key, rbk_input input) {
    rbk_buffer_cut(&self->text, 0);
    rbk_input_describe(self->recording.game->info, input, &self->text);
    put_text(self->difference, key, rbk_buffer_text(&self->text));
}

static rbk_status note_difference(rerun *self, const rbk_frame *recorded, int32_t seat, rbk_error *error) {
    rbk_thoughts thoughts;
    RBK_TRY(rbk_session_explain(self->session, self->side, &thoughts, error));
    json_t *found = self->difference = json_object();
    put_text(found, "path", self->recording.path);
    put_number(found, "frame", recorded->number);
    put_text(found, "recorded_ai", side_agent(&self->recording.header->sides[self->side]));
    put_input(self, "recorded", recorded->inputs[seat]);
    put_input(self, "replayed", rbk_session_frame(self->session)->inputs[seat]);
    put(found, "thoughts", thoughts_json(&thoughts));
    put(found, "recorded_thoughts", thoughts_json(recorded->thoughts[self->side]));
    rbk_buffer_cut(&self->text, 0);
    rbk_buffer_print(&self->text, "runback watch");
    command_add(&self->text, self->recording.path);
    rbk_buffer_print(&self->text, " --frame %d", recorded->number);
    put_text(found, "watch", rbk_buffer_text(&self->text));
    return rbk_buffer_check(&self->text, error);
}

static rbk_status begin(rerun *self, rbk_error *error) {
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

static rbk_status play(rerun *self, rbk_error *error) {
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

static rbk_status decide_recording(const rbk_catalog *catalog, const char *ai, const corpus_entry *entry,
                                   json_t *results, rbk_error *error) {
    rerun self = {.side = !entry->side};
    rbk_status status = recording_load(&self.recording, entry->path, entry->offered, true, error);
    if (status == RBK_OK)
        status = recording_need_game(&self.recording, error);
    if (status == RBK_OK)
        status = rbk_agent_open(catalog, ai, self.recording.game, &self.agent, error);
    if (status == RBK_OK && play(&self, error) != RBK_OK)
        status = rbk_error_at(error, "%s", entry->path);
    if (status == RBK_OK) {
        json_t *row = json_object();
        put_text(row, "path", entry->path);
        put(row, "same", json_boolean(!self.difference));
        put(row, "frame", self.difference ? json_integer(rbk_session_frame(self.session)->number) : json_null());
        put(row, "stopped_at_gap",
            json_boolean(!self.difference && rbk_reader_ending(self.recording.reader)->gaps > 0));
        put_item(results, "files", row);
    }
    if (self.difference && json_is_true(json_object_get(results, "same"))) {
        put(results, "same", json_false());
        put(results, "first_difference", json_incref(self.difference));
    }
    json_decref(self.difference);
    rbk_session_destroy(self.session);
    rbk_agent_close(self.agent);
    recording_unload(&self.recording);
    rbk_buffer_free(&self.text);
    return status;
}

rbk_status decisions_run(const rbk_catalog *catalog, const char *ai, corpus recordings, json_t *results,
                         rbk_error *error) {
    put(results, "same", json_true());
    put(results, "first_difference", json_null());
    for (int32_t i = 0; i < recordings.count; i++)
        RBK_TRY(decide_recording(catalog, ai, &recordings.entries[i], results, error));
    return RBK_OK;
}

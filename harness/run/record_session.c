#include "run/record_session.h"

#include "platform/files.h"
#include "platform/signals.h"
#include "recording/writer.h"
#include "run/loaded_recording.h"

typedef struct recorder {
    rbk_session_config setup;
    rbk_session *session;
    rbk_writer *writer;
    rbk_buffer memory;
    rbk_file_set memories;
    bool replaces; /* a file that is there */
} recorder;

/* Everything that can be refused is tried before a file is made. */
static rbk_status prepare(recorder *self, const record_config *config, rbk_error *error) {
    self->setup = (rbk_session_config){.game = config->game, .seed = config->seed, .keep_thoughts = !config->lean};
    for (int32_t side = 0; side < RBK_SIDES; side++)
        if (config->agents[side])
            RBK_TRY(rbk_agent_spec_open(config->agents[side], config->game, &self->setup.agents[side], error));
    RBK_TRY(rbk_session_create(&self->setup, &self->session, error));
    if (config->frames < INT32_MAX)
        rbk_session_allow_long_matches(self->session);

    rbk_header header = rbk_header_of(&self->setup);
    header.lean = config->lean;
    header.tags = config->tags;
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        const char *path = config->memory_paths[side];
        if (!config->agents[side])
            header.sides[side] = side_with_given_inputs(config->given_by);
        header.sides[side].player = config->players[side];
        if (path)
            RBK_TRY(rbk_session_save_memory(self->session, side, &self->memory, error));
        if (path && !config->file.replace && rbk_path_exists(path))
            return rbk_fail_exists(error, path);
        if (path)
            RBK_TRY(rbk_file_check_writable(path, error));
    }

    self->replaces = rbk_file_size(config->file.path) > 0;
    for (int32_t side = 0; side < RBK_SIDES; side++)
        self->replaces |= config->memory_paths[side] && rbk_path_exists(config->memory_paths[side]);
    RBK_TRY(rbk_writer_open(&config->file, &header, rbk_session_frame(self->session)->state, &self->writer, error));
    rbk_writer_keep_saves(self->writer, rbk_session_instance(self->session));
    return RBK_OK;
}

static void count_matches(const rbk_frame *frame, record_score *score) {
    for (int32_t i = 0; i < frame->event_count; i++) {
        const rbk_event *event = &frame->events[i];
        if (event->kind != RBK_EVENT_MATCH_END)
            continue;
        score->matches++;
        for (int32_t side = 0; side < RBK_SIDES; side++)
            score->points[side] += match_points(event->actor, side);
    }
}

static rbk_status play(recorder *self, const record_config *config, rbk_ending *ending, record_score *score,
                       rbk_error *error) {
    RBK_TRY(prepare(self, config, error));
    const rbk_frame *frame = rbk_session_frame(self->session);
    while (rbk_session_matches(self->session) < config->matches && frame->number < config->frames &&
           !rbk_interrupted()) {
        if (rbk_session_step(self->session, record_given(config, frame->number), error) != RBK_OK) {
            /* The frames before an agent or the game failed help to find out why. */
            rbk_writer_keep_saves(self->writer, NULL);
            rbk_writer_flush(self->writer, &(rbk_error){0});
            return error->status;
        }
        RBK_TRY(rbk_writer_add_step(self->writer, self->session, error));
        count_matches(frame, score);
    }

    if (rbk_interrupted() && self->replaces)
        return rbk_fail(error, RBK_ERROR_SYSTEM, "%s: interrupted, so no file was replaced", config->file.path);

    /* The memories are drafted first, so that a full disk can't replace the recording and not them. */
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        if (!config->memory_paths[side])
            continue;
        rbk_buffer_cut(&self->memory, 0);
        RBK_TRY(rbk_session_save_memory(self->session, side, &self->memory, error));
        RBK_TRY(
            rbk_file_set_add(&self->memories, config->memory_paths[side], &self->memory, config->file.replace, error));
    }
    RBK_TRY(rbk_writer_finish(self->writer, (rbk_options){0}, ending, error));
    return rbk_file_set_finish(&self->memories, error);
}

rbk_status record_session(const record_config *config, rbk_ending *ending, record_score *score, rbk_error *error) {
    recorder self = {0};
    record_score unwanted = {0};
    rbk_status status = play(&self, config, ending, score ? score : &unwanted, error);

    rbk_writer_close(self.writer);
    rbk_file_set_close(&self.memories);
    rbk_session_destroy(self.session);
    rbk_agent_close(self.setup.agents[0]);
    rbk_agent_close(self.setup.agents[1]);
    rbk_buffer_free(&self.memory);
    return status;
}

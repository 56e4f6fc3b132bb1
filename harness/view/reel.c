#include "view/reel.h"

static rbk_status find_rules(reel *self, rbk_error *error) {
    const tape *recording = &self->recording;
    if (recording->header->own_loop || strcmp(recording->header->game, rbk_duel.name) != 0)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s: the window can't draw the game '%s'; `runback export --frames` gives its fields",
                        recording->path, recording->header->game);
    RBK_TRY(tape_need_states(recording, error));
    rbk_header newest = *recording->header;
    newest.revision = 0;
    if (!recording->playable && rbk_header_open_game(&newest, NULL, &self->stand_in, error) != RBK_OK)
        return rbk_error_at(error, "%s: it can't be drawn", recording->path);
    self->game = recording->playable ? recording->game : self->stand_in;
    return RBK_OK;
}

rbk_status reel_open(reel *self, const char *path, rbk_error *error) {
    RBK_TRY(tape_open(&self->recording, path, NULL, true, error));
    RBK_TRY(find_rules(self, error));
    RBK_TRY(rbk_game_start(self->game, self->recording.header->seed, (int32_t *)&self->start, error));
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(self->recording.reader));) {
        if (stored->frame.number == 1)
            memcpy(&self->start, stored->before, sizeof self->start);
        if (stored->frame.event_count > 0 && rbk_duel.sound(self->game->rules, stored->frame.state))
            sparks_note(&self->sparks, self->game->rules, &stored->frame);
        if (stored->frame.number > self->length + 1)
            rbk_buffer_add(&self->gaps, &(reel_gap){self->length, stored->frame.number}, sizeof(reel_gap));
        self->length = stored->frame.number;
    }
    reel_seek(self, 0);
    RBK_TRY(rbk_buffer_check(&self->gaps, error));
    return rbk_buffer_check(&self->sparks, error);
}

void reel_close(reel *self) {
    rbk_buffer_free(&self->sparks);
    rbk_buffer_free(&self->gaps);
    rbk_game_close(self->stand_in);
    tape_close(&self->recording);
}

void reel_seek(reel *self, int32_t frame) {
    static const rbk_input nothing[RBK_SIDES] = {0, 0};
    frame = rbk_clamp(frame, 0, self->length);
    for (int32_t i = 0; i < RBK_LENGTH(self->gaps, reel_gap); i++) {
        reel_gap gap = RBK_ITEMS(self->gaps, reel_gap)[i];
        if (frame > gap.before && frame < gap.after && frame < self->frame.number)
            frame = gap.before;
    }
    const rbk_stored_frame *stored = frame > 0 ? rbk_reader_seek(self->recording.reader, frame) : NULL;
    self->frame = stored ? stored->frame
                         : (rbk_frame){.number = frame,
                                       .inputs = nothing,
                                       .state = frame == 0 ? (const int32_t *)&self->start : NULL};
}

const rbk_duel_state *reel_state(const reel *self) {
    return self->frame.state && rbk_duel.sound(self->game->rules, self->frame.state)
               ? (const rbk_duel_state *)self->frame.state
               : NULL;
}

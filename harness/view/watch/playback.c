#include "view/watch/playback.h"

#include "view/scene/frame_data.h"

#include <string.h>

static rbk_status find_rules(playback *self, rbk_error *error) {
    const loaded_recording *recording = &self->recording;
    bool is_brawl = strcmp(recording->header->game, rbk_brawl.name) == 0;
    if (recording->header->own_loop || !(is_brawl || strcmp(recording->header->game, rbk_duel.name) == 0))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s: the window can't draw the game '%s'; `runback export --frames` gives its fields",
                        recording->path, recording->header->game);
    RBK_TRY(recording_need_states(recording, error));
    rbk_header newest = *recording->header;
    newest.revision = 0;
    if (!recording->playable && rbk_header_open_game(&newest, NULL, &self->stand_in, error) != RBK_OK)
        return rbk_error_at(error, "%s: it can't be drawn", recording->path);
    self->game = recording->playable ? recording->game : self->stand_in;
    self->brawl = is_brawl ? self->game->rules : NULL;
    self->duel = is_brawl ? self->brawl->duel : self->game->rules;
    return RBK_OK;
}

static void show(playback *self, rbk_frame frame) {
    self->frame = frame;
    if (frame.state && !self->game->api->sound(self->game->rules, frame.state))
        self->frame.state = NULL;
}

static void note_contact(playback *self, const playback_duel *duel, const rbk_event *event) {
    bool blocked = event->result == RBK_RESULT_BLOCKED, touched = blocked || event->result == RBK_RESULT_HIT;
    playback_contact contact = {self->frame.number, event->actor, event->target, .blocked = blocked};
    contact.has_advantage =
        touched && frame_advantage(self->duel, &duel->state, event->actor == duel->seats[1], &contact.advantage);
    if (touched || event->kind == RBK_EVENT_ACTION)
        rbk_buffer_add(&self->contacts, &contact, sizeof contact);
}

static void note_events(playback *self, const rbk_frame *frame) {
    show(self, *frame);
    playback_duel duel;
    for (const rbk_event *event = frame->events; event < frame->events + frame->event_count; event++) {
        bool is_attack = event->kind == RBK_EVENT_ACTION || event->kind == RBK_EVENT_RESULT;
        if (!is_attack || !playback_find_duel(self, event->actor, &duel))
            continue;
        sparks_note(&self->sparks, self->duel, &duel.state, event);
        note_contact(self, &duel, event);
    }
}

static int32_t *start_state(const playback *self) {
    return RBK_ITEMS(self->start, int32_t) + rbk_seat_count(self->game->info);
}

rbk_status playback_open(playback *self, const char *path, rbk_error *error) {
    RBK_TRY(recording_load(&self->recording, path, NULL, true, error));
    RBK_TRY(find_rules(self, error));
    size_t state_size = (size_t)self->game->info->state.count * sizeof(int32_t);
    if (!rbk_buffer_grow(&self->start, (size_t)rbk_seat_count(self->game->info) * sizeof(rbk_input) + state_size))
        return rbk_fail_memory(error);
    memset(self->start.data, 0, self->start.size);
    RBK_TRY(rbk_game_start(self->game, self->recording.header->seed, start_state(self), error));
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(self->recording.reader));) {
        if (stored->frame.number == 1)
            memcpy(start_state(self), stored->before, state_size);
        if (stored->frame.event_count > 0)
            note_events(self, &stored->frame);
        if (stored->frame.number > self->length + 1)
            rbk_buffer_add(&self->gaps, &(playback_gap){self->length, stored->frame.number}, sizeof(playback_gap));
        self->length = stored->frame.number;
    }
    self->ending = *rbk_reader_ending(self->recording.reader);
    playback_seek(self, 0);
    RBK_TRY(rbk_buffer_check(&self->contacts, error));
    RBK_TRY(rbk_buffer_check(&self->gaps, error));
    return rbk_buffer_check(&self->sparks, error);
}

void playback_close(playback *self) {
    rbk_buffer_free(&self->start);
    rbk_buffer_free(&self->sparks);
    rbk_buffer_free(&self->contacts);
    rbk_buffer_free(&self->gaps);
    rbk_game_close(self->stand_in);
    recording_unload(&self->recording);
}

void playback_seek(playback *self, int32_t frame) {
    frame = rbk_clamp(frame, 0, self->length);
    for (int32_t i = 0; i < RBK_LENGTH(self->gaps, playback_gap); i++) {
        playback_gap gap = RBK_ITEMS(self->gaps, playback_gap)[i];
        if (frame > gap.before && frame < gap.after && frame < self->frame.number)
            frame = gap.before;
    }
    const rbk_stored_frame *stored = frame > 0 ? rbk_reader_seek(self->recording.reader, frame) : NULL;
    show(self, stored ? stored->frame
                      : (rbk_frame){.number = frame,
                                    .inputs = RBK_ITEMS(self->start, rbk_input),
                                    .state = frame == 0 ? start_state(self) : NULL});
}

bool playback_find_duel(const playback *self, int32_t seat, playback_duel *found) {
    if (!self->frame.state || seat == RBK_NOBODY)
        return false;
    if (!self->brawl) {
        *found = (playback_duel){*(const rbk_duel_state *)self->frame.state, {0, 1}};
        return true;
    }
    const rbk_brawl_state *state = (const rbk_brawl_state *)self->frame.state;
    int32_t rival = state->fighters[seat].rival;
    *found = (playback_duel){rbk_brawl_duel(state, seat), {rbk_min(seat, rival), rbk_max(seat, rival)}};
    return state->fighters[seat].role == RBK_ROLE_DUELLING;
}

const playback_contact *playback_latest_contact(const playback *self, const playback_duel *duel) {
    enum { SHOWN_FOR = 2 * RBK_DUEL_RATE };
    int32_t round_age = self->brawl ? SHOWN_FOR : self->duel->round_time - duel->state.clock;
    int32_t now = self->frame.number, earliest = now - rbk_min(SHOWN_FOR, round_age);
    for (int32_t i = RBK_LENGTH(self->contacts, playback_contact) - 1; i >= 0; i--) {
        const playback_contact *contact = &RBK_ITEMS(self->contacts, playback_contact)[i];
        bool is_theirs = rbk_min(contact->actor, contact->target) == duel->seats[0] &&
                         rbk_max(contact->actor, contact->target) == duel->seats[1];
        if (is_theirs && contact->frame <= now)
            return contact->has_advantage && contact->frame >= earliest ? contact : NULL;
    }
    return NULL;
}

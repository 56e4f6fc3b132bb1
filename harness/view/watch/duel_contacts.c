/* Finds the duels in a recording, and their hits and blocks. */
#include "view/scene/frame_data.h"
#include "view/watch/duel_pane.h"

bool duel_pane_find(const duel_pane *self, int32_t seat, shown_duel *found) {
    if (!self->rules || !self->playback->is_sound || seat == RBK_NOBODY)
        return false;
    if (!self->brawl) {
        *found = (shown_duel){*(const rbk_duel_state *)self->playback->frame.state, {0, 1}};
        return true;
    }
    const rbk_brawl_state *state = (const rbk_brawl_state *)self->playback->frame.state;
    int32_t rival = state->fighters[seat].rival;
    *found = (shown_duel){rbk_brawl_duel(state, seat), {rbk_min(seat, rival), rbk_max(seat, rival)}};
    return state->fighters[seat].role == RBK_ROLE_DUELLING;
}

static void note_contact(duel_pane *self, const shown_duel *duel, const rbk_event *event) {
    bool blocked = event->result == RBK_RESULT_BLOCKED, touched = blocked || event->result == RBK_RESULT_HIT;
    duel_contact contact = {event->frame, event->actor, event->target, .blocked = blocked};
    contact.has_advantage =
        touched && frame_advantage(self->rules, &duel->state, event->actor == duel->seats[1], &contact.advantage);
    if (touched || event->kind == RBK_EVENT_ACTION)
        rbk_buffer_add(&self->contacts, &contact, sizeof contact);
}

void duel_pane_note_frame(duel_pane *self) {
    const rbk_frame *frame = &self->playback->frame;
    for (int32_t i = 0; i < frame->event_count; i++) {
        const rbk_event *event = &frame->events[i];
        bool is_attack = event->kind == RBK_EVENT_ACTION || event->kind == RBK_EVENT_RESULT;
        shown_duel duel;
        if (!is_attack || !duel_pane_find(self, event->actor, &duel))
            continue;
        sparks_note(&self->sparks, self->rules, &duel.state, event);
        note_contact(self, &duel, event);
    }
}

const duel_contact *duel_pane_latest_contact(const duel_pane *self, const shown_duel *duel) {
    enum { SHOWN_FOR = 2 * RBK_DUEL_RATE };
    int32_t round_age = self->brawl ? SHOWN_FOR : self->rules->round_time - duel->state.clock;
    int32_t now = self->playback->frame.number, earliest = now - rbk_min(SHOWN_FOR, round_age);
    for (int32_t i = RBK_LENGTH(self->contacts, duel_contact) - 1; i >= 0; i--) {
        const duel_contact *contact = &RBK_ITEMS(self->contacts, duel_contact)[i];
        bool is_theirs = rbk_min(contact->actor, contact->target) == duel->seats[0] &&
                         rbk_max(contact->actor, contact->target) == duel->seats[1];
        if (is_theirs && contact->frame <= now)
            return contact->has_advantage && contact->frame >= earliest ? contact : NULL;
    }
    return NULL;
}

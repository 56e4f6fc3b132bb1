#include "ghost/old_frames.h"

#include "ghost/translation.h"

#include <runback/fixed.h>

static void match_names(rbk_names then, rbk_names today, int32_t *places) {
    for (int32_t i = 0; i < then.count; i++)
        places[i] = rbk_names_find(today, then.items[i]);
}

rbk_status old_frames_start(old_frames *self, const rbk_header *header, const rbk_game *today, rbk_arena *arena,
                            rbk_error *error) {
    const rbk_game_info *then = &header->info, *now = today->info;
    if (then->seats[0] != now->seats[0] || then->seats[1] != now->seats[1])
        return rbk_fail(error, RBK_ERROR_VERSION,
                        "this build can't run revision %d of the %s, and today's has another number of seats",
                        header->revision, header->game);
    RBK_TRY(ghost_check_kinds(then->state, now->state, error));

    int32_t most_events = 4 * rbk_seat_count(now) + 8;
    *self = (old_frames){.then = then,
                         .today = today,
                         .fields = RBK_NEW(arena, int32_t, now->state.count),
                         .actions = RBK_NEW(arena, int32_t, then->actions.count),
                         .contexts = RBK_NEW(arena, int32_t, then->contexts.count),
                         .state = RBK_NEW(arena, int32_t, now->state.count),
                         .inputs = RBK_NEW(arena, rbk_input, rbk_seat_count(now)),
                         .events = {RBK_NEW(arena, rbk_event, most_events), 0, most_events}};
    RBK_TRY(rbk_arena_check(arena, error));

    for (int32_t i = 0; i < now->state.count; i++)
        self->fields[i] = ghost_find_field(then->state, now->state.items[i].name);
    match_names(then->actions, now->actions, self->actions);
    match_names(then->contexts, now->contexts, self->contexts);
    match_names(then->buttons, now->buttons, self->buttons);
    return rbk_game_start(today, header->seed, self->state, error);
}

static const int32_t *rewrite_state(old_frames *self, const int32_t *recorded) {
    const rbk_game *today = self->today;
    if (!recorded)
        return NULL;
    for (int32_t i = 0; i < today->info->state.count; i++)
        if (self->fields[i] != RBK_NOBODY)
            self->state[i] = recorded[self->fields[i]];
    bool is_sound = !today->api->sound || today->api->sound(today->rules, self->state);
    return is_sound ? self->state : NULL;
}

static void rewrite_event(old_frames *self, rbk_event event) {
    if (event.kind == RBK_EVENT_ACTION || event.kind == RBK_EVENT_RESULT) {
        event.action = self->actions[event.action];
        if (event.action == RBK_NOBODY)
            return;
        event.category = self->today->info->action_categories[event.action];
        event.context = rbk_max(self->contexts[event.context], 0);
    }
    rbk_events_add(&self->events, event);
}

rbk_frame old_frames_rewrite(old_frames *self, const rbk_frame *recorded) {
    for (int32_t seat = 0; seat < rbk_seat_count(self->then); seat++)
        self->inputs[seat] = ghost_move_buttons(recorded->inputs[seat], self->buttons, self->then->buttons.count);
    self->events.count = 0;
    for (int32_t i = 0; i < recorded->event_count; i++)
        rewrite_event(self, recorded->events[i]);
    return (rbk_frame){.number = recorded->number,
                       .inputs = self->inputs,
                       .state = rewrite_state(self, recorded->state),
                       .events = self->events.items,
                       .event_count = self->events.count};
}

#include "run/action_log.h"

#include <string.h>

typedef struct noting {
    action_log *const *logs;
    const rbk_game *game;
    int32_t frame, match;
} noting;

/* Where the seat's latest outcome is noted, or NULL if memory ran out. */
static int32_t *latest_slot(const noting *now, int32_t seat) {
    const rbk_game_info *info = now->game->info;
    int32_t side = rbk_seat_side(info, seat);
    rbk_buffer *latest = &now->logs[side]->latest;
    if (latest->size == 0) {
        size_t size = (size_t)info->seats[side] * sizeof(int32_t);
        void *slots = rbk_buffer_grow(latest, size);
        if (!slots)
            return NULL;
        memset(slots, 0, size);
    }
    return RBK_ITEMS(*latest, int32_t) + seat - rbk_first_seat(info, side);
}

static action_outcome *latest_outcome(const noting *now, int32_t seat) {
    const int32_t *slot = latest_slot(now, seat);
    if (!slot || *slot == 0)
        return NULL;
    return RBK_ITEMS(now->logs[rbk_seat_side(now->game->info, seat)]->outcomes, action_outcome) + *slot - 1;
}

static action_outcome *start_outcome(const noting *now, const rbk_event *event) {
    action_log *log = now->logs[rbk_seat_side(now->game->info, event->actor)];
    int32_t *slot = latest_slot(now, event->actor);
    action_outcome *outcome = slot ? rbk_buffer_grow(&log->outcomes, sizeof *outcome) : NULL;
    if (!outcome)
        return NULL;
    *outcome = (action_outcome){.seat = event->actor,
                                .action = event->action,
                                .context = event->context,
                                .match = now->match,
                                .frame = now->frame};
    *slot = action_log_length(log);
    return outcome;
}

static bool has_failed(const action_outcome *outcome) {
    return outcome->result == RBK_RESULT_BLOCKED || outcome->result == RBK_RESULT_MISSED;
}

static bool can_be_punished(const noting *now, const action_outcome *outcome) {
    /* Within one frame, the order of events would favour a side. */
    if (!has_failed(outcome) || outcome->punished_frame > 0 || outcome->result_frame == now->frame)
        return false;
    if (!now->game->api->action_facts)
        return outcome->is_recovering;
    rbk_action_facts facts = {0};
    now->game->api->action_facts(now->game->rules, outcome->seat, outcome->action, &facts);
    return now->frame - outcome->frame < facts.length;
}

static void note_hit(const noting *now, const rbk_event *event, action_outcome *hit) {
    const rbk_game_info *info = now->game->info;
    int32_t target = rbk_seat_count(info) == RBK_SIDES ? !event->actor : event->target;
    if (target < 0 || target >= rbk_seat_count(info) || rbk_seat_side(info, target) == rbk_seat_side(info, hit->seat))
        return;
    action_outcome *failed = latest_outcome(now, target);
    if (!failed || !can_be_punished(now, failed))
        return;
    failed->punished_frame = now->frame;
    failed->punish_damage = event->amount;
    hit->is_punish = true;
}

/* An action with several results, as one that strikes twice, has hit if any of them is a hit. */
static void note_result(const noting *now, const rbk_event *event) {
    action_outcome *outcome = latest_outcome(now, event->actor);
    if (!outcome || outcome->action != event->action)
        outcome = start_outcome(now, event);
    if (!outcome)
        return;
    outcome->damage += event->amount;
    if (outcome->result != RBK_RESULT_HIT) {
        outcome->result = event->result;
        outcome->result_frame = now->frame;
    }
    if (event->result == RBK_RESULT_HIT)
        note_hit(now, event, outcome);
}

static void note_recovery(const noting *now, const int32_t *state) {
    for (int32_t seat = 0; seat < RBK_SIDES; seat++) {
        action_outcome *outcome = latest_outcome(now, seat);
        if (outcome && has_failed(outcome) && (outcome->is_recovering || outcome->result_frame == now->frame))
            outcome->is_recovering = now->game->api->busy(now->game->rules, state, seat);
    }
}

void action_logs_note(action_log *const logs[RBK_SIDES], const rbk_game *game, const rbk_frame *frame, int32_t match) {
    const noting now = {logs, game, frame->number, match};
    bool follows_busy =
        !game->api->action_facts && game->api->busy && frame->state && rbk_seat_count(game->info) == RBK_SIDES;
    for (int32_t i = 0; i < frame->event_count; i++) {
        const rbk_event *event = &frame->events[i];
        if (event->kind == RBK_EVENT_RESULT) {
            note_result(&now, event);
            logs[rbk_seat_side(game->info, event->actor)]->misses_punishes |= !game->api->action_facts && !follows_busy;
        } else if (event->kind == RBK_EVENT_ACTION) {
            action_outcome *outcome = start_outcome(&now, event);
            if (outcome)
                outcome->damage = event->amount;
        }
    }
    if (follows_busy)
        note_recovery(&now, frame->state);
}

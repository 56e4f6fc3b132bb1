#include "run/action_log.h"

#include <string.h>

typedef struct noting {
    action_log *const *logs;
    const rbk_game *game;
    const int32_t *state; /* or NULL */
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

/* Within the frame of its result, the order of events would favour a side. */
static bool can_be_punished(const noting *now, const action_outcome *outcome) {
    return has_failed(outcome) && outcome->punished_frame == 0 && outcome->result_frame < now->frame &&
           now->frame < outcome->free_frame;
}

static bool follows_busy(const noting *now) {
    return action_logs_need_every_frame(now->game) && now->state && rbk_seat_count(now->game->info) == RBK_SIDES;
}

static int32_t frames_after(int32_t frame, int32_t frames) {
    return frames > INT32_MAX - frame ? INT32_MAX : frame + frames;
}

static void note_failure(const noting *now, action_outcome *outcome) {
    const rbk_game *game = now->game;
    if (game->api->recovery && now->state) {
        outcome->free_frame = frames_after(now->frame, game->api->recovery(game->rules, now->state, outcome->seat));
    } else if (!game->api->recovery && game->api->action_facts) {
        rbk_action_facts facts = {0};
        game->api->action_facts(game->rules, outcome->seat, outcome->action, &facts);
        outcome->free_frame = frames_after(outcome->frame, facts.length);
    } else if (follows_busy(now)) {
        outcome->free_frame = INT32_MAX;
    } else {
        now->logs[rbk_seat_side(game->info, outcome->seat)]->misses_punishes = true;
    }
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
    if (has_failed(outcome))
        note_failure(now, outcome);
    if (event->result == RBK_RESULT_HIT)
        note_hit(now, event, outcome);
}

static void note_free_seats(const noting *now) {
    for (int32_t seat = 0; seat < RBK_SIDES; seat++) {
        action_outcome *outcome = latest_outcome(now, seat);
        if (outcome && outcome->free_frame == INT32_MAX && !now->game->api->busy(now->game->rules, now->state, seat))
            outcome->free_frame = now->frame;
    }
}

void action_logs_note(action_log *const logs[RBK_SIDES], const rbk_game *game, const rbk_frame *frame, int32_t match) {
    const noting now = {logs, game, frame->state, frame->number, match};
    for (int32_t i = 0; i < frame->event_count; i++) {
        const rbk_event *event = &frame->events[i];
        if (event->kind == RBK_EVENT_RESULT) {
            note_result(&now, event);
        } else if (event->kind == RBK_EVENT_ACTION) {
            action_outcome *outcome = start_outcome(&now, event);
            if (outcome)
                outcome->damage = event->amount;
        }
    }
    if (follows_busy(&now))
        note_free_seats(&now);
}

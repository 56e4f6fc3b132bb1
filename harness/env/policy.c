/* What a policy keeps between frames: its notices, and the input that it holds. */
#include "env/policy_private.h"

#include "session/session_private.h"

#include <stdlib.h>

/* One that isn't part of an environment. */
typedef struct lone_policy {
    rbk_policy policy; /* first, so that the two share an address */
    rbk_policy_layout layout;
    rbk_arena arena;
} lone_policy;

rbk_status rbk_policy_layout_make(const rbk_game *game, int32_t frame_skip, rbk_arena *arena, rbk_policy_layout *layout,
                                  rbk_error *error) {
    RBK_TRY(rbk_game_need_playable(game, error));
    if (frame_skip < 1 || frame_skip > RBK_MAX_FRAME_SKIP)
        return rbk_fail(error, RBK_ERROR_USAGE, "frame_skip must be from 1 to %d, not %d", RBK_MAX_FRAME_SKIP,
                        frame_skip);
    if (frame_skip > 1 && rbk_game_takes_turns(game))
        return rbk_fail(error, RBK_ERROR_USAGE, "every frame of the game '%s' is a turn, so frame_skip must be 1",
                        game->api->name);

    *layout = (rbk_policy_layout){.game = game, .frame_skip = frame_skip, .direction_field = RBK_NOBODY};
    rbk_fields observed = game->info->observation;
    for (int32_t i = 0; game->info->controls && i < observed.count; i++)
        if (strcmp(observed.items[i].name, "opponent_on_right") == 0)
            layout->direction_field = i;
    RBK_TRY(rbk_features_describe(layout, arena, error));
    return rbk_action_table_make(layout, arena, error);
}

static void start_match(rbk_policy *policy, int32_t frame) {
    const rbk_known_action none = {.category = RBK_NOBODY, .action = RBK_NOBODY};
    policy->match = (rbk_policy_match){.start = frame};
    for (int32_t i = 0; i < policy->seat_count; i++)
        policy->seats[i] = (rbk_policy_seat){.own = none, .opponent = none};
}

void rbk_policy_restart(rbk_policy *policy) {
    start_match(policy, 0);
}

rbk_status rbk_policy_start(rbk_policy *policy, const rbk_policy_layout *layout, int32_t side, rbk_arena *arena,
                            rbk_error *error) {
    if (side < 0 || side >= RBK_SIDES)
        return rbk_fail(error, RBK_ERROR_USAGE, "side must be 0 or 1, not %d", side);
    const rbk_game_info *info = layout->game->info;
    *policy = (rbk_policy){.layout = layout,
                           .side = side,
                           .first_seat = rbk_first_seat(info, side),
                           .seat_count = info->seats[side],
                           .seats = RBK_NEW(arena, rbk_policy_seat, info->seats[side])};
    if (!policy->seats)
        return rbk_fail_memory(error);
    rbk_policy_restart(policy);
    return RBK_OK;
}

rbk_status rbk_policy_create(const rbk_game *game, int32_t side, int32_t frame_skip, rbk_policy **policy,
                             rbk_error *error) {
    lone_policy *lone = calloc(1, sizeof *lone);
    if (!lone)
        return rbk_fail_memory(error);
    rbk_status status = rbk_policy_layout_make(game, frame_skip, &lone->arena, &lone->layout, error);
    if (status == RBK_OK)
        status = rbk_policy_start(&lone->policy, &lone->layout, side, &lone->arena, error);
    if (status == RBK_OK)
        *policy = &lone->policy;
    else
        rbk_policy_destroy(&lone->policy);
    return status;
}

void rbk_policy_destroy(rbk_policy *policy) {
    lone_policy *lone = (lone_policy *)policy;
    if (!lone)
        return;
    rbk_arena_free(&lone->arena);
    free(lone);
}

const rbk_spaces *rbk_policy_spaces(const rbk_policy *policy) {
    return &policy->layout->spaces;
}

/* NULL unless the seat is one of the policy's. */
static rbk_policy_seat *find_seat(const rbk_policy *policy, int32_t seat) {
    bool is_own = seat >= policy->first_seat && seat < policy->first_seat + policy->seat_count;
    return is_own ? &policy->seats[seat - policy->first_seat] : NULL;
}

void rbk_policy_notice(rbk_policy *policy, const rbk_notice *notice) {
    rbk_policy_seat *seat = find_seat(policy, notice->seat);
    if (!seat)
        return;
    const rbk_event *event = &notice->event;
    const rbk_known_action started = {event->frame, event->category, event->action, RBK_RESULT_NONE};

    switch (notice->kind) {
    case RBK_NOTICE_OWN_ACTION: seat->own = started; break;
    case RBK_NOTICE_OWN_RESULT: seat->own.result = event->result; break;
    case RBK_NOTICE_THREAT:
    case RBK_NOTICE_REVEAL: seat->opponent = started; break;
    case RBK_NOTICE_RESULT: seat->opponent.result = event->result; break;
    case RBK_NOTICE_ROUND_END:
        policy->match.rounds_won += event->actor == policy->side;
        policy->match.rounds_lost += event->actor == !policy->side;
        break;
    case RBK_NOTICE_MATCH_END: start_match(policy, event->frame); break;
    default: break;
    }
}

bool rbk_policy_decides_on(const rbk_policy *policy, int32_t frame) {
    return ((int64_t)frame - 1 - policy->match.start) % policy->layout->frame_skip == 0;
}

void rbk_policy_view(rbk_policy *policy, const rbk_view *view, float *features) {
    rbk_policy_seat *seat = &policy->seats[view->seat - policy->first_seat];
    int32_t direction = policy->layout->direction_field;
    seat->decided_frame = view->frame;
    seat->held = 0;
    seat->mirrored = direction != RBK_NOBODY && !view->observation[direction];
    rbk_features_write(policy, view, features);
}

bool rbk_policy_observe(rbk_policy *policy, const rbk_view *view, float *features) {
    rbk_policy_seat *seat = find_seat(policy, view->seat);
    if (!seat)
        return false;
    seat->viewed_frame = view->frame;
    if (!rbk_policy_decides_on(policy, view->frame))
        return false;
    rbk_policy_view(policy, view, features);
    return true;
}

rbk_status rbk_policy_choose(rbk_policy *policy, int32_t seat, int32_t action, rbk_error *error) {
    rbk_policy_seat *chooser = find_seat(policy, seat);
    int32_t count = policy->layout->spaces.action_count;
    if (!chooser)
        return rbk_fail(error, RBK_ERROR_USAGE, "seat %d is not one of the policy's", seat);
    if (action < 0 || action >= count)
        return rbk_fail(error, RBK_ERROR_USAGE, "the action %d is out of range: it must be from 0 to %d", action,
                        count - 1);
    chooser->held = rbk_action_table_input(policy->layout, seat, action, chooser->mirrored);
    return RBK_OK;
}

/* A seat that was inactive when a decision was due holds nothing until the next. */
rbk_input rbk_policy_input_on(const rbk_policy *policy, int32_t seat, int32_t frame) {
    const rbk_policy_seat *holder = &policy->seats[seat - policy->first_seat];
    return (int64_t)frame - holder->decided_frame < policy->layout->frame_skip ? holder->held : 0;
}

rbk_input rbk_policy_input(const rbk_policy *policy, int32_t seat) {
    const rbk_policy_seat *holder = find_seat(policy, seat);
    return holder ? rbk_policy_input_on(policy, seat, holder->viewed_frame) : 0;
}

static int32_t count_buttons(rbk_input input) {
    int32_t count = 0;
    for (uint32_t left = (uint32_t)input; left; left &= left - 1)
        count++;
    return count;
}

/* Of the actions whose buttons are all held: the game's own before a movement, and then the one with the most. */
int32_t rbk_policy_nearest_action(const rbk_policy *policy, int32_t seat, rbk_input input) {
    const rbk_policy_layout *layout = policy->layout;
    const rbk_policy_seat *holder = find_seat(policy, seat);
    int32_t nearest = 0, best_rank = 0;
    for (int32_t action = 0; holder && action < layout->spaces.action_count; action++) {
        rbk_input buttons = rbk_action_table_input(layout, seat, action, holder->mirrored);
        if (buttons == input)
            return action;
        int32_t rank = count_buttons(buttons) + (action >= layout->input_count ? RBK_MAX_BUTTONS : 0);
        if (buttons && (input & buttons) == buttons && rank > best_rank) {
            nearest = action;
            best_rank = rank;
        }
    }
    return nearest;
}

static size_t seats_size(const rbk_policy *policy) {
    return (size_t)policy->seat_count * sizeof *policy->seats;
}

void rbk_policy_save(const rbk_policy *policy, rbk_buffer *snapshot) {
    rbk_buffer_add(snapshot, &policy->match, sizeof policy->match);
    rbk_buffer_add(snapshot, policy->seats, seats_size(policy));
}

/* Any other value only becomes a feature, which is held within its bounds. */
static bool is_sound(const rbk_policy *policy, const char *snapshot) {
    enum { MOST_ROUNDS = INT32_MAX / 2 };
    rbk_policy_match match;
    memcpy(&match, snapshot, sizeof match);
    bool sound = (uint32_t)match.rounds_won <= MOST_ROUNDS && (uint32_t)match.rounds_lost <= MOST_ROUNDS;

    bool can_mirror = policy->layout->direction_field != RBK_NOBODY;
    for (int32_t i = 0; i < policy->seat_count; i++) {
        rbk_policy_seat seat;
        memcpy(&seat, snapshot + sizeof match + (size_t)i * sizeof seat, sizeof seat);
        sound &= seat.mirrored == 0 || (can_mirror && seat.mirrored == 1);
    }
    return sound;
}

rbk_status rbk_policy_load(rbk_policy *policy, rbk_bytes snapshot, rbk_error *error) {
    if (snapshot.size != sizeof policy->match + seats_size(policy))
        return rbk_fail(error, RBK_ERROR_FORMAT, "the snapshot is not of a policy with %d seats", policy->seat_count);
    if (!is_sound(policy, snapshot.data))
        return rbk_fail(error, RBK_ERROR_FORMAT, "the snapshot is damaged, or is of a policy for another game");
    memcpy(&policy->match, snapshot.data, sizeof policy->match);
    memcpy(policy->seats, (const char *)snapshot.data + sizeof policy->match, seats_size(policy));
    return RBK_OK;
}

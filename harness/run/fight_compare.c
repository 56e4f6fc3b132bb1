#include "run/fight_compare.h"

#include "run/frame_compare.h"

#include <runback/fixed.h>

#include <string.h>

enum { INPUT_HISTORY = 8 }; /* frames for which a game may show an input without that counting as a change */

rbk_status fight_comparer_open(fight_comparer *self, const rbk_game *first, const rbk_game *second, rbk_arena *arena,
                               rbk_error *error) {
    *self = (fight_comparer){.games = {first, second}};
    for (int32_t i = 0; i < 2; i++) {
        const rbk_game_info *info = self->games[i]->info;
        int32_t room = 4 * rbk_seat_count(info) + 8;
        self->states[i] = RBK_NEW(arena, int32_t, info->state.count);
        self->events[i] = (rbk_events){RBK_NEW(arena, rbk_event, room), 0, room};
    }
    self->inputs = RBK_NEW(arena, rbk_input, rbk_seat_count(first->info));
    self->observation =
        RBK_NEW(arena, int32_t, rbk_max(first->info->observation.count, second->info->observation.count));
    return rbk_arena_check(arena, error);
}

/* Of the score, and of all that the seats would observe with no delay. */
static uint64_t hash_visible(const fight_comparer *self, const rbk_game *game, const int32_t *state) {
    const rbk_game_api *api = game->api;
    int32_t score = api->score ? api->score(game->rules, state, 0) : 0, count = game->info->observation.count;
    uint64_t hash = rbk_state_hash(&score, 1, 0);
    for (int32_t seat = 0; seat < rbk_seat_count(game->info); seat++) {
        memset(self->observation, 0, (size_t)count * sizeof *self->observation);
        if (!api->active || api->active(game->rules, state, seat))
            api->observe(game->rules, state, state, seat, self->observation);
        hash = rbk_state_hash(self->observation, count, hash);
    }
    return hash;
}

static bool look_alike(const fight_comparer *self) {
    return hash_visible(self, self->games[0], self->states[0]) == hash_visible(self, self->games[1], self->states[1]);
}

/* Returns whether the same things happened in both. */
static bool step_both(fight_comparer *self, const rbk_input *first, const rbk_input *second) {
    const rbk_input *inputs[] = {first, second};
    rbk_frame frames[2];
    for (int32_t i = 0; i < 2; i++) {
        self->events[i].count = 0;
        self->games[i]->api->step(self->games[i]->rules, self->states[i], inputs[i], &self->events[i]);
        frames[i] = (rbk_frame){.events = self->events[i].items, .event_count = self->events[i].count};
    }
    return events_match(&frames[0], &frames[1]);
}

/* A state from a file may be one that the game can't safely be given. */
static bool is_usable(const rbk_game *game, const int32_t *state) {
    return state && game->api->observe && (!game->api->sound || game->api->sound(game->rules, state));
}

static bool load(fight_comparer *self, const int32_t *first, const int32_t *second) {
    if (!is_usable(self->games[0], first) || !is_usable(self->games[1], second))
        return false;
    size_t size = (size_t)self->games[0]->info->state.count * sizeof *first;
    memcpy(self->states[0], first, size);
    memcpy(self->states[1], second, size);
    return true;
}

static bool can_step_both(const fight_comparer *self) {
    return self->games[0]->api->step && self->games[1]->api->step;
}

static bool differ_for_good(fight_comparer *self, const rbk_input *inputs) {
    bool is_same = first_difference(self->states[0], self->states[1], self->games[0]->info->state.count) == RBK_NOBODY;
    if (is_same || look_alike(self))
        return false;
    if (!can_step_both(self))
        return true;
    for (int32_t i = 0; i < INPUT_HISTORY; i++)
        if (!step_both(self, inputs, inputs))
            return true;
    return !look_alike(self);
}

bool fights_differ(fight_comparer *self, const rbk_frame *first, const rbk_frame *second) {
    if (!events_match(first, second))
        return true;
    return load(self, first->state, second->state) && differ_for_good(self, first->inputs);
}

bool input_changes_fight(fight_comparer *self, const int32_t *before, const rbk_input *inputs, int32_t seat,
                         rbk_input other) {
    memcpy(self->inputs, inputs, (size_t)rbk_seat_count(self->games[0]->info) * sizeof *inputs);
    self->inputs[seat] = other;
    return can_step_both(self) && load(self, before, before) &&
           (!step_both(self, inputs, self->inputs) || differ_for_good(self, inputs));
}

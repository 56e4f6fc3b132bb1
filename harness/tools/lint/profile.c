#include "tools/lint/profile.h"

#include "retro/referee.h"
#include "tools/lint/profile_attacks.h"

#include <stdlib.h>

enum { SEEDS = 8, CPU_FRAMES = 600, RATE_TOLERANCE = 1000 /* thousandths of a frame a second */ };

typedef struct profile_check {
    const rbk_game *game;
    const rbk_retro_rules *rules;
    const rbk_profile *profile;
    test_fight fight, other;
    rbk_buffer *faults, *notes;
} profile_check;

static rbk_status restart(profile_check *self, test_fight *fight, uint64_t seed, int32_t cpu_level, rbk_error *error) {
    rbk_instance_start start = {.seed = seed};
    start.cpu_levels[self->profile->cpu.pad] = cpu_level;
    test_fight_close(fight);
    return test_fight_open(fight, self->game, start, error);
}

static rbk_status check_rate(profile_check *self, rbk_error *error) {
    rbk_emulator *emulator = NULL;
    RBK_TRY(rbk_emulator_open(&self->rules->machine, &emulator, error));
    int32_t rate = rbk_emulator_rate(emulator);
    rbk_emulator_close(emulator);
    if (abs(rate - self->profile->rate * 1000) >= RATE_TOLERANCE)
        rbk_buffer_print(self->faults, "%s: the rate is %d, but the core runs this ROM at %d frames a second\n",
                         self->profile->file_name, self->profile->rate, (rate + 500) / 1000);
    return RBK_OK;
}

static rbk_status check_seeds(profile_check *self, rbk_error *error) {
    int32_t first = 0;
    for (int32_t seed = 1; seed <= SEEDS; seed++) {
        RBK_TRY(restart(self, &self->fight, (uint64_t)seed, 0, error));
        if (seed == 1)
            first = self->fight.state[RBK_SLOT_CHECKSUM];
        if (self->fight.state[RBK_SLOT_CHECKSUM] != first)
            return RBK_OK;
    }
    rbk_buffer_print(self->faults,
                     "%s: every seed starts the same fight; end the steps with one like 'random 20 left right'\n",
                     self->profile->file_name);
    return RBK_OK;
}

static rbk_status check_attacks(profile_check *self, rbk_error *error) {
    for (int32_t seed = 1; seed <= SEEDS; seed++) {
        bool settled = false;
        RBK_TRY(restart(self, &self->fight, (uint64_t)seed, 0, error));
        RBK_TRY(test_fight_settle(&self->fight, &settled, error));
        if (settled)
            return lint_attacks(&self->fight, self->faults, self->notes, error);
    }
    rbk_buffer_print(self->faults,
                     "%s: left alone, the fighters never stand still and free; check 'x', 'busy' and 'airborne'\n",
                     self->profile->file_name);
    return RBK_OK;
}

/* Walks in, and now and then makes any attack. */
static rbk_input pick_input(const rbk_profile *profile, rbk_random *random) {
    if (rbk_random_percent(random, 20))
        return profile->moves[rbk_random_below(random, profile->attack_count)].input;
    return rbk_random_percent(random, 90) ? profile->controls.right : 0;
}

static void judge_ending(const profile_check *self, const rbk_event *end) {
    const rbk_profile *profile = self->profile;
    const int32_t *state = self->fight.state;
    int32_t leader = rbk_referee_leader(profile, state);
    if (end->actor == RBK_NOBODY && leader != RBK_NOBODY)
        rbk_buffer_print(self->faults,
                         "%s: a match ended with pad %d ahead, but 'match won' held for both or neither\n",
                         profile->file_name, leader + 1);
    else if (leader != RBK_NOBODY && end->actor != leader)
        rbk_buffer_print(self->faults, "%s: a match ended with pad %d ahead, but 'match won' held for the other\n",
                         profile->file_name, leader + 1);
    else
        rbk_buffer_print(self->notes, "A match of random attacks ended after %d frames.\n",
                         state[RBK_SLOT_MATCH_FRAME]);
}

static rbk_status check_ending(profile_check *self, rbk_error *error) {
    enum { MATCHES = 2 };
    const rbk_profile *profile = self->profile;
    rbk_random random = {1};
    RBK_TRY(restart(self, &self->fight, 1, 0, error));
    while (self->fight.state[RBK_SLOT_MATCH] < MATCHES) {
        rbk_input first = pick_input(profile, &random), second = pick_input(profile, &random);
        /* Against a fighter who stands still, the second match has a clear winner. */
        RBK_TRY(test_fight_step(&self->fight, first, self->fight.state[RBK_SLOT_MATCH] == 0 ? second : 0, error));
        const rbk_event *end = test_fight_event(&self->fight, RBK_EVENT_MATCH_END);
        if (end && self->fight.state[RBK_SLOT_MATCH_FRAME] < profile->limit) {
            judge_ending(self, end);
            return RBK_OK;
        }
    }
    rbk_buffer_print(self->faults,
                     "%s: no match of random attacks ended before the limit of %d frames; check 'match over'\n",
                     profile->file_name, profile->limit);
    return RBK_OK;
}

static bool same_places(const profile_check *self) {
    int32_t x = self->profile->x;
    return memcmp(self->fight.state + x, self->other.state + x, RBK_SIDES * sizeof(int32_t)) == 0;
}

/* What `cpu press` reads is played on a second console, with the game's own AI off. */
static rbk_status check_cpu_level(profile_check *self, int32_t level, rbk_error *error) {
    const rbk_profile *profile = self->profile;
    rbk_random random = {1};
    RBK_TRY(restart(self, &self->fight, 1, level, error));
    RBK_TRY(restart(self, &self->other, 1, 0, error));
    bool attacked = false, same = same_places(self);
    if (!same && profile->cpu.press)
        rbk_buffer_print(self->notes, "At level %d, 'cpu press' can't be checked: two people would start elsewhere.\n",
                         level);

    for (int32_t frame = 0; frame < CPU_FRAMES || (!attacked && frame < profile->limit); frame++) {
        rbk_input input = pick_input(profile, &random);
        RBK_TRY(test_fight_step(&self->fight, input, input, error));
        attacked |= self->fight.state[RBK_SLOT_ATTACK + profile->cpu.pad] != 0;
        if (!same || !profile->cpu.press)
            continue;
        RBK_TRY(rbk_instance_step(self->other.instance, rbk_instance_inputs(self->fight.instance), NULL, error));
        same = same_places(self);
        if (!same)
            rbk_buffer_print(self->notes,
                             "Played on a pad, what 'cpu press' reads at level %d gives another fight from frame %d.\n",
                             level, frame + 1);
    }
    if (!attacked)
        rbk_buffer_print(self->faults,
                         "%s: at level %d the game's own AI never attacked; do the steps choose it by 'cpu'?\n",
                         profile->file_name, level);
    return RBK_OK;
}

static rbk_status play(profile_check *self, rbk_error *error) {
    RBK_TRY(check_rate(self, error));
    RBK_TRY(check_seeds(self, error));
    RBK_TRY(check_attacks(self, error));
    RBK_TRY(check_ending(self, error));
    for (int32_t level = 1; level <= self->profile->cpu.levels.levels; level++)
        RBK_TRY(check_cpu_level(self, level, error));
    return RBK_OK;
}

static rbk_status open_game(const rbk_game_api *api, rbk_options settings, rbk_game **game, rbk_error *error) {
    rbk_data *data = NULL;
    RBK_TRY(rbk_data_open(NULL, &data, error));
    return rbk_game_open(api, settings, data, game, error);
}

static rbk_status reach_fight(const rbk_game_api *api, rbk_options settings, rbk_error *error) {
    rbk_game *game = NULL;
    test_fight fight = {0};
    RBK_TRY(open_game(api, settings, &game, error));
    rbk_status status = test_fight_open(&fight, game, (rbk_instance_start){.seed = 1}, error);
    test_fight_close(&fight);
    rbk_game_close(game);
    return status;
}

/* Each value of each setting, with the others as they were given. */
static rbk_status check_settings(const profile_check *self, const rbk_game_api *api, rbk_options given,
                                 rbk_error *error) {
    const rbk_profile *profile = self->profile;
    rbk_option *items = calloc((size_t)given.count + 1, sizeof *items);
    if (!items)
        return rbk_fail_memory(error);
    memcpy(items, given.items, (size_t)given.count * sizeof *items);
    for (int32_t i = 0; i < profile->setting_count; i++)
        for (int32_t value = 0; value < profile->settings[i].words.count; value++) {
            rbk_option *tried = &items[given.count];
            *tried = (rbk_option){profile->defaults[i].key, profile->settings[i].words.items[value]};
            if (value != self->rules->choices[i] &&
                reach_fight(api, (rbk_options){items, given.count + 1}, error) != RBK_OK)
                rbk_buffer_print(self->faults, "with %s=%s: %s\n", tried->key, tried->value, error->message);
        }
    free(items);
    return RBK_OK;
}

static bool has_reach(const rbk_profile *profile) {
    for (const rbk_move *move = profile->moves; move < profile->moves + profile->attack_count; move++)
        if (move->input && move->reach > 0)
            return true;
    return false;
}

static rbk_status check_game(profile_check *self, const rbk_game_api *api, rbk_options settings, rbk_error *error) {
    if (!has_reach(self->profile))
        rbk_buffer_print(self->notes, "'adaptive' can't play until an attack has 'press' and 'reach'.\n");
    if (!rbk_option_text(settings, "rom")) {
        rbk_buffer_print(self->notes, "Only its text was checked; add --set rom=FILE to try it on the game.\n");
        return RBK_OK;
    }
    if (self->rules->unplayable.status != RBK_OK) {
        *error = self->rules->unplayable;
        return error->status;
    }
    RBK_TRY(play(self, error));
    return check_settings(self, api, settings, error);
}

rbk_status lint_profile(rbk_file file, rbk_options settings, rbk_buffer *faults, rbk_buffer *notes, rbk_error *error) {
    const rbk_game_api *api = NULL;
    rbk_game *game = NULL;
    RBK_TRY(rbk_retro_game(file, &api, error));
    RBK_TRY(open_game(api, settings, &game, error));

    const rbk_retro_rules *rules = rbk_game_own_rules(game);
    profile_check self = {game, rules, rules->profile, .faults = faults, .notes = notes};
    rbk_status status = check_game(&self, api, settings, error);
    test_fight_close(&self.fight);
    test_fight_close(&self.other);
    rbk_game_close(game);
    return status;
}

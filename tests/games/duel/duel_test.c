#include "sparring.h"

static void mash_and_check(void (*check)(const sparring *duel, int32_t side)) {
    const rbk_game *game = open_duel("p2.fighter=bruno round_seconds=20");
    for (uint64_t seed = 1; seed <= 8; seed++) {
        sparring duel = sparring_start(game, seed);
        for (int32_t frame = 0; frame < 5000; frame++) {
            sparring_mash(&duel);
            check(&duel, 0);
            check(&duel, 1);
        }
    }
}

static void check_place(const sparring *duel, int32_t side) {
    const rbk_duellist *self = &duel->now.duellists[side];
    cr_assert_geq(self->y, 0);
    cr_assert_geq(rbk_stage_room(&duel->rules->stages[duel->now.stage], self->x, self->z), 0);
    cr_assert_geq(rbk_duellist_distance(self, &duel->now.duellists[!side]), RBK_MIN_DISTANCE);
    cr_assert(rbk_duel.sound(duel->rules, (const int32_t *)&duel->now));
}

Test(duel, fighters_stay_on_the_stage_and_apart) {
    mash_and_check(check_place);
}

static void check_attacks(const sparring *duel, int32_t side) {
    const rbk_duellist *before = &duel->before.duellists[side], *now = &duel->now.duellists[side];
    bool attacking = before->stance == RBK_STANCE_ATTACK;
    int32_t pending = attacking && !before->spent, damage = 0;
    if (duel->before.pause == 1)
        return;
    for (const rbk_event *event = duel->events; event < duel->events + duel->event_count; event++) {
        if (event->actor == side && event->kind == RBK_EVENT_ACTION) {
            cr_assert_eq(pending++, 0);
            cr_assert(!attacking ||
                      before->time + 1 >= rbk_duellist_move(before, duel->rules->corners[side].fighter)->length);
        } else if (event->actor == side && event->kind == RBK_EVENT_RESULT) {
            cr_assert_eq(pending--, 1);
            damage += event->amount;
        }
    }
    cr_assert_eq(pending, now->stance == RBK_STANCE_ATTACK && !now->spent);
    cr_assert_eq(duel->before.duellists[!side].health - duel->now.duellists[!side].health, damage);
}

Test(duel, attacks_never_overlap_and_each_has_one_result) {
    mash_and_check(check_attacks);
}

static void check_guard(const sparring *duel, int32_t side) {
    const rbk_duellist *before = &duel->before.duellists[side], *now = &duel->now.duellists[side];
    if (now->stance == RBK_STANCE_BLOCK_HIGH || now->stance == RBK_STANCE_BLOCK_LOW ||
        now->stance == RBK_STANCE_BRACE_HIGH || now->stance == RBK_STANCE_BRACE_LOW)
        cr_assert(now->x == before->x && now->y == 0 && now->z == before->z);
}

Test(duel, nobody_slides_while_blocking) {
    mash_and_check(check_guard);
}

typedef struct mutator {
    rbk_buffer text;
    rbk_random random;
    int32_t percent; /* of the numbers that are changed */
} mutator;

/* The ends of what the loader takes, for each word of a line. Zeroes leave a word alone; an `aim` repeats its four. */
static const struct {
    const char *keyword;
    int32_t ends[4][2];
} extremes[] = {
    {"health", {{1, 10000}}},
    {"walk", {{1, 200}, {1, 200}, {1, 200}}},
    {"jump", {{20, 200}, {0, 200}}},
    {"bone", {[2] = {1, RBK_MAX_BONE_LENGTH}}},
    {"part", {[3] = {1, RBK_MAX_PART_RADIUS}}},
    {"shift", {{-1000, 1000}}},
    {"aim", {{0, 0}, {-100, 100}, {-100, 100}, {-100, 100}}},
    {"timing", {{3, 80}, {1, 80}, {1, 80}}},
    {"damage", {{1, 10000}}},
    {"stun", {{1, RBK_MAX_MOVE_FRAMES}, {1, RBK_MAX_MOVE_FRAMES}}},
    {"push", {{0, 200}}},
    {"track", {{0, RBK_MAX_MOVE_FRAMES}}},
};

static rbk_status mutate_line(void *user, const rbk_line *line, rbk_error *failure) {
    mutator *self = user;
    int32_t kind = 0;
    while (kind < RBK_COUNT(extremes) && !rbk_word_is(line->words[0], extremes[kind].keyword))
        kind++;
    for (int32_t i = 0; i < line->count; i++) {
        const int32_t *ends = kind < RBK_COUNT(extremes) && i > 0 ? extremes[kind].ends[(i - 1) % 4] : NULL;
        if (ends && ends[1] > 0 && rbk_random_percent(&self->random, self->percent))
            rbk_buffer_print(&self->text, "%d ", ends[rbk_random_below(&self->random, 2)]);
        else
            rbk_buffer_print(&self->text, "%s ", line->words[i]);
    }
    rbk_buffer_add(&self->text, "\n", 1);
    return rbk_buffer_check(&self->text, failure);
}

static void write_mutant(const char *path, const char *fixture, uint64_t seed) {
    static const int32_t percents[] = {5, 30, 100};
    mutator self = {.random = {seed}, .percent = percents[seed % RBK_COUNT(percents)]};
    must(rbk_text_lines((rbk_file){fixture, read_bytes(source_path(fixture))}, mutate_line, &self, &error));
    write_text(path, rbk_buffer_text(&self.text));
    rbk_buffer_free(&self.text);
}

static const rbk_game *open_mutants(uint64_t seed, bool twins) {
    static const char *const floors[] = {"circle 3000", "rectangle 3000 3000", "circle 40000", "rectangle 40000 3000"};
    write_mutant("a.fgt", "fixtures/fighters/ash.fgt", seed);
    write_mutant("b.fgt", "fixtures/fighters/bruno.fgt", 100 + seed / 3);
    write_text("a.stage", text_of("stage a\n%s\n", floors[seed % RBK_COUNT(floors)]));
    return open_duel(
        text_of("p1.fighter=a.fgt p2.fighter=%s stage=a.stage round_seconds=20", twins ? "a.fgt" : "b.fgt"));
}

Test(duel, the_rules_hold_for_fighters_and_stages_at_their_extremes, IN_SCRATCH) {
    int32_t results[RBK_RESULT_COUNT] = {0};
    for (uint64_t seed = 0; seed < 40; seed++) {
        bool twins = seed % 5 == 0; /* who mostly press the same buttons, or nothing would clash */
        sparring duel = sparring_start(open_mutants(seed, twins), seed);
        for (int32_t frame = 0; frame < 4000; frame++) {
            duel.inputs[1] = duel.inputs[!twins];
            sparring_mash(&duel);
            for (int32_t side = 0; side < RBK_SIDES; side++) {
                check_place(&duel, side);
                check_attacks(&duel, side);
                check_guard(&duel, side);
            }
            for (int32_t i = 0; i < duel.event_count; i++)
                results[duel.events[i].result]++;
        }
    }
    for (int32_t result = 0; result < RBK_RESULT_COUNT; result++)
        cr_assert_gt(results[result], 0, "no fight gave the result '%s'", rbk_result_name(result));
}

Test(duel, the_ais_can_play_fighters_at_their_extremes, IN_SCRATCH) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        const rbk_game *game = open_mutants(seed, false);
        rbk_session *session =
            open_session(game, "yomi:budget=500", seed % 2 ? "adaptive:weigh=damage" : "persona:creature", seed);
        for (int32_t frame = 0; frame < 1500; frame++) {
            must(rbk_session_step(session, NULL, &error));
            cr_assert(rbk_duel.sound(game->rules, rbk_session_frame(session)->state));
        }
    }
}

Test(duel, opposite_directions_cancel) {
    const rbk_game *game = open_duel("");
    const rbk_input pairs[] = {RBK_DUEL_FORWARD | RBK_DUEL_BACK, RBK_DUEL_LEFT | RBK_DUEL_RIGHT};
    for (rbk_input held = 0; held < 2 * RBK_DUEL_HEAVY; held++)
        for (int32_t i = 0; i < RBK_COUNT(pairs); i++) {
            sparring both = sparring_start(game, 1), neither = both;
            sparring_step(&both, held | pairs[i], held | pairs[i]);
            sparring_step(&neither, held & ~pairs[i], held & ~pairs[i]);
            cr_assert(memcmp(&both.now, &neither.now, sizeof both.now) == 0, "holding %d", held | pairs[i]);
        }
}

static int32_t jump_height(const rbk_game *game, rbk_input held) {
    sparring duel = sparring_start(game, 1);
    int32_t height = 0;
    for (sparring_step(&duel, RBK_DUEL_JUMP, 0); duel.now.duellists[0].y > 0; sparring_step(&duel, held, 0))
        height = rbk_max(height, duel.now.duellists[0].y);
    return height;
}

Test(duel, held_buttons_leave_the_jump_height_alone) {
    const rbk_game *game = open_duel("");
    int32_t height = jump_height(game, 0);
    cr_assert_gt(height, 0);
    for (rbk_input held = 1; held < 2 * RBK_DUEL_HEAVY; held++)
        cr_assert_eq(jump_height(game, held), height, "holding %d", held);
}

Test(duel, nothing_collides_on_the_first_frame) {
    const rbk_game *game = open_duel("p2.fighter=bruno");
    for (rbk_input held = 0; held < 2 * RBK_DUEL_HEAVY; held++) {
        sparring duel = sparring_start(game, (uint64_t)held);
        sparring_step(&duel, held, held);
        for (int32_t i = 0; i < duel.event_count; i++)
            cr_assert_eq(duel.events[i].kind, RBK_EVENT_ACTION);
    }
}

static rbk_duellist from_the_other_side(rbk_duellist self) {
    self.x = -self.x;
    self.z = -self.z;
    self.drift_x = -self.drift_x;
    self.drift_z = -self.drift_z;
    self.facing = (self.facing + RBK_TURN / 2) % RBK_TURN;
    return self;
}

Test(duel, swapping_the_seats_mirrors_the_fight) {
    const rbk_game *game = open_duel("p2.fighter=bruno"), *swapped = open_duel("p1.fighter=bruno");
    for (uint64_t seed = 1; seed <= 8; seed++) {
        sparring duel = sparring_start(game, seed), mirror = sparring_start(swapped, seed);
        for (int32_t frame = 1; frame <= 5000; frame++) {
            sparring_mash(&duel);
            sparring_step(&mirror, duel.inputs[1], duel.inputs[0]);
            const rbk_duellist expected[] = {from_the_other_side(duel.now.duellists[1]),
                                             from_the_other_side(duel.now.duellists[0])};
            cr_assert(memcmp(mirror.now.duellists, expected, sizeof expected) == 0, "frame %d", frame);
        }
    }
}

Test(duel, a_hit_in_the_air_fells_a_fighter_who_is_safe_until_up) {
    sparring duel = sparring_start(open_duel(""), 1);
    const rbk_duellist *victim = &duel.now.duellists[1];
    for (int32_t frame = 0; frame < 3000 && victim->stance != RBK_STANCE_FALL; frame++)
        sparring_step(&duel, frame % 47 ? RBK_DUEL_FORWARD : RBK_DUEL_KICK, RBK_DUEL_JUMP);
    cr_assert(victim->stance == RBK_STANCE_FALL && victim->health > 0);
    int32_t health = victim->health;
    for (int32_t frame = 0; frame < 2 * RBK_MAX_MOVE_FRAMES && rbk_stance_is_down(victim->stance); frame++) {
        cr_assert_eq(victim->health, health);
        sparring_step(&duel, frame % 2 ? RBK_DUEL_FORWARD : RBK_DUEL_DOWN | RBK_DUEL_KICK, 0);
    }
    cr_assert_eq(duel.before.duellists[1].stance, RBK_STANCE_GET_UP);
}

static void must_end(const char *settings, rbk_input attack, rbk_event expected, int32_t rounds) {
    sparring duel = sparring_start(open_duel(settings), 1);
    int32_t ends[RBK_EVENT_MATCH_END + 1] = {0};
    for (int32_t frame = 0; frame < 20000 && duel.now.match == 1; frame++) {
        sparring_step(&duel, 0, frame % 60 ? RBK_DUEL_FORWARD : attack);
        for (const rbk_event *event = duel.events; event < duel.events + duel.event_count; event++)
            if (event->kind >= RBK_EVENT_ROUND_END) {
                ends[event->kind]++;
                cr_assert(event->actor == expected.actor && event->result == expected.result);
            }
    }
    cr_assert(ends[RBK_EVENT_ROUND_END] == rounds && ends[RBK_EVENT_MATCH_END] == 1);
    cr_assert_eq(duel.now.duellists[0].health, duel.rules->corners[0].fighter->health);
}

Test(duel, matches_end_by_knockout_on_time_or_drawn) {
    must_end("", RBK_DUEL_KICK, (rbk_event){.actor = 1, .result = RBK_RESULT_KNOCKOUT}, RBK_ROUNDS_TO_WIN);
    must_end("round_seconds=4", RBK_DUEL_KICK, (rbk_event){.actor = 1, .result = RBK_RESULT_TIME}, RBK_ROUNDS_TO_WIN);
    must_end("round_seconds=1", 0, (rbk_event){.actor = RBK_NOBODY, .result = RBK_RESULT_TIME}, RBK_MAX_ROUNDS);
}

Test(duel, each_attack_is_stopped_by_its_own_guard_alone) {
    const rbk_duel_rules *rules = open_duel("p2.fighter=bruno")->rules;
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        const rbk_corner corners[] = {rules->corners[side], rules->corners[!side]};
        int32_t apex = (corners[0].fighter->jump_speed - 1) / RBK_GRAVITY;
        for (int32_t i = 0; i < corners[0].fighter->attack_count; i++) {
            const rbk_attack *attack = &corners[0].fighter->attacks[i];
            rbk_input guard = RBK_DUEL_BLOCK | (attack->height == RBK_DUEL_LOW ? RBK_DUEL_DOWN : 0);
            int32_t near = RBK_MIN_DISTANCE, wrong = guard ^ RBK_DUEL_DOWN;
            cr_expect_eq(rbk_bout_try(corners, i, near, apex, 0), RBK_RESULT_HIT, "%s", attack->name);
            cr_expect_eq(rbk_bout_try(corners, i, near, apex, guard), RBK_RESULT_BLOCKED, "%s", attack->name);
            cr_expect_neq(rbk_bout_try(corners, i, near, apex, wrong), RBK_RESULT_BLOCKED, "%s", attack->name);
        }
    }
}

#include "support.h"

#include "games/brawl/brawl.h"

TestSuite(brawl, IN_SCRATCH);

#define SKIRMISH "--game brawl --set battle=skirmish "

static const rbk_brawl_state *state_of(const rbk_session *session) {
    return (const rbk_brawl_state *)rbk_session_frame(session)->state;
}

static const rbk_battle *battle_of(const rbk_game *game) {
    return &((const rbk_brawl_rules *)game->rules)->battle;
}

/* The first thing that is wrong with one fighter's change over a frame, or NULL. */
static const char *fault_in_step(const rbk_battle *battle, const rbk_brawler *was, const rbk_brawler *is) {
    int32_t moved = rbk_norm(rbk_minus(rbk_brawler_at(is), rbk_brawler_at(was)));
    if (is->body.health > was->body.health || (was->role == RBK_ROLE_FALLEN && memcmp(was, is, sizeof *is) != 0))
        return "it rose from the dead";
    if (moved > (is->role == RBK_ROLE_DUELLING || was->role == RBK_ROLE_DUELLING ? 150 : battle->gait.speed))
        return "it snapped";
    if (is->role == RBK_ROLE_DUELLING && was->role == RBK_ROLE_FREE)
        return "it began a duel without closing in";
    if (is->ring.radius > was->ring.radius + 2 * battle->gait.speed || (is->rival != was->rival && is->ring.radius > 0))
        return "its ring sprang up";
    if ((is->role == RBK_ROLE_FALLEN) != (is->body.health == 0) && is->role != RBK_ROLE_DUELLING)
        return "its role and health disagree";
    return NULL;
}

static const char *fault_in_place(const rbk_battle *battle, const rbk_brawl_state *state, int32_t seat) {
    const rbk_brawler *self = &state->fighters[seat];
    rbk_vector at = rbk_brawler_at(self);
    for (int32_t i = 0; i < battle->rock_count; i++)
        if (rbk_is_within(at, battle->rocks[i].at, battle->rocks[i].radius + RBK_BODY_RADIUS))
            return "it is in a rock";
    for (int32_t i = 0; self->role != RBK_ROLE_FALLEN && i < rbk_battle_size(battle); i++) {
        const rbk_brawler *other = &state->fighters[i];
        if (i != seat && other->role != RBK_ROLE_FALLEN &&
            rbk_is_within(at, rbk_brawler_at(other), RBK_MIN_DISTANCE - 2))
            return "it overlaps another";
        if (i != seat && i != self->rival && other->ring.radius > 0 &&
            rbk_is_within(at, other->ring.at, other->ring.radius + RBK_BODY_RADIUS - 2))
            return "it is in the ring of others";
    }
    return NULL;
}

/* Plays to the match's end or the frame, and returns how many fell. */
static int32_t check_battle(const char *settings, uint64_t seed, int32_t frames) {
    static rbk_brawler before[RBK_SIDES * RBK_MAX_ARMY];
    const rbk_game *game = open_game("brawl", settings);
    const rbk_battle *battle = battle_of(game);
    rbk_session *session = open_session(game, "adaptive", "persona:rushdown", seed);
    int32_t count = rbk_battle_size(battle), fallen = 0;
    for (int32_t frame = 1; frame <= frames && !state_of(session)->over; frame++) {
        memcpy(before, state_of(session)->fighters, (size_t)count * sizeof *before);
        must(rbk_session_step(session, NULL, &error));
        const char *fault = game->api->sound(game->rules, rbk_session_frame(session)->state) ? NULL : "it is unsound";
        for (int32_t seat = fallen = 0; !fault && seat < count; seat++) {
            fault = fault_in_step(battle, &before[seat], &state_of(session)->fighters[seat]);
            if (!fault && frame % RBK_STRIDE == 0) /* in between, walkers go in straight lines */
                fault = fault_in_place(battle, state_of(session), seat);
            fallen += state_of(session)->fighters[seat].role == RBK_ROLE_FALLEN;
        }
        if (fault)
            cr_assert_fail("%s, seed %d, frame %d: %s", settings, (int)seed, frame, fault);
    }
    return fallen;
}

Test(brawl, nobody_snaps_overlaps_trespasses_or_rises) {
    cr_assert_gt(check_battle("", 1, 3000), 10);
    for (uint64_t seed = 1; seed <= 3; seed++)
        cr_assert_geq(check_battle("battle=skirmish p2.fighter=bruno", seed, INT32_MAX), 12);
}

Test(brawl, a_cramped_uneven_battle_is_still_fought_to_the_end) {
    write_text("a.battle",
               "battle a\nsize 16000 16000\narmies 3 17\nbattalion 5\nrock 0 0 1000\nspeed 80\nspacing 900\n");
    cr_assert_geq(check_battle("battle=a.battle", 1, INT32_MAX), 3);
}

Test(brawl, armies_that_meet_in_a_grove_go_out_to_fight) {
    const char *text = "battle a\nsize 90000 60000\narmies 2 2\n";
    for (int32_t i = 0; i < 81; i++)
        text = text_of("%srock %d %d 500\n", text, (i % 9 - 4) * 3500, (i / 9 - 4) * 3500);
    write_text("a.battle", text);
    cr_assert_geq(check_battle("battle=a.battle", 1, 12000), 2);
}

Test(brawl, troops_start_on_a_poisson_disc_scatter_round_their_leaders) {
    const rbk_game *game = open_game("brawl", "");
    const rbk_battle *battle = battle_of(game);
    const rbk_brawler *fighters = state_of(open_session(game, NULL, NULL, 1))->fighters;
    cr_assert_eq(rbk_seat_count(game->info), 230);
    for (int32_t i = 0; i < 230; i++) {
        int32_t nearest = INT32_MAX;
        for (int32_t j = 0; j < 230; j++)
            if (j != i)
                nearest =
                    rbk_min(nearest, rbk_norm(rbk_minus(rbk_brawler_at(&fighters[i]), rbk_brawler_at(&fighters[j]))));
        cr_assert(nearest >= battle->flocking.spacing && nearest < 2 * battle->flocking.spacing, "seat %d", i);
        cr_assert(rbk_is_within(rbk_brawler_at(&fighters[i]), rbk_brawler_at(&fighters[i / 23 * 23]), 6000));
    }
    cr_assert_neq(state_of(open_session(game, NULL, NULL, 2))->fighters[7].body.x, fighters[7].body.x);
}

/* How many of the first army are linked to its leader, neighbour by neighbour. */
static int32_t flock_size(const rbk_battle *battle, const rbk_brawler *fighters) {
    bool linked[RBK_MAX_ARMY] = {true};
    int32_t queue[RBK_MAX_ARMY] = {0}, count = 1;
    for (int32_t i = 0; i < count; i++)
        for (int32_t j = 0; j < battle->armies[0]; j++)
            if (!linked[j] && rbk_is_within(rbk_brawler_at(&fighters[queue[i]]), rbk_brawler_at(&fighters[j]), 2500)) {
                linked[j] = true;
                queue[count++] = j;
            }
    return count;
}

Test(brawl, a_flock_that_splits_at_a_rock_joins_up_again) {
    write_text("a.battle", "battle a\nsize 240000 40000\narmies 30 1\nbattalion 30\nrock -64000 0 4000\n");
    const rbk_game *game = open_game("brawl", "battle=a.battle");
    for (uint64_t seed = 1; seed <= 5; seed++) {
        rbk_session *session = open_session(game, NULL, NULL, seed);
        int32_t smallest = 30;
        bool flanks[2] = {false, false};
        while (state_of(session)->fighters[0].body.x < -35000) {
            must(rbk_session_step(session, NULL, &error));
            const rbk_brawler *fighters = state_of(session)->fighters;
            smallest = rbk_min(smallest, flock_size(battle_of(game), fighters));
            for (int32_t i = 0; i < 30; i++)
                flanks[fighters[i].body.z > 0] |= rbk_abs(fighters[i].body.x + 64000) < 100;
        }
        cr_assert(flanks[0] && flanks[1] && smallest < 30, "seed %d: %d %d %d", (int)seed, flanks[0], flanks[1],
                  smallest);
        cr_assert_eq(flock_size(battle_of(game), state_of(session)->fighters), 30, "seed %d", (int)seed);
    }
}

Test(brawl, a_ring_plays_the_duels_own_step) {
    const rbk_game *game = open_game("brawl", "battle=skirmish"), *encounter = game->info->encounter;
    rbk_session *session = open_session(game, "random", "random", 1);
    int32_t compared = 0;
    for (int32_t frame = 0; frame < 3000; frame++) {
        int32_t seat = frame % 12;
        bool active = game->api->active(game->rules, rbk_session_frame(session)->state, seat);
        int32_t rival = state_of(session)->fighters[seat].rival;
        rbk_duel_state expected = rbk_brawl_duel(state_of(session), seat);
        must(rbk_session_step(session, NULL, &error));
        const rbk_input *inputs = rbk_session_frame(session)->inputs;
        cr_assert(active || inputs[seat] == 0, "no agent plays a seat that isn't active");
        if (!active)
            continue;
        encounter->api->step(encounter->rules, (int32_t *)&expected, (rbk_input[]){inputs[seat], inputs[rival]},
                             &(rbk_events){0});
        rbk_duel_state played = rbk_brawl_duel(state_of(session), seat);
        cr_assert_arr_eq(played.duellists, expected.duellists, sizeof played.duellists);
        compared++;
    }
    cr_assert_gt(compared, 1000);
}

Test(brawl, on_time_the_healthier_army_wins_and_the_next_match_starts_afresh) {
    const json_t *made = shell_json(0, "runback record " SKIRMISH
                                       "--p1 idle --p2 random --set round_seconds=20 --matches 2 -o a.rbk --json");
    cr_assert_eq(get_number(made, "frames"), 2 * 1200 + 1);
    cr_assert_eq(json_number_value(get_item(made, "wins", 1)), 2);
}

Test(brawl, an_army_learns_with_one_memory) {
    const json_t *results =
        shell_json(0, "runback compare adaptive --vs persona:creature " SKIRMISH "--seeds 3 --out report --json");
    const json_t *curve =
        json_object_get(json_object_get(result_row(results, "adaptive", "all"), "curves"), "accuracy");
    const json_t *points = json_object_get(curve, "points"), *early = json_array_get(points, 0),
                 *later = json_array_get(points, 20);
    /* By then each of its twelve fighters has seen about ten attacks: too few for any of them to have learned this. */
    cr_assert_lt(json_number_value(json_array_get(later, 0)), 130);
    cr_assert_gt(json_number_value(json_array_get(later, 1)), json_number_value(json_array_get(early, 1)) + 0.25);
    must_hold(read_text("report/index.html"), "<svg");
}

Test(brawl, the_commands_take_it_as_they_take_a_duel) {
    shell_exits(0, "runback record " SKIRMISH "--p1 adaptive --p2 yomi:budget=200 --max-frames 700 -o a.rbk && "
                   "runback record " SKIRMISH
                   "--p1 adaptive:salt=1 --p2 yomi:budget=200 --max-frames 700 --lean -o b.rbk");
    shell_exits(0, "runback verify b.rbk && runback verify a.rbk --sync && runback replay a.rbk --side 2 --mode "
                   "decisions --ai adaptive");
    must_hold(shell_exits(1, "runback diff a.rbk b.rbk").out, ".input");
    must_hold(shell_exits(0, "runback info a.rbk").out, "brawl");
    must_hold(shell_exits(0, "runback export a.rbk --frames | head -1").out, "p24.role");
    cr_assert_gt(get_number(result_row(shell_json(0, "runback predict a.rbk --ai adaptive --json"), "adaptive", NULL),
                            "actions"),
                 10);
    cr_assert_gt(get_number(result_row(shell_json(0, "runback compare random ghost:a.rbk " SKIRMISH
                                                     "--set round_seconds=15 --seeds 1 --json"),
                                       "random", NULL),
                            "actions"),
                 10);
    const char *gate = "runback gate " SKIRMISH "--set round_seconds=12 --baseline adaptive --vs persona:masher --ai";
    shell_exits(0, "%s adaptive a.rbk --set round_seconds=4", gate);
    shell_exits(0, "runback gate a.rbk --ai adaptive --baseline adaptive --set battle=skirmish --set round_seconds=1");
    shell_exits(0, "runback record " SKIRMISH "--p1 idle --p2 'ghost:%s' --max-frames 500 -o c.rbk",
                source_path("replays/poker.rbk"));
    must_hold(shell_exits(1, "%s idle", gate).out, "vs:persona:masher");
}

Test(brawl, a_bad_battle_file_is_refused_with_its_place_and_cause) {
    static const char *const cases[][2] = {
        {"armies 1 2001", "a.battle:4: armies"},
        {"armeis 1 1", "armies"},
        {"rock 0 0 1000\nrock 2500 0 1000", "a.battle:5: this rock must leave 1100 mm to the one on line 4"},
        {"rock 9000 0 500", "a.battle:4: this rock must leave 1100 mm to the field's edge"},
        {"rock 0 0 7500", "no room for a ring"},
        {"armies 500 500", "too small for 1000 fighters"},
        {"size 200000 200000\narmies 500 1\nbattalion 2", "at most 128 battalions"},
    };
    for (int32_t i = 0; i < RBK_COUNT(cases); i++) {
        write_text("a.battle", text_of("battle a\nsize 20000 20000\narmies 2 2\n%s\n", cases[i][0]));
        must_hold(shell_exits(1, "runback lint a.battle").out, cases[i][1]);
    }
    write_text("a.battle", "battle a\n");
    must_hold(shell_exits(2, "runback record --game brawl --set battle=a.battle --p1 idle --p2 idle -o a.rbk").err,
              "size WIDTH");
    shell_exits(0, "runback lint '%s'/*", source_path("fixtures/battles"));
}

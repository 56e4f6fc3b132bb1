/* What the log makes of fights whose every input is given, and of events as any game might send them. */
#include "run/move_counts.h"
#include "run/scorecard.h"
#include "support.h"

#include <runback/duel.h>

enum {
    JAB = RBK_DUEL_PUNCH,
    SWEEP = RBK_DUEL_DOWN | RBK_DUEL_HEAVY | RBK_DUEL_KICK,
    LOW_GUARD = RBK_DUEL_BLOCK | RBK_DUEL_DOWN,
    SWEEP_FRAMES = 60,
    JAB_STARTUP = 12
};

typedef struct fight {
    rbk_session *session;
    scorer score;
} fight;

static fight *begin(const rbk_game *game, const char *first, const char *second) {
    fight *bout = RBK_NEW(&test_arena, fight, 1);
    bout->session = open_session(game, first, second, 1);
    scorer_begin(&bout->score, game);
    return bout;
}

static void hold(fight *bout, int32_t frames, rbk_input first, rbk_input second) {
    for (int32_t i = 0; i < frames; i++) {
        must(rbk_session_step(bout->session, (rbk_input[]){first, second}, &error));
        scorer_add(&bout->score, rbk_session_frame(bout->session));
    }
}

static fight *toe_to_toe(const char *settings) {
    fight *bout = begin(open_duel(text_of("stage=dojo %s", settings)), NULL, NULL);
    hold(bout, 100, RBK_DUEL_FORWARD, RBK_DUEL_FORWARD);
    return bout;
}

static action_outcome only_outcome(const scorer *score, int32_t side) {
    const action_log *log = &score->cards[side].actions;
    cr_assert_eq(action_log_length(log), 1);
    return *RBK_ITEMS(log->outcomes, action_outcome);
}

/* The jab lands so many frames after the sweep starts. */
static fight *jab_a_blocked_sweep(int32_t lands_after) {
    fight *bout = toe_to_toe("");
    hold(bout, 1, SWEEP, LOW_GUARD);
    hold(bout, lands_after - JAB_STARTUP - 1, 0, LOW_GUARD);
    hold(bout, 1, 0, JAB | RBK_DUEL_DOWN);
    hold(bout, 40, 0, 0);
    return bout;
}

Test(action_log, a_blocked_sweep_is_punished_until_its_last_frame) {
    const scorer *score = &jab_a_blocked_sweep(SWEEP_FRAMES - 2)->score;
    action_outcome sweep = only_outcome(score, 0), jab = only_outcome(score, 1);
    cr_assert_str_eq(score->game->info->actions.items[sweep.action], "sweep");
    cr_assert(sweep.result == RBK_RESULT_BLOCKED && sweep.damage == 0);
    cr_assert(jab.result == RBK_RESULT_HIT && jab.damage == 4 && jab.is_punish);
    cr_assert_eq(sweep.punished_frame, sweep.frame + SWEEP_FRAMES - 1);
    cr_assert_eq(sweep.punish_damage, 4);

    score = &jab_a_blocked_sweep(SWEEP_FRAMES - 1)->score;
    cr_assert_eq(only_outcome(score, 1).result, RBK_RESULT_HIT);
    cr_assert(!only_outcome(score, 1).is_punish && only_outcome(score, 0).punished_frame == 0);
}

Test(action_log, a_whiff_is_missed) {
    fight *bout = begin(open_duel("stage=dojo"), NULL, NULL);
    hold(bout, 1, JAB, 0);
    cr_assert_eq(only_outcome(&bout->score, 0).result, RBK_RESULT_NONE);
    hold(bout, 40, 0, 0);
    action_outcome jab = only_outcome(&bout->score, 0);
    cr_assert(jab.result == RBK_RESULT_MISSED && jab.frame == 1 && jab.damage == 0 && jab.punished_frame == 0);
}

/* The fighter holds the attack's button, so it attacks again on the first frame that it can. */
Test(action_log, an_air_attack_recovers_only_after_it_lands) {
    for (int32_t rising = 1; rising < 20; rising += 3) {
        fight *bout = begin(open_duel("stage=dojo"), NULL, NULL);
        hold(bout, rising, RBK_DUEL_JUMP, 0);
        hold(bout, 70, RBK_DUEL_KICK, 0);
        const action_log *log = &bout->score.cards[0].actions;
        const action_outcome *kicks = RBK_ITEMS(log->outcomes, action_outcome);
        cr_assert_geq(action_log_length(log), 2);
        cr_assert_str_eq(bout->score.game->info->actions.items[kicks[0].action], "flying_kick");
        cr_assert_eq(kicks[0].free_frame, kicks[1].frame);
    }
}

Test(action_log, a_trade_is_two_hits_and_no_punish) {
    fight *bout = toe_to_toe("");
    hold(bout, 1, RBK_DUEL_KICK | RBK_DUEL_DOWN, 0);
    hold(bout, 3, 0, 0);
    hold(bout, 1, 0, JAB);
    hold(bout, 40, 0, 0);
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        action_outcome blow = only_outcome(&bout->score, side);
        cr_assert_eq(blow.result, RBK_RESULT_HIT);
        cr_assert(blow.damage == (side == 0 ? 5 : 4) && !blow.is_punish && blow.punished_frame == 0);
    }
}

Test(action_log, the_end_of_a_round_interrupts) {
    fight *bout = toe_to_toe("round_seconds=2");
    hold(bout, 10, 0, 0);
    hold(bout, 1, SWEEP, 0);
    hold(bout, 100, 0, 0);
    action_outcome sweep = only_outcome(&bout->score, 0);
    cr_assert(sweep.result == RBK_RESULT_INTERRUPTED && sweep.result_frame == 120 && sweep.damage == 0);
}

static move_count total_of(const scorecard *card) {
    move_counts counts = {0};
    move_counts_add_log(&counts, &card->actions);
    move_count total = move_counts_total(&counts);
    cr_assert(!counts.misses_punishes);
    move_counts_free(&counts);
    return total;
}

Test(action_log, a_brawl_is_accounted_for) {
    const rbk_game *game = open_game("brawl", "battle=skirmish");
    fight *bout = begin(game, "persona:masher", "persona:poker");
    for (int32_t i = 0; i < 2000; i++) {
        play_frames(bout->session, 1);
        scorer_add(&bout->score, rbk_session_frame(bout->session));
    }
    int64_t punished = 0;
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        move_count total = total_of(&bout->score.cards[side]);
        int64_t unfinished = total.thrown - total.landed - total.blocked - total.missed - total.interrupted;
        cr_assert(unfinished >= 0 && unfinished <= game->info->seats[side]);
        cr_assert_eq(total.damage, bout->score.cards[side].dealt);

        int64_t punishes = 0;
        EACH_OUTCOME(outcome, &bout->score.cards[!side].actions) {
            punishes += outcome->is_punish;
        }
        cr_assert_eq(punishes, total.punished);
        punished += total.punished;
    }
    cr_assert_gt(punished, 0);
}

static const rbk_game *open_fencing(void) {
    const rbk_game_api *api = NULL;
    rbk_data *data = NULL;
    rbk_game *game = NULL;
    must(rbk_game_load(TEST_PLUGINS "/fencing1.so", &api, &error));
    must(rbk_data_open(NULL, &data, &error));
    must(rbk_game_open(api, (rbk_options){0}, data, &game, &error));
    cr_assert(!api->recovery && !api->action_facts);
    return keep_reachable(game);
}

Test(action_log, a_plugged_in_game_need_only_say_who_is_busy) {
    enum { ADVANCE = 1, PARRY = 4, THRUST = 8, LUNGE = 16, LAST_CHANCE = 22 };
    for (int32_t wait = LAST_CHANCE; wait <= LAST_CHANCE + 1; wait++) {
        fight *bout = begin(open_fencing(), NULL, NULL);
        hold(bout, 26, 0, ADVANCE);
        hold(bout, 10, LUNGE, 0);
        hold(bout, 5, 0, PARRY);
        hold(bout, wait, 0, 0);
        hold(bout, 1, 0, THRUST);
        hold(bout, 20, 0, 0);
        action_outcome lunge = only_outcome(&bout->score, 0), thrust = only_outcome(&bout->score, 1);
        cr_assert(lunge.result == RBK_RESULT_BLOCKED && thrust.result == RBK_RESULT_HIT);
        cr_assert_eq(lunge.punished_frame, wait == LAST_CHANCE ? thrust.result_frame : 0);
    }
}

/* The duel, as a game that gives frame data and has no `recovery`. */
static scorer *by_frame_data(void) {
    static rbk_game_api api;
    static rbk_game game;
    static scorer score;
    game = *open_duel("");
    api = *game.api;
    api.recovery = NULL;
    game.api = &api;
    scorer_begin(&score, &game);
    return &score;
}

static void tell(scorer *score, int32_t frame, int32_t seat, rbk_result result, int32_t amount) {
    rbk_event event = {.kind = result == RBK_RESULT_NONE ? RBK_EVENT_ACTION : RBK_EVENT_RESULT,
                       .actor = seat,
                       .target = !seat,
                       .result = (int32_t)result,
                       .amount = amount};
    scorer_note(score, &(rbk_frame){.number = frame, .events = &event, .event_count = 1});
}

Test(action_log, frame_data_tells_a_punish_but_never_on_the_frame_of_the_miss) {
    enum { MISS = 15, FREE = 30 }; /* of a jab from frame 1 */
    for (int32_t hit = MISS; hit <= FREE; hit++) {
        scorer *score = by_frame_data();
        tell(score, 1, 0, RBK_RESULT_NONE, 0);
        tell(score, 2, 1, RBK_RESULT_NONE, 0);
        tell(score, MISS, 0, RBK_RESULT_MISSED, 0);
        tell(score, hit, 1, RBK_RESULT_HIT, 4);
        cr_assert_eq(only_outcome(score, 0).punished_frame, hit > MISS && hit < FREE ? hit : 0);
    }
}

Test(action_log, an_action_that_strikes_several_times_is_one_hit) {
    scorer *score = by_frame_data();
    tell(score, 1, 0, RBK_RESULT_NONE, 0);
    tell(score, 5, 0, RBK_RESULT_HIT, 3);
    tell(score, 6, 0, RBK_RESULT_HIT, 4);
    tell(score, 7, 0, RBK_RESULT_BLOCKED, 1);
    cr_assert(only_outcome(score, 0).result == RBK_RESULT_HIT && only_outcome(score, 0).damage == 8);
}

/* `adaptive`, `random` and `yomi` in a game that they weren't written for: plugins/ledge.c. */
#include "support.h"

#define LEDGE TEST_PLUGINS "/ledge.so"

enum { FRAME_RATE = 30, TWO_MINUTES = 120 * FRAME_RATE };

TestSuite(ai_controls, IN_SCRATCH);

static const rbk_game *open_ledge(const char *lacks) {
    const rbk_game_api *api = NULL;
    rbk_data *data = NULL;
    rbk_game *game = NULL;
    must(rbk_game_load(LEDGE, &api, &error));
    must(rbk_data_open(NULL, &data, &error));
    must(rbk_game_open(api, (rbk_options){&(rbk_option){"lacks", lacks}, 1}, data, &game, &error));
    return keep_reachable(game);
}

typedef struct side_notes {
    int32_t started, hits, losses;
} side_notes;

/* Of one side's uses of one action, or of all for NULL, against an idle opponent. Only a fall can make it lose. */
static side_notes play(const char *lacks, const char *agent, int32_t side, const char *action) {
    const rbk_game *game = open_ledge(lacks);
    rbk_session *session = open_session(game, side == 0 ? agent : "idle", side == 0 ? "idle" : agent, 77);
    const rbk_frame *frame = rbk_session_frame(session);
    int32_t wanted = action ? rbk_names_find(game->info->actions, action) : RBK_NOBODY;
    side_notes notes = {0};
    while (frame->number < TWO_MINUTES) {
        play_frames(session, 1);
        for (const rbk_event *event = frame->events; event < frame->events + frame->event_count; event++) {
            bool is_wanted = event->actor == side && (!action || event->action == wanted);
            notes.started += is_wanted && event->kind == RBK_EVENT_ACTION;
            notes.hits += is_wanted && event->result == RBK_RESULT_HIT;
            notes.losses += event->kind == RBK_EVENT_MATCH_END && event->actor == !side;
        }
    }
    return notes;
}

static const char *following(const char *steps) {
    write_text("one.tactics", text_of("BEGIN_TACTIC regular 0 100\n%s\nEND_TACTIC\n"
                                      "BEGIN_TACTIC counter 1 100\nBlock 0.6\nEND_TACTIC\n",
                                      steps));
    return "adaptive:tactics=one.tactics";
}

static const json_t *compare(const char *words) {
    return shell_json(0, "runback compare %s --game '" LEDGE "' --json --jobs 1", words);
}

Test(ai_controls, each_turns_round_and_lands_its_attacks_from_either_side) {
    const char *const agents[] = {"adaptive", "random", "yomi"};
    const int32_t least_percent[] = {90, 40, 90}; /* `random` also picks attacks that don't reach */
    for (int32_t i = 0; i < RBK_COUNT(agents); i++)
        for (int32_t side = 0; side < RBK_SIDES; side++) {
            side_notes notes = play("nothing", agents[i], side, NULL);
            cr_assert(notes.hits >= 30 && 100 * notes.hits >= least_percent[i] * notes.started,
                      "%s on side %d lands %d of %d", agents[i], side + 1, notes.hits, notes.started);
        }
}

Test(ai_controls, walking_and_attacking_are_enough) {
    cr_assert_geq(play("extras", "adaptive", 0, NULL).hits, 30);
    cr_assert_eq(play("extras", "adaptive", 0, "dive").started, 0);
}

Test(ai_controls, it_stops_at_an_edge_that_it_is_told_of) {
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        cr_assert_eq(play("nothing", following("Walk B 2\nJump B"), side, NULL).losses, 0);
        cr_assert_gt(play("edges", following("Walk B 2\nJump B"), side, NULL).losses, 10);
    }
}

Test(ai_controls, a_jump_attack_is_one_of_the_games_air_moves) {
    const char *jumper = following("MoveToRange 1\nJumpAttack F");
    cr_assert_geq(play("nothing", jumper, 0, "dive").started, 20);
    cr_assert_eq(play("nothing", jumper, 0, NULL).started, play("nothing", jumper, 0, "dive").started);
}

Test(ai_controls, a_tactics_seconds_are_the_games) {
    int32_t attacks = play("nothing", following("Wait 10\nAttack"), 0, NULL).started;
    cr_assert(attacks >= 10 && attacks <= 12, "%d attacks in two minutes", attacks);
}

Test(ai_controls, learning_beats_random_and_its_frozen_self) {
    const json_t *results = compare("adaptive --vs random --vs adaptive:learn=off --seeds 20 --matches 3");
    cr_assert_gt(get_estimate(result_row(results, "adaptive", "random"), "win_rate").low, 0.6);
    cr_assert_gt(get_estimate(result_row(results, "adaptive", "adaptive:learn=off"), "win_rate").low, 0.5);
}

Test(ai_controls, a_saved_memory_foresees_a_habit_from_the_start) {
    write_text("sweeps.inputs", "1 down hit\n30\nrepeat\n");
    shell_exits(0, "runback record --game '" LEDGE "' --p1 adaptive --p2 script:sweeps.inputs --matches 3 -o a.rbk "
                   "--save-p1 trained.memory");
    const char *trained = "adaptive:learn=off,memory=trained.memory", *fresh = "adaptive:learn=off";
    const json_t *results = compare(text_of("%s %s --vs script:sweeps.inputs --seeds 4", trained, fresh));
    cr_assert_gt(get_estimate(result_row(results, trained, "script:sweeps.inputs"), "accuracy").value, 0.9);
    cr_assert_lt(get_estimate(result_row(results, fresh, "script:sweeps.inputs"), "accuracy").value, 0.3);
}

Test(ai_controls, yomi_gains_by_looking_ahead) {
    const json_t *results = compare("yomi yomi:budget=0 --seeds 40");
    cr_assert_gt(get_estimate(result_row(results, "yomi", "yomi:budget=0"), "balance").low, 0);
}

Test(ai_controls, a_game_is_told_what_it_lacks) {
    const char *const cases[][3] = {{"adaptive", "p1.x", "the fields p1.x and p2.x"},
                                    {"random", "p2.busy", "the fields p1.busy and p2.busy"},
                                    {"yomi", "left", "the input 'left' in the controls"},
                                    {"yomi", "p1.health", "the fields p1.health and p2.health, or `score`"},
                                    {"adaptive", "restraint", "at most 32 actions, and this has 40"},
                                    {"adaptive", "moves", "the controls need `moves`"},
                                    {"adaptive", "buttons", "a button that the game lacks"}};
    for (int32_t i = 0; i < RBK_COUNT(cases); i++)
        must_hold(shell_exits(2, "runback record --game '" LEDGE "' --p1 %s --p2 idle --set lacks=%s -o a.rbk",
                              cases[i][0], cases[i][1])
                      .err,
                  cases[i][2]);
    must_hold(shell_exits(2, "runback record --game '" TEST_PLUGINS "/engine.so' --p1 yomi --p2 idle -o a.rbk").err,
              "an array game with `imagine`");
}

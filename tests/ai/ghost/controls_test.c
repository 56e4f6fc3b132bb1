/* Ghosts in a game with controls: the example engine, and versions of it with other rules. */
#include "ghost_support.h"

#define ENGINE TEST_PLUGINS "/engine.so"

enum { TWO_MINUTES = 7200 };

TestSuite(ghost_controls, IN_SCRATCH);

static const char *example(const char *file) {
    return read_text(source_path(text_of("docs/examples/engine/%s", file)));
}

static void build(const char *library, const char *engine, const char *plugin) {
    write_text("engine.c", engine);
    write_text("plugin.c", plugin);
    shell_exits(0, "cc -shared -fPIC -I'%s' -I'%s' engine.c plugin.c -lm -o %s", source_path("harness/include"),
                source_path("docs/examples/engine"), library);
}

typedef struct side_notes {
    int32_t started, hits, falls;
} side_notes;

/* Of one side's uses of one action. A fall is a round that it lost, which an idle opponent can't cause. */
static side_notes play(const char *library, const char *agent, int32_t side, const char *opponent, const char *action) {
    const rbk_game *game = open_library(library);
    rbk_session *session = open_session(game, side == 0 ? agent : opponent, side == 0 ? opponent : agent, 77);
    const rbk_frame *frame = rbk_session_frame(session);
    int32_t wanted = rbk_names_find(game->info->actions, action);
    side_notes notes = {0};
    while (frame->number < 2 * TWO_MINUTES) {
        play_frames(session, 1);
        for (const rbk_event *event = frame->events; event < frame->events + frame->event_count; event++) {
            bool is_wanted = event->actor == side && event->action == wanted;
            notes.started += is_wanted && event->kind == RBK_EVENT_ACTION;
            notes.hits += is_wanted && event->result == RBK_RESULT_HIT;
            notes.falls += event->kind == RBK_EVENT_ROUND_END && event->actor == !side;
        }
    }
    return notes;
}

static void assert_near(int32_t ghosts, int32_t players) {
    cr_assert_geq(players, 20);
    cr_assert(3 * ghosts >= 2 * players && 2 * ghosts <= 3 * players, "the ghost has %d, its player %d", ghosts,
              players);
}

Test(ghost_controls, a_player_who_was_always_on_the_left_walks_and_lunges_the_other_way_on_the_right) {
    write_text("lunge.inputs", "30 right\n1 right punch\n45\nrepeat\n");
    record_player("ann", "script:lunge.inputs", "idle", TWO_MINUTES, "--game '" ENGINE "'");
    int32_t hits = play(ENGINE, "script:lunge.inputs", 0, "idle", "lunge").hits;
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        assert_near(play(ENGINE, "ghost:ann.rbk", side, "idle", "lunge").hits, hits);
        cr_assert_eq(play(ENGINE, "ghost:ann.rbk", side, "idle", "jab").started, 0);
    }
}

Test(ghost_controls, a_ghost_of_the_games_own_ai_kicks_in_the_air_and_on_the_ground_as_it_does) {
    record_player("ann", "cpu:level=2", "cpu:level=2", 2 * TWO_MINUTES, "--game '" ENGINE "'");
    const char *const actions[] = {"air_kick", "high_kick", "sweep"};
    for (int32_t i = 0; i < RBK_COUNT(actions); i++)
        assert_near(play(ENGINE, "ghost:ann.rbk", 1, "cpu:level=2", actions[i]).started,
                    play(ENGINE, "cpu:level=2", 1, "cpu:level=2", actions[i]).started);
}

Test(ghost_controls, it_presses_afresh_a_button_that_its_player_only_had_to_hold) {
    build("lenient.so", replaced(example("engine.c"), "buttons & ~self->buttons", "buttons"), example("plugin.c"));
    write_text("hold.inputs", "1 punch\nrepeat\n");
    record_player("ann", "script:hold.inputs", "idle", TWO_MINUTES, "--game ./lenient.so");
    write_bytes("ann.ghost",
                ghost_bytes(fit_ghost(open_library("./lenient.so"), &(ghost_source){"ann.rbk", "ann", 0, 0}, 1)));
    assert_near(play(ENGINE, "ghost:ann.ghost", 0, "idle", "jab").started,
                play("./lenient.so", "script:hold.inputs", 0, "idle", "jab").started);
}

/* The stage ends at 70 and 330. The player backs away until it is near the edge, and then kicks at the air. */
Test(ghost_controls, it_stops_at_either_edge_if_its_player_stopped_at_one) {
    const char *engine = replaced(example("engine.c"), "    if (self->stun > 0)\n",
                                  "    if (fabsf(self->x - 200) > 130) self->health = 0;\n    if (self->stun > 0)\n");
    engine = replaced(engine, "    return as_if_facing_right(player, buttons);",
                      "    buttons = whim % 4 ? 0 : KICK & ~self->buttons;\n"
                      "    return as_if_facing_right(player, fabsf(self->x - 200) < 110 ? LEFT : buttons);");
    build("ledge.so", engine,
          replaced(example("plugin.c"), ".guard =", ".stage_left = 70000, .stage_right = 330000, .guard ="));
    write_text("back.inputs", "1 left\nrepeat\n");
    cr_assert_gt(play("./ledge.so", "script:back.inputs", 0, "idle", "jab").falls, 100);

    record_player("ann", "cpu", "idle", 4 * TWO_MINUTES, "--game ./ledge.so");
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        side_notes ghost = play("./ledge.so", "ghost:ann.rbk", side, "idle", "high_kick");
        assert_near(ghost.started, play("./ledge.so", "cpu", side, "idle", "high_kick").started);
        cr_assert_eq(ghost.falls, 0);
    }
}

Test(ghost_controls, a_full_recording_needs_no_instance_and_a_lean_one_gives_the_same_ghost) {
    build("broken.so", example("engine.c"),
          replaced(example("plugin.c"), "    engine_start(",
                   "    return rbk_fail(error, RBK_ERROR_SYSTEM, \"no disc\");\n    engine_start("));
    record_player("full", "cpu:level=3", "cpu", 2000, "--game '" ENGINE "'");
    record_player("lean", "cpu:level=3", "cpu", 2000, "--lean --game '" ENGINE "'");
    must_hold(shell("runback verify full.rbk --game ./broken.so 2>&1").out, "no disc");

    rbk_bytes full = ghost_bytes(fit_ghost(open_library("./broken.so"), &(ghost_source){"full.rbk", "ann", 0, 0}, 1));
    rbk_bytes lean = ghost_bytes(fit_ghost(open_library(ENGINE), &(ghost_source){"lean.rbk", "ann", 0, 0}, 1));
    cr_assert_eq(rbk_bytes_hash(full, 0), rbk_bytes_hash(lean, 0));
}

#include "support.h"

#include "view/watch/pane.h"

TestSuite(watch, IN_SCRATCH);

#define NO_DISPLAY "unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER; export XDG_CONFIG_HOME=$PWD XDG_RUNTIME_DIR=$PWD; "

enum { FRAMES = 9000 };

static void open_playback(playback *replay, const char *path) {
    must(playback_open(replay, path, NULL, &error));
    must(playback_read(replay, NULL, NULL, &error));
}

static void check_seeking(const char *flags) {
    static rbk_duel_state straight[FRAMES + 1];
    shell_exits(0, "runback record --p1 random --p2 adaptive --matches 100 --max-frames %d -o a.rbk %s", FRAMES, flags);
    playback replay = {0};
    open_playback(&replay, "a.rbk");
    cr_assert_eq(replay.length, FRAMES);
    loaded_recording played = {0};
    must(recording_load(&played, "a.rbk", NULL, true, &error));
    must(rbk_game_start(played.game, played.header->seed, (int32_t *)&straight[0], &error));
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(played.reader));)
        memcpy(&straight[stored->frame.number], stored->frame.state, sizeof straight[0]);
    recording_unload(&played);

    static const int32_t steps[] = {0, -1, 1, 1};
    for (int32_t i = 0; i < 24; i++) {
        int32_t frame = i == 0 ? FRAMES : i < 4 ? (i - 1) * 3600 : i * 5557 % FRAMES;
        for (int32_t step = 0; step < RBK_COUNT(steps); step++) {
            frame += steps[step];
            int32_t reached = rbk_clamp(frame, 0, FRAMES);
            playback_seek(&replay, frame);
            cr_assert_eq(replay.frame.number, reached);
            cr_assert(replay.frame.state && memcmp(replay.frame.state, &straight[reached], sizeof straight[0]) == 0,
                      "frame %d", frame);
            cr_assert_eq(replay.before.size, reached > 0 ? sizeof straight[0] : 0);
            cr_assert(reached == 0 || memcmp(replay.before.data, &straight[reached - 1], sizeof straight[0]) == 0);
        }
    }
    playback_close(&replay);
}

Test(watch, seeking_gives_what_playback_gives) {
    check_seeking("");
}

Test(watch, seeking_a_lean_recording_does_too) {
    check_seeking("--lean");
}

Test(watch, a_picture_needs_neither_a_display_nor_a_recording_that_verifies) {
    const char *path = source_path("tests/data/must-fail.rbk");
    shell_exits(1, "runback verify '%s'", path);
    shell_exits(0,
                NO_DISPLAY "for view in bodies shapes both; do "
                           "runback watch '%s' --mute --frame 30 --view $view --png $view.png || exit; done",
                path);
    cr_assert(memcmp(read_bytes("bodies.png").data, "\x89PNG", 4) == 0);
    shell_exits(0, "! cmp -s bodies.png shapes.png && ! cmp -s bodies.png both.png");
    must_hold(shell_exits(2, NO_DISPLAY "runback watch '%s' --mute --frame 999999 --png a.png", path).err,
              "no frame 999999");
}

Test(watch, a_window_needs_a_display) {
    must_hold(shell_exits(2, NO_DISPLAY "runback play --mute").err, "no display");
    must_hold(shell_exits(2, NO_DISPLAY "runback watch --mute '%s'", source_path("tests/data/must-fail.rbk")).err,
              "no display");
    shell_exits(1, "test -e recordings");
}

Test(watch, stepping_crosses_a_gap_either_way) {
    playback replay = {0};
    open_playback(&replay, source_path("tests/compat/1/recovered.rbk"));
    playback_seek(&replay, 3601);
    cr_assert_eq(replay.frame.number, 7201);
    playback_seek(&replay, 7200);
    cr_assert_eq(replay.frame.number, 3600);
    playback_close(&replay);
}

Test(watch, a_brawl_is_seen_from_above_or_in_any_duel) {
    shell_exits(
        0, "runback record --game brawl --set battle=skirmish --p1 adaptive --p2 random --max-frames 600 -o a.rbk");
    pane battle = {0};
    shown_duel duel;
    must(pane_open(&battle, "a.rbk", NULL, RBK_NOBODY, &error));
    cr_assert(battle.playback.is_sound && !duel_pane_find(&battle.duel, 0, &duel) && battle.duel.sparks.size > 0);
    playback_seek(&battle.playback, 600);
    int32_t seat = 23;
    while (!duel_pane_find(&battle.duel, seat, &duel))
        cr_assert(seat-- > 12);
    cr_assert_eq(duel.seats[1], seat);
    overhead shown = {battle.duel.brawl, (const rbk_brawl_state *)battle.playback.frame.state, battle.duel.map,
                      RBK_NOBODY};
    bool clickable = false;
    for (int32_t pixel = 0; pixel < CANVAS_WIDTH * CANVAS_HEIGHT; pixel += 97)
        clickable |= overhead_duel_at(&shown, (point2){(float)(pixel % CANVAS_WIDTH), (float)pixel / CANVAS_WIDTH}) ==
                     duel.seats[0];
    cr_assert(clickable && overhead_duel_at(&shown, (point2){0, 0}) == RBK_NOBODY);
    pane_close(&battle);
    shell_exits(0,
                NO_DISPLAY "runback watch a.rbk --frame 600 --png a.png && runback watch a.rbk --frame 600 --seat %d "
                           "--png b.png && ! cmp -s a.png b.png",
                seat + 1);
    must_hold(shell_exits(2, NO_DISPLAY "runback watch a.rbk --seat 25 --png a.png").err, "no seat 25");
}

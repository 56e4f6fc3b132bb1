/* The program itself, in a real window on an X server of its own, with real key events. */
#include "support.h"

#include "games/duel/duel.h"
#include "tools/verify/json.h"
#include "view/watch/playback.h"

TestSuite(window, IN_SCRATCH);

/* Punches until $1 frames are on disk, sends the signal $2, and exits as `play` does. Enter starts the fight, and is
 * harmless during it. The X libraries leak, so leaks are left to the tests that need no display. */
static const char player[] =
    "unset WAYLAND_DISPLAY\n"
    "export XDG_CONFIG_HOME=$PWD SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0\n"
    "ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 \\\n"
    "    runback play --mute --seed 1 --set round_seconds=2 -o fight.rbk --json >results.json &\n"
    "game=$! deadline=$(($(date +%s) + 300))\n"
    "written() { runback verify fight.rbk --json 2>/dev/null | grep -o '\"frames\": *[0-9]*' | tr -dc '0-9\\n' | head "
    "-1; }\n"
    "while frames=$(written); [ \"${frames:-0}\" -lt $1 ]; do\n"
    "    kill -0 $game || exit 98\n"
    "    [ $(date +%s) -lt $deadline ] || { kill -KILL $game; exit 99; }\n"
    "    xdotool search --onlyvisible --name Runback windowfocus 2>/dev/null && xdotool key Return j\n"
    "    sleep 0.2\n"
    "done\n"
    "kill -$2 $game\n"
    "wait $game\n";

static json_t *play_until(int32_t frames, const char *signal, int code) {
    write_text("player.sh", player);
    /* Each asks for its own range of displays, as two `xvfb-run -a` that start together can pick the same one. */
    shell_exits(code, "xvfb-run -n $((100 + $$ %% 5000)) -a -s '-screen 0 1280x720x24' sh player.sh %d %s", frames,
                signal);
    verify_result verified;
    must(verify_file("fight.rbk", NULL, &verified, &error));
    cr_assert_not(verified.mismatched, "%s", verified.message);
    cr_assert_geq(verified.frames, frames);
    json_t *row = verify_json(&verified);
    verify_result_free(&verified);
    return row;
}

Test(window, a_round_is_played_and_ctrl_c_completes_the_recording) {
    json_t *row = play_until(300, "INT", 0);
    cr_assert(json_is_true(json_object_get(row, "ok")) && json_is_true(json_object_get(row, "complete")));
    json_decref(row);
    const json_t *recordings = json_object_get(shell_json(0, "cat results.json"), "recordings");
    cr_assert_gt(get_number(json_array_get(recordings, 0), "actions"), 0, "the person's attacks");
    playback replay = {0};
    must(playback_open(&replay, "fight.rbk", NULL, &error));
    must(playback_read(&replay, NULL, NULL, &error));
    playback_seek(&replay, 300);
    cr_assert_geq(((const rbk_duel_state *)replay.frame.state)->round, 2);
    playback_close(&replay);
}

Test(window, what_a_killed_game_leaves_verifies) {
    json_t *row = play_until(60, "KILL", 128 + 9);
    cr_assert(json_is_false(json_object_get(row, "complete")));
    json_decref(row);
    shell_exits(1, "runback verify fight.rbk");
}

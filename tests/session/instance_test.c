/* Games that run as instances, through the library. */
#include "support.h"

#include <stdlib.h>

enum { LEAD = 1, FIELDS = 5, FRAMES = 8000 };

static rbk_game *open_globals(const char *bonus) {
    const rbk_game_api *api = NULL;
    rbk_data *data = NULL;
    rbk_game *game = NULL;
    must(rbk_game_load(TEST_PLUGINS "/globals.so", &api, &error));
    must(rbk_data_open(NULL, &data, &error));
    rbk_options settings = {&(rbk_option){"bonus", bonus}, 1};
    must(rbk_game_open(api, settings, data, &game, &error));
    return game;
}

static rbk_session *begin_session(const rbk_game *game) {
    rbk_session *session = NULL;
    must(rbk_session_create(&(rbk_session_config){.game = game, .seed = 1}, &session, &error));
    return session;
}

static int32_t lead_after_paper_beats_rock(rbk_session *session) {
    must(rbk_session_step(session, (rbk_input[]){2, 1}, &error));
    return rbk_session_frame(session)->state[LEAD];
}

TestSuite(instances, .init = scratch_enter, .fini = scratch_leave);

Test(instances, sessions_on_one_thread_share_no_globals) {
    rbk_game *plain = open_globals("0"), *rich = open_globals("50");
    rbk_session *sessions[] = {begin_session(plain), begin_session(rich), begin_session(plain)};
    for (int32_t frame = 1; frame < 10; frame++) {
        int32_t lead = lead_after_paper_beats_rock(sessions[0]);
        cr_assert_geq(lead, frame);
        cr_assert_eq(lead_after_paper_beats_rock(sessions[1]), lead + 50 * frame);
        cr_assert_eq(lead_after_paper_beats_rock(sessions[2]), lead);
    }
    for (int32_t i = 0; i < RBK_COUNT(sessions); i++)
        rbk_session_destroy(sessions[i]);
    rbk_game_close(plain);
    rbk_game_close(rich);
}

Test(instances, one_is_lent_again_and_fields_alone_cannot_move_it) {
    rbk_game *game = open_globals("0");
    rbk_session *session = begin_session(game);
    const rbk_instance *first = rbk_session_instance(session);
    rbk_session_destroy(session);
    session = begin_session(game);
    cr_assert_eq(rbk_session_instance(session), first);

    must(rbk_session_jump(session, 30, (int32_t[FIELDS]){30}, &error));
    cr_assert_eq(rbk_session_step(session, NULL, &error), RBK_ERROR_USAGE);
    must_hold(error.message, "can't go on from the fields of frame 30");
    rbk_session_destroy(session);
    rbk_game_close(game);
}

static rbk_reader *open_simulated(const char *path, const rbk_game *game) {
    rbk_reader *reader = NULL;
    must(rbk_reader_open(path, &reader, &error));
    rbk_reader_simulate(reader, game);
    return reader;
}

static void seek_in_lean_recording(bool saves) {
    static const char record[] = "runback record --game " TEST_PLUGINS "/globals.so --p1 random --p2 cpu --max-frames";
    shell_exits(0, "%s %d -o full.rbk && %s %d --lean -o lean.rbk", record, FRAMES, record, FRAMES);
    rbk_game *game = open_globals("0");
    rbk_reader *full = open_simulated("full.rbk", game), *lean = open_simulated("lean.rbk", game);

    static const int32_t frames[] = {FRAMES, 3700, 5, 7300, 3601};
    for (int32_t i = 0; i < RBK_COUNT(frames); i++) {
        const rbk_stored_frame *simulated = rbk_reader_seek(lean, frames[i]);
        cr_assert(simulated, "%s", rbk_reader_ending(lean)->fault);
        cr_assert_arr_eq(simulated->frame.state, rbk_reader_seek(full, frames[i])->frame.state,
                         FIELDS * sizeof(int32_t));
    }
    cr_assert_eq(rbk_reader_saved(lean).size > 0, saves);
    rbk_game_close(game); /* the reader's instance keeps it open */
    rbk_reader_close(full);
    rbk_reader_close(lean);
}

Test(instances, a_lean_recording_seeks_by_its_saved_states) {
    seek_in_lean_recording(true);
}

Test(instances, without_saves_it_seeks_from_the_start) {
    setenv("GLOBALS_NO_SAVE", "1", 1);
    seek_in_lean_recording(false);
}

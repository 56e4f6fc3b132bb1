/* A session with a seat a side takes its steps in another order, which must change nothing. */
#include "games/duel/duel.h"
#include "support.h"

static bool always_active(const void *rules, const int32_t *state, int32_t seat) {
    (void)rules, (void)state, (void)seat;
    return true;
}

/* The same duel, but `active` sends it through the loop for any game. */
static const rbk_game *open_general_duel(rbk_option setting) {
    static rbk_game_api api;
    api = rbk_duel;
    api.active = always_active;
    rbk_data *data = NULL;
    rbk_game *game = NULL;
    must(rbk_data_open(NULL, &data, &error));
    must(rbk_game_open(&api, (rbk_options){&setting, 1}, data, &game, &error));
    return keep_reachable(game);
}

static void assert_same_play(const char *first, const char *second, const char *delay) {
    const rbk_game *game = open_duel(text_of("p2.delay=%s", delay));
    rbk_session *sessions[] = {open_session(game, first, second, 5),
                               open_session(open_general_duel((rbk_option){"p2.delay", delay}), first, second, 5)};
    rbk_random random = {1};
    for (int32_t frame = 0; frame < 3000; frame++) {
        const rbk_input given[] = {rbk_random_below(&random, 1024), rbk_random_below(&random, 1024)};
        uint64_t digests[2];
        for (int32_t i = 0; i < 2; i++) {
            rbk_session_drive(sessions[i], 0, frame / 500 % 2 == 0);
            must(rbk_session_step(sessions[i], frame % 7 > 0 ? given : NULL, &error));
            digests[i] = frame_digest(game->info, rbk_session_frame(sessions[i]), 0);
        }
        cr_assert_eq(digests[0], digests[1], "frame %d", frame);
    }
}

Test(one_on_one, plays_as_the_loop_for_any_game_does) {
    assert_same_play("adaptive", "persona:poker", "20");
    assert_same_play("yomi", "adaptive", "0");
    assert_same_play(NULL, "adaptive", "6");
    assert_same_play("script:combo", "idle", "6");
    assert_same_play(NULL, NULL, "6");
}

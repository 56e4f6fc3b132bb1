#include "support.h"

/* A hash of every state and prediction on the way. */
static uint64_t play(const rbk_game *game, rbk_session *session, int32_t frames) {
    const rbk_frame *frame = rbk_session_frame(session);
    uint64_t hash = 0;
    for (int32_t i = 0; i < frames; i++) {
        must(rbk_session_step(session, NULL, &error));
        hash = rbk_state_hash(frame->state, game->info->state.count, hash);
        for (int32_t j = 0; j < frame->prediction_count; j++)
            hash = rbk_bytes_hash((rbk_bytes){&frame->predictions[j], sizeof *frame->predictions}, hash);
    }
    return hash;
}

Test(checkpoint, a_rewound_session_plays_the_same_again) {
    const rbk_game *game = open_duel("reaction=surprise round_seconds=10");
    rbk_session *session = open_session(game, "adaptive", "random", 3),
                *straight = open_session(game, "adaptive", "random", 3);
    for (int32_t i = 0; i < 40; i++) {
        rbk_buffer checkpoint = {0};
        must(rbk_session_checkpoint(session, &checkpoint, &error));
        play(game, session, 300);
        must(rbk_session_rewind(session, rbk_buffer_bytes(&checkpoint), &error));
        cr_assert_eq(rbk_session_frame(session)->number, rbk_session_frame(straight)->number);
        cr_assert_eq(play(game, session, 97), play(game, straight, 97), "checkpoint %d", i);
        cr_assert_eq(rbk_session_matches(session), rbk_session_matches(straight));
        rbk_buffer_free(&checkpoint);
    }
}

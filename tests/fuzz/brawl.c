/* The brawl: its battle files, and its states. */
#include "fuzz.h"

#include <stdlib.h>
#include <string.h>

enum { FIGHTER_FRAMES = 12000, MOST_FRAMES = 500, FRAMES_ON = 20 };

static size_t state_size; /* of a skirmish, in bytes */

void run_battle(const target *self, rbk_bytes input) {
    rbk_game *game = NULL;
    if (!accepted(open_game("brawl", (rbk_options){&(rbk_option){"battle", scratch(self->file)}, 1}, &game)))
        return;
    int32_t frames = FIGHTER_FRAMES / rbk_seat_count(game->info);
    fight(game, "adaptive", "persona:rushdown", frames < MOST_FRAMES ? frames : MOST_FRAMES, input);
    rbk_game_close(game);
}

static rbk_session *begin_skirmish(void) {
    static rbk_game *game;
    static rbk_agent *agents[RBK_SIDES];
    if (!game) {
        must(open_game("brawl", (rbk_options){&(rbk_option){"battle", "skirmish"}, 1}, &game));
        must(rbk_agent_open(&built_in_catalog, "adaptive", game, &agents[0], &error));
        must(rbk_agent_open(&built_in_catalog, "yomi:budget=100", game, &agents[1], &error));
    }
    rbk_session *session = NULL;
    must(rbk_session_create(&(rbk_session_config){.game = game, .agents = {agents[0], agents[1]}}, &session, &error));
    state_size = (size_t)game->info->state.count * sizeof(int32_t);
    return session;
}

void run_brawl(const target *self, rbk_bytes input) {
    (void)self;
    rbk_session *session = begin_skirmish();
    int32_t *state = calloc(1, state_size);
    require(state, "there is memory");
    memcpy(state, input.data, input.size < state_size ? input.size : state_size);
    if (accepted(rbk_session_jump(session, 0, state, &error)))
        require(play(session, FRAMES_ON), "a sound state can be played on from");
    free(state);
    rbk_session_destroy(session);
}

void seed_brawl(void) {
    rbk_session *session = begin_skirmish();
    for (int32_t i = 0; i < 12; i++) {
        require(play(session, 25 * i * i), "a skirmish can be played");
        add_seed((rbk_bytes){rbk_session_frame(session)->state, state_size});
    }
    rbk_session_destroy(session);
}

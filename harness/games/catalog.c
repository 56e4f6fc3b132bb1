/* The built-in games. When a released game's revision rises, its old rules stay in this list. */
#include "games/brawl/brawl.h"

static const rbk_game_api *const games[] = {&rbk_duel, &rbk_brawl}; /* newest revisions first */

rbk_status rbk_game_find(const char *name, int32_t revision, const rbk_game_api **api, rbk_error *error) {
    const char *names[RBK_COUNT(games)];
    for (int32_t i = 0; i < RBK_COUNT(games); i++) {
        names[i] = games[i]->name;
        if (rbk_word_is(name, names[i]) && (revision == 0 || revision == games[i]->revision)) {
            *api = games[i];
            return RBK_OK;
        }
    }
    int32_t newest = 0;
    RBK_TRY(rbk_names_pick((rbk_names){names, RBK_COUNT(names)}, "game", name, &newest, error));
    return rbk_fail(error, RBK_ERROR_VERSION,
                    "this build lacks revision %d of the %s's rules (its newest is %d); use a Runback that has it",
                    revision, names[newest], games[newest]->revision);
}

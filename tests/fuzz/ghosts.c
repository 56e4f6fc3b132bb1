/* `.ghost` files: one that loads is described, played and forecast from. */
#include "fuzz.h"

#include "tools/ghost/ghost.h"

#include <math.h>
#include <string.h>

enum { FRAMES = 200, SEED_FRAMES = 12000, SEED_TURNS = 400 };

/* The example game of rock, paper, scissors is linked in, for the method for turns. */
static const rbk_game *game_for(const char *name) {
    static rbk_game *turns;
    if (!turns) {
        rbk_data *data = NULL;
        must(rbk_data_open(NULL, &data, &error));
        must(rbk_game_open(rbk_game_plugin(), (rbk_options){0}, data, &turns, &error));
    }
    return strcmp(name, "rps") == 0 ? turns : duel;
}

static void forecast(const saved_ghosts *saved) {
    static const match_result matches[] = {{WIN_POINTS, 30, 170}, {0, -20, 180}};
    ghost_errors errors = ghost_errors_of(&saved->check.evidence);
    ghost_forecast made = ghost_forecast_of(&errors, &(ghost_sample){0, matches, RBK_COUNT(matches), 1}, 1);
    require(made.win_rate.low >= 0 && made.win_rate.high <= 1 && isfinite(made.balance.high - made.balance.low),
            "a check that was accepted gives a forecast");

    json_t *results = json_object();
    saved_ghosts_put_json(saved, results);
    json_decref(results);
}

void run_ghost(const target *self, rbk_bytes input) {
    const char *path = scratch(self->file);
    saved_ghosts saved;
    if (accepted(saved_ghosts_read(path, &saved, &error))) {
        forecast(&saved);
        record_config config = {
            .game = game_for(saved.set.model->game), .seed = rbk_bytes_hash(input, 0), .frames = FRAMES};
        accepted(record(rbk_arena_print(&texts, "ghost:%s", path), "random", config));
    }
    saved_ghosts_free(&saved);
}

static void add_fitted(const rbk_game *game, int32_t frames) {
    must(record("adaptive", "random", (record_config){.game = game, .seed = 1, .frames = frames}));
    const char *path = scratch("fight.rbk");
    fit_config config = {.set.rules = {.catalog = &built_in_catalog, .game = game, .matches = 1, .jobs = 1}};
    must(corpus_gather((rbk_names){&path, 1}, RBK_NOBODY, &texts, &config.set.recordings, &error));

    fit_result result;
    rbk_buffer file = {0};
    must(fit_run(&config, &result, &error));
    must(saved_ghosts_pack(&result.set, &result.check, &file, &error));
    add_seed(rbk_buffer_bytes(&file));
    rbk_buffer_free(&file);
    fit_result_free(&result);
}

void seed_ghost(void) {
    add_fitted(duel, SEED_FRAMES);
    add_fitted(game_for("rps"), SEED_TURNS);
}

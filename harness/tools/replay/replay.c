/* The ways that use each recording's own data. */
#include "tools/replay/replay.h"

#include "tools/predict/predict.h"
#include "tools/replay/decisions.h"
#include "tools/replay/takeover.h"

#include <math.h>

rbk_status replay_decisions(const replay_config *config, json_t *way, rbk_error *error) {
    return decisions_run(config->rules.catalog, config->ai->text, config->recordings, way, error);
}

rbk_status replay_shadow(const replay_config *config, json_t *way, rbk_error *error) {
    shadow_config shadow = {.ais = {config->ai, 1}, .recordings = config->recordings, .seed = config->rules.first_seed};
    json_t *scores = json_object();
    rbk_status status = shadow_run(&shadow, scores, error);
    if (status == RBK_OK) {
        json_object_update(way, json_array_get(json_object_get(scores, "results"), 0));
        json_object_set(way, "units", json_object_get(scores, "units"));
        json_object_set(way, "players", json_object_get(scores, "players"));
    }
    json_decref(scores);
    return status;
}

rbk_status replay_takeover(const replay_config *config, json_t *way, rbk_error *error) {
    const corpus *all = &config->recordings;
    tally pooled = {0};
    for (int32_t first = 0, end = 0; first < all->count; first = end) {
        end = corpus_player_end(all, first);
        tally_unit own = {0};
        for (int32_t i = first; i < end; i++) {
            takeover_score score;
            RBK_TRY(takeover_recording(config->ai, &all->entries[i], config->rules.first_seed, &score, error));
            own.amount += score.advantage;
            own.out_of += score.exchanges;
        }
        tally_add(&pooled, own.amount, own.out_of);
        json_t *row = json_object();
        put_text(row, "player", all->entries[first].player);
        put_number(row, "exchanges", own.out_of);
        put(row, "advantage", own.out_of > 0 ? json_real((double)own.amount / (double)own.out_of) : json_null());
        put_item(way, "players", row);
    }
    put(way, "advantage", results_estimate(tally_estimate(&pooled, (scale){-INFINITY, INFINITY, 1})));
    put_number(way, "exchanges", pooled.total.out_of);
    put_number(way, "units", pooled.units);
    return RBK_OK;
}

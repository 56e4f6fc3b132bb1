#include "tools/predict/predict.h"

#include <assert.h>

static json_t *put_score(const char *ai, const summary *totals, json_t *object) {
    put_text(object, "ai", ai);
    summary_put_predictions(totals, object);
    summary_put_curves(totals, object);
    json_object_del(json_object_get(object, "curves"), "damage_balance"); /* the fights were another AI's */
    json_object_del(json_object_get(object, "curves"), "win_rate");
    return object;
}

static void put_players(const predict_result *result, const predict_score *score, json_t *json) {
    for (int32_t i = 0; i < result->player_count; i++) {
        summary own = predict_player_summary(score, &result->players[i]);
        json_t *object = json_object();
        put_text(object, "player", result->players[i].name);
        put_item(json, "players", put_score(score->ai, &own, object));
        summary_free(&own);
    }
}

void predict_put_json(const predict_result *result, json_t *json) {
    put_texts(json, "warnings", result->table_warnings);
    put_texts(json, "warnings", result->reading_warnings);
    put(json, "results", json_array());
    put_texts(json, "warnings", result->recording_warnings);

    for (const predict_score *score = result->scores; score < result->scores + result->ai_count; score++) {
        put_item(json, "results", put_score(score->ai, &score->pooled, json_object()));
        put_players(result, score, json);
    }
    put_number(json, "units", result->player_count);
    if (result->unrecognised_players > 0)
        put_number(json, "unrecognised_players", result->unrecognised_players);
}

void predict_put_shadow_json(const predict_result *result, json_t *json) {
    assert(result->ai_count == 1);
    put_score(result->scores->ai, &result->scores->pooled, json);
    put_number(json, "units", result->player_count);
    put_players(result, result->scores, json);
}

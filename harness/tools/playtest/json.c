#include "tools/playtest/playtest.h"

#include <stdlib.h>

static json_t *labelled(const playtest_config *config, const playtest_score *score, json_t *object) {
    if (config->by)
        put_text(object, "group", score->group);
    put_text(object, "ai", score->ai);
    return object;
}

static void put_score(const playtest_result *result, const playtest_score *score, json_t *json) {
    const playtest_config *config = result->config;
    for (const playtest_player *player = score->players; player < score->players + score->player_count; player++) {
        summary own = summary_sized_for(player->sessions);
        summary_add(&own, player->sessions);
        json_t *object = json_object();
        put_text(object, "player", player->name);
        summary_put_fights(&own, labelled(config, score, object));
        summary_put_predictions(&own, object);
        put_item(json, "players", object);
        summary_free(&own);
    }

    json_t *object = labelled(config, score, json_object());
    put_text(object, "opponent", "all");
    put_number(object, "players", score->player_count);
    put_number(object, "went_first", score->went_first);
    put_number(object, "went_second", score->went_second);
    put(object, "order_balanced", json_boolean(abs(score->went_first - score->went_second) <= 1));
    summary_put_fights(&score->pooled, object);
    summary_put_predictions(&score->pooled, object);
    summary_put_change(&score->pooled, result->score_count, object);
    summary_put_curves(&score->pooled, object);
    put(object, "moves", move_table_json(&score->moves));
    put(object, "opponent_moves", move_table_json(&score->player_moves));
    put_item(json, "results", object);
}

static void put_difference(const playtest_config *config, const playtest_difference *difference, json_t *json) {
    json_t *object = labelled(config, difference->first, json_object());
    if (config->by)
        put_text(object, "other_group", difference->second->group);
    put_text(object, "other", difference->second->ai);
    put_text(object, "opponent", "all");
    put_number(object, "players", difference->win_rate_players);
    put(object, "win_rate", results_estimate(difference->win_rate));
    put(object, "balance", results_estimate(difference->balance));
    put_number(object, "accuracy_players", difference->accuracy_players);
    put(object, "accuracy", results_estimate(difference->accuracy));
    put_item(json, "differences", object);
}

static void put_answers(const playtest_config *config, const playtest_score *score, int32_t question, json_t *json) {
    const int32_t *counts = score->answers[question];
    int32_t players = counts[THIS_AI] + counts[OTHER_AI] + counts[NEITHER_AI];
    if (players == 0)
        return;
    json_t *object = labelled(config, score, json_pack("{s:s}", "question", playtest_questions[question]));
    put_number(object, "players", players);
    put_number(object, "chosen", counts[THIS_AI]);
    put_number(object, "neither", counts[NEITHER_AI]);
    put(object, "chosen_share", results_estimate(wilson_estimate(counts[THIS_AI], players, 0.95)));
    put(object, "neither_share", results_estimate(wilson_estimate(counts[NEITHER_AI], players, 0.95)));
    put_item(json, "answers", object);
}

void playtest_put_json(const playtest_result *result, json_t *json) {
    const playtest_config *config = result->config;
    put_texts(json, "warnings", result->warnings);
    put(json, "recorded", json_true());
    put(json, "where", results_options(config->where));
    put_text(json, "by", config->by);
    put_number(json, "sessions", result->session_count);
    put_number(json, "frames", result->frames);
    put_number(json, "warm_ups_left_out", result->warm_ups);
    put_number(json, "filtered_out", result->filtered);
    for (int32_t i = 0; i < result->score_count; i++)
        put_score(result, &result->scores[i], json);

    put(json, "differences", json_array());
    for (int32_t i = 0; i < RBK_LENGTH(result->differences, playtest_difference); i++)
        put_difference(config, &RBK_ITEMS(result->differences, playtest_difference)[i], json);

    put(json, "answers", json_array());
    for (int32_t question = 0; question < PLAYTEST_QUESTIONS; question++)
        for (int32_t i = 0; i < result->score_count; i++)
            put_answers(config, &result->scores[i], question, json);
}

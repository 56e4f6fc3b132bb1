#include "view/view_json.h"

summary played_fight_summary(const played_fight *played) {
    const scorecard *card = &played->card;
    summary sum = summary_sized_for((unit){&card, 1});
    summary_add(&sum, (unit){&card, 1});
    return sum;
}

void play_result_json(const play_result *result, json_t *results) {
    put(results, "recordings", json_array());
    for (int32_t i = 0; i < RBK_LENGTH(result->fights, played_fight); i++) {
        const played_fight *played = &RBK_ITEMS(result->fights, played_fight)[i];
        json_t *row = json_pack("{s:o,s:i}", "path", results_text(played->path), "frames", played->frames);
        if (played->ai) {
            summary sum = played_fight_summary(played);
            put_text(row, "ai", played->ai);
            summary_put_predictions(&sum, row);
            summary_free(&sum);
        }
        put_item(results, "recordings", row);
    }
}

void watch_result_json(const watch_result *result, json_t *results) {
    for (int32_t i = 0; i < result->fault_count; i++)
        put_item(results, "warnings", results_text(result->faults[i]));
}

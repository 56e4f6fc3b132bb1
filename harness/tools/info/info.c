#include "tools/info/info.h"

#include "reports/seed.h"
#include "run/summary.h"

static info_side summarise_side(const scorecard *card) {
    summary totals = summary_sized_for((unit){&card, 1});
    summary_add(&totals, (unit){&card, 1});
    info_side side = {.wins = scorecard_points(card) / (double)WIN_POINTS,
                      .matches = totals.matches,
                      .damage = card->dealt,
                      .attacks = totals.measures[ACCURACY].total.out_of,
                      .accuracy = summary_estimate(&totals, ACCURACY)};
    summary_free(&totals);
    return side;
}

rbk_status info_run(const loaded_recording *recording, info_result *result, rbk_error *error) {
    scorer score = {0};
    rbk_status status = recording_score(recording, &score, error);
    *result = (info_result){.header = recording->header, .ending = rbk_reader_ending(recording->reader)};
    for (int32_t side = 0; status == RBK_OK && side < RBK_SIDES; side++) {
        result->sides[side] = summarise_side(&score.cards[side]);
        move_table_add_log(&result->sides[side].moves, &score.cards[side].actions, recording->header->info.actions);
        status = move_table_check(&result->sides[side].moves, error);
    }
    scorer_free(&score);
    return status;
}

void info_result_free(info_result *result) {
    for (int32_t side = 0; side < RBK_SIDES; side++)
        move_table_free(&result->sides[side].moves);
}

static json_t *side_json(const rbk_side *who, const info_side *side) {
    return json_pack("{s:o,s:b,s:o,s:o,s:f,s:I,s:o,s:o}", "agent", results_text(who->agent), "person", !who->agent,
                     "player", results_text(who->player), "release", results_text(who->release), "wins", side->wins,
                     "damage", (json_int_t)side->damage, "accuracy",
                     side->accuracy.known ? json_real(side->accuracy.value) : json_null(), "moves",
                     move_table_json(&side->moves));
}

void info_put_json(const info_result *result, json_t *object) {
    const rbk_header *header = result->header;
    const rbk_ending *ending = result->ending;
    put_text(object, "id", header->id);
    put_text(object, "game", header->game);
    put_number(object, "revision", header->revision);
    put(object, "seed", seed_json(header->seed));
    put(object, "lean", json_boolean(header->lean));
    put_number(object, "frames", ending->frames);
    put(object, "complete", json_boolean(ending->complete));
    put(object, "hash", results_hash(ending->hash));
    put_number(object, "bytes", ending->bytes);
    put_number(object, "gaps", ending->gaps);
    for (int32_t side = 0; side < RBK_SIDES; side++)
        put_item(object, "sides", side_json(&header->sides[side], &result->sides[side]));
    put(object, "settings", results_options(header->settings));
    put(object, "tags", results_options(header->tags));
    put(object, "answers", results_options(ending->answers));
}

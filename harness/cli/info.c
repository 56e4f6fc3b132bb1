#include "cli/cli.h"

#include "import/slippi.h"

#include <inttypes.h>

static void say_options(invocation *call, const char *label, rbk_options options) {
    const char *line = TEXT_OF(call, "%-9s", label);
    for (int32_t i = 0; i < options.count; i++)
        line = TEXT_OF(call, "%s %s=%s", line, options.items[i].key, options.items[i].value);
    if (options.count > 0)
        say(call, line);
    put(call->results, label, results_options(options));
}

static void say_side(invocation *call, int32_t index, const rbk_side *side, const scorecard *card) {
    summary sum = summary_sized_for((unit){&card, 1});
    summary_add(&sum, (unit){&card, 1});
    double wins = scorecard_points(card) / (double)WIN_POINTS;
    estimate accuracy = summary_estimate(&sum, ACCURACY);
    json_t *object = json_pack("{s:o,s:b,s:o,s:o,s:f,s:I}", "agent", results_text(side->agent), "person", !side->agent,
                               "player", results_text(side->player), "release", results_text(side->release), "wins",
                               wins, "damage", (json_int_t)card->dealt);
    put(object, "accuracy", accuracy.known ? json_real(accuracy.value) : json_null());
    put_item(call->results, "sides", object);
    say(call,
        TEXT_OF(call, "side %-4d %s%s: won %g of %" PRId64 ", dealt %" PRId64 " damage%s", index + 1, side_agent(side),
                side->player ? TEXT_OF(call, " (%s)", side->player) : "", wins, sum.matches, card->dealt,
                accuracy.known ? TEXT_OF(call, ", predicted %.1f%% of %" PRId64 " attacks", 100 * accuracy.value,
                                         sum.measures[ACCURACY].total.out_of)
                               : ""));
    summary_free(&sum);
}

static void describe(invocation *call, const loaded_recording *recording, const scorer *score) {
    const rbk_header *header = recording->header;
    const rbk_ending *ending = rbk_reader_ending(recording->reader);
    int32_t seconds = ending->frames / header->info.frame_rate;
    json_object_update_new(call->results,
                           json_pack("{s:o,s:o,s:i,s:I,s:b,s:i,s:b,s:o,s:I}", "id", results_text(header->id), "game",
                                     results_text(header->game), "revision", header->revision, "seed",
                                     (json_int_t)header->seed, "lean", header->lean, "frames", ending->frames,
                                     "complete", ending->complete, "hash", results_hash(ending->hash), "bytes",
                                     (json_int_t)ending->bytes));
    say(call, TEXT_OF(call, "%s: %s %s recording", recording->path, ending->complete ? "a complete" : "an incomplete",
                      header->lean ? "lean" : "full"));
    say(call,
        TEXT_OF(call, "game      %s, rules revision %d, seed %" PRIu64, header->game, header->revision, header->seed));
    say(call, TEXT_OF(call, "length    %d frames (%d:%02d) in %" PRId64 " bytes", ending->frames, seconds / 60,
                      seconds % 60, ending->bytes));
    put_number(call->results, "gaps", ending->gaps);
    if (ending->gaps > 0)
        say(call, TEXT_OF(call, "gaps      %d, where frames were lost before it was recovered", ending->gaps));
    say(call, TEXT_OF(call, "hash      %016" PRIx64, ending->hash));
    for (int32_t side = 0; side < RBK_SIDES; side++)
        say_side(call, side, &header->sides[side], &score->cards[side]);
    say_options(call, "settings", header->settings);
    say_options(call, "tags", header->tags);
    say_options(call, "answers", ending->answers);
    if (!recording->playable)
        say(call, TEXT_OF(call, "It can't be played again here: %s.", recording->unplayable.message));
    note_ending(call, ending);
}

static rbk_status run(invocation *call, rbk_error *error) {
    if (rbk_slippi_named(call->words.items[0]))
        return slippi_info(call, error);
    loaded_recording recording = {0};
    scorer score = {0};
    rbk_status status = recording_load(&recording, call->words.items[0], call->offered, false, error);
    if (status == RBK_OK)
        status = recording_score(&recording, &score, error);
    if (status == RBK_OK)
        describe(call, &recording, &score);
    scorer_free(&score);
    recording_unload(&recording);
    return status;
}

const command info_command = {
    .name = "info",
    .usage = "FILE",
    .summary = "summarise a recording or a Slippi file",
    .example = "fight.rbk",
    .flags = "--game " OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = 1,
    .run = run,
};

#include "cli/cli.h"

#include "import/slippi.h"
#include "platform/archive.h"
#include "platform/endings.h"
#include "reports/describe/describe.h"
#include "run/ghosts/saved.h"
#include "tools/info/info.h"

#include <inttypes.h>

static void say_options(invocation *call, const char *label, rbk_options options) {
    const char *line = TEXT_OF(call, "%-9s", label);
    for (int32_t i = 0; i < options.count; i++)
        line = TEXT_OF(call, "%s %s=%s", line, options.items[i].key, options.items[i].value);
    if (options.count > 0)
        say(call, line);
}

static void say_side(invocation *call, int32_t index, const rbk_side *who, const info_side *side) {
    const char *player = who->player ? TEXT_OF(call, " (%s)", who->player) : "";
    const char *predicted =
        TEXT_OF(call, ", predicted %.1f%% of %" PRId64 " attacks", 100 * side->accuracy.value, side->attacks);
    say(call,
        TEXT_OF(call, "side %-4d %s%s: won %g of %" PRId64 ", dealt %" PRId64 " damage%s", index + 1, side_agent(who),
                player, side->wins, side->matches, side->damage, side->accuracy.known ? predicted : ""));
}

static void describe(invocation *call, const loaded_recording *recording, const info_result *result) {
    const rbk_header *header = result->header;
    const rbk_ending *ending = result->ending;
    int32_t seconds = ending->frames / header->info.frame_rate;
    say(call, TEXT_OF(call, "%s: %s %s recording", recording->path, ending->complete ? "a complete" : "an incomplete",
                      header->lean ? "lean" : "full"));
    say(call,
        TEXT_OF(call, "game      %s, rules revision %d, seed %" PRIu64, header->game, header->revision, header->seed));
    say(call, TEXT_OF(call, "length    %d frames (%d:%02d) in %" PRId64 " bytes", ending->frames, seconds / 60,
                      seconds % 60, ending->bytes));
    if (ending->gaps > 0)
        say(call, TEXT_OF(call, "gaps      %d, where frames were lost before it was recovered", ending->gaps));
    say(call, TEXT_OF(call, "hash      %016" PRIx64, ending->hash));
    for (int32_t side = 0; side < RBK_SIDES; side++)
        say_side(call, side, &header->sides[side], &result->sides[side]);
    say_options(call, "settings", header->settings);
    say_options(call, "tags", header->tags);
    say_options(call, "answers", ending->answers);
    if (!recording->playable)
        say(call, TEXT_OF(call, "It can't be played again here: %s.", recording->unplayable.message));
}

static rbk_status say_moves(invocation *call, const rbk_header *header, const json_t *json, rbk_error *error) {
    document doc = {.brief = true};
    EACH(side, json, "sides") {
        const char *agent = side_agent(&header->sides[side_index]);
        describe_own_moves(side, TEXT(&doc, "The moves of side %d, %s", (int)side_index + 1, agent), &doc);
    }
    document_to_terminal(&doc, false, &call->output);
    rbk_status status = document_check(&doc, error);
    document_free(&doc);
    return status;
}

static rbk_status summarise(invocation *call, const char *path, json_t *json, rbk_error *error) {
    loaded_recording recording = {0};
    info_result result = {0};
    rbk_status status = recording_load(&recording, path, call->offered, false, error);
    if (status == RBK_OK)
        status = info_run(&recording, &result, error);
    if (status == RBK_OK) {
        info_put_json(&result, json);
        describe(call, &recording, &result);
        note_ending(call, result.ending);
        status = say_moves(call, recording.header, json, error);
    }
    info_result_free(&result);
    recording_unload(&recording);
    return status;
}

static rbk_status summarise_recordings(invocation *call, rbk_names files, rbk_error *error) {
    RBK_TRY(rbk_recordings_find(files, &call->arena, &files, error));
    for (int32_t i = 0; i < files.count; i++) {
        json_t *json = json_object();
        put_text(json, "path", files.items[i]);
        if (call->output.size > 0)
            say(call, "");
        rbk_status status = summarise(call, files.items[i], json, error);
        put_item(call->results, "recordings", json);
        RBK_TRY(status);
    }
    return RBK_OK;
}

static rbk_status summarise_archive(invocation *call, rbk_error *error) {
    rbk_search found = {0};
    RBK_TRY(setup_files(call, ".rbk " RBK_SLIPPI_ENDINGS, &found, error));
    slippi_info_each(call, files_with(found.files, RBK_SLIPPI_ENDINGS, true, &call->arena));
    return summarise_recordings(call, files_with(found.files, RBK_SLIPPI_ENDINGS, false, &call->arena), error);
}

static rbk_status run(invocation *call, rbk_error *error) {
    const char *path = call->words.items[0];
    if (rbk_slippi_named(path))
        return slippi_info(call, error);
    if (is_ghost_file(path))
        return ghost_file_info(call, error);
    return rbk_path_is_archive(path) ? summarise_archive(call, error) : summarise(call, path, call->results, error);
}

const command info_command = {
    .name = "info",
    .usage = "FILE",
    .summary = "summarise a recording, a ghost file, a Slippi file, or all that an archive holds",
    .example = "fight.rbk",
    .flags = "--game --set " OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = 1,
    .takes_only_local_settings = true,
    .run = run,
};

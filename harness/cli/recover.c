#include "cli/cli.h"

#include <inttypes.h>

static bool is_damaged(const rbk_recovery *found) {
    return found->losses.size > 0 || found->header_lost || found->unmangled;
}

static void put_json(const char *path, const rbk_recovery *found, json_t *object) {
    const rbk_ending *ending = &found->ending;
    json_object_update_new(object, json_pack("{s:o,s:b,s:i,s:i,s:o,s:b,s:b,s:[]}", "path", results_text(path),
                                             "damaged", is_damaged(found), "frames", ending->frames, "gaps",
                                             ending->gaps, "hash", results_hash(ending->hash), "header_lost",
                                             found->header_lost, "unmangled", found->unmangled, "losses"));
    for (int32_t i = 0; i < RBK_LENGTH(found->losses, rbk_loss); i++) {
        const rbk_loss *loss = &RBK_ITEMS(found->losses, rbk_loss)[i];
        json_t *frames = loss->frames == RBK_NOBODY ? json_null() : json_integer(loss->frames);
        put_item(object, "losses",
                 json_pack("{s:I,s:I,s:i,s:o}", "first_byte", (json_int_t)loss->first_byte, "bytes",
                           (json_int_t)(loss->end_byte - loss->first_byte), "first_frame", loss->first_frame, "frames",
                           frames));
    }
}

static void say_loss(invocation *call, const rbk_loss *loss) {
    const char *what = "no frames";
    if (loss->frames == RBK_NOBODY)
        what = TEXT_OF(call, "the end marker, and any frames from %d on", loss->first_frame);
    else if (loss->frames != 0)
        what = TEXT_OF(call, "frames %d to %d", loss->first_frame, loss->first_frame + loss->frames - 1);
    say(call, TEXT_OF(call, "Lost %s (%" PRId64 " unusable bytes at byte %" PRId64 ").", what,
                      loss->end_byte - loss->first_byte, loss->first_byte));
}

static void report(invocation *call, const char *path, const rbk_recovery *found) {
    bool damaged = is_damaged(found);
    put_json(path, found, call->results);
    if (found->unmangled)
        say(call, "Undid a conversion of its line endings.");
    if (found->header_lost)
        say(call, "Took the header from its copy in the end marker.");
    for (int32_t i = 0; i < RBK_LENGTH(found->losses, rbk_loss); i++)
        say_loss(call, &RBK_ITEMS(found->losses, rbk_loss)[i]);
    say(call, TEXT_OF(call, "%s: %d frames, read back and sound%s", path, found->ending.frames,
                      damaged ? "" : "; nothing was damaged"));
    call->exit_code = damaged ? EXIT_FAULT : EXIT_DONE;
}

static rbk_status run(invocation *call, rbk_error *error) {
    rbk_writer_config output = {.replace = flag_given(call, "--force")};
    RBK_TRY(flag_required(call, "--output", &output.path, error));
    rbk_recovery found;
    rbk_status status = rbk_recording_recover(call->words.items[0], &output, &found, error);
    if (status == RBK_OK)
        report(call, output.path, &found);
    rbk_buffer_free(&found.losses);
    return status;
}

const command recover_command = {
    .name = "recover",
    .usage = "FILE -o FILE",
    .summary = "make a sound recording of what is left of a damaged one, and say what was lost",
    .example = "damaged.rbk -o mended.rbk",
    .flags = "--output --force " OUTPUT_FLAGS,
    .least_words = 1,
    .most_words = 1,
    .run = run,
};

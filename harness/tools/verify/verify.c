#include "tools/verify/verify.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct verification {
    loaded_recording recording;
    rbk_session *session;
    uint64_t hash;     /* of the session's latest frame */
    int32_t last_good; /* the latest frame whose hash was seen to be right */
    json_t *mismatch;
    rbk_buffer message;
} verification;

json_t *field_json(const rbk_field *field, int32_t value) {
    float real = 0;
    memcpy(&real, &value, sizeof real);
    if (field->kind != RBK_FIELD_FLOAT)
        return json_integer(value);
    return isfinite(real) ? json_real(real) : json_sprintf("%f", real);
}

/* Takes over the two values. A lean file can only place a mismatch between two of its hashes. */
static void mismatch(verification *check, int32_t frame, const char *field, json_t *recorded, json_t *replayed) {
    if (check->recording.header->lean) {
        int32_t first = frame > check->last_good ? check->last_good + 1 : frame;
        check->mismatch =
            json_pack("{s:i,s:i,s:n,s:n,s:n}", "frame", first, "last_frame", frame, "field", "recorded", "replayed");
        rbk_buffer_print(&check->message,
                         "it first differs between frames %d and %d (a lean recording can't name the field)", first,
                         frame);
    } else {
        check->mismatch = json_pack("{s:i,s:o,s:O,s:O}", "frame", frame, "field", results_text(field), "recorded",
                                    recorded, "replayed", replayed);
        rbk_buffer_print(&check->message, "frame %d: %s was recorded as ", frame, field);
        results_add_value(recorded, &check->message);
        rbk_buffer_print(&check->message, " and replays as ");
        results_add_value(replayed, &check->message);
    }
    json_decref(recorded);
    json_decref(replayed);
}

static bool check_state(verification *check, const int32_t *recorded) {
    const rbk_frame *now = rbk_session_frame(check->session);
    rbk_fields fields = check->recording.header->info.state;
    int32_t index = recorded ? first_difference(recorded, now->state, fields.count) : RBK_NOBODY;
    if (index != RBK_NOBODY)
        mismatch(check, now->number, fields.items[index].name, field_json(&fields.items[index], recorded[index]),
                 field_json(&fields.items[index], now->state[index]));
    return index == RBK_NOBODY;
}

static bool check_hash(verification *check, uint64_t recorded, uint64_t mask) {
    int32_t frame = rbk_session_frame(check->session)->number;
    if (recorded != (check->hash & mask))
        mismatch(check, frame, "hash", results_hash(recorded), results_hash(check->hash & mask));
    check->last_good = frame;
    return !check->mismatch;
}

static bool check_events(verification *check, const rbk_frame *recorded) {
    const rbk_frame *frames[] = {recorded, rbk_session_frame(check->session)};
    if (events_match(frames[0], frames[1]))
        return true;
    rbk_buffer texts[2] = {0};
    events_describe(&check->recording.header->info, frames[0], &texts[0]);
    events_describe(check->recording.game->info, frames[1], &texts[1]);
    mismatch(check, recorded->number, "events", results_text(rbk_buffer_text(&texts[0])),
             results_text(rbk_buffer_text(&texts[1])));
    rbk_buffer_free(&texts[0]);
    rbk_buffer_free(&texts[1]);
    return false;
}

static rbk_status resume(verification *check, const rbk_stored_frame *stored, rbk_error *error) {
    check->hash = stored->hash_before;
    check->last_good = stored->frame.number - 1;
    if (rbk_session_jump(check->session, check->last_good, stored->before, error) != RBK_OK)
        return rbk_error_at(error, "%s", check->recording.path);
    return RBK_OK;
}

static rbk_status replay(verification *check, rbk_error *error) {
    const loaded_recording *recording = &check->recording;
    RBK_TRY(recording_need_game(recording, error));
    RBK_TRY(rbk_session_create(&(rbk_session_config){.game = recording->game, .seed = recording->header->seed},
                               &check->session, error));
    const rbk_frame *now = rbk_session_frame(check->session);
    int32_t fields = recording->header->info.state.count;
    check->hash = rbk_state_hash(now->state, fields, 0);
    /* After a mismatch it reads on, to tell how long the recording is and whether it is whole. */
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(recording->reader));) {
        if (!check->mismatch && follows_gap(stored))
            RBK_TRY(resume(check, stored, error));
        if (check->mismatch || (stored->before && !(check_state(check, stored->before) &&
                                                    check_hash(check, stored->hash_before, UINT64_MAX))))
            continue;
        RBK_TRY(rbk_session_step(check->session, stored->frame.inputs, error));
        check->hash = rbk_state_hash(now->state, fields, check->hash);
        if (check_state(check, stored->frame.state) && check_events(check, &stored->frame) && stored->hash_mask)
            check_hash(check, stored->hash, stored->hash_mask);
    }
    return RBK_OK;
}

static void put_outcome(verification *check, json_t *row) {
    const rbk_ending *ending = rbk_reader_ending(check->recording.reader);
    if (!check->mismatch)
        rbk_buffer_print(&check->message, "%d frames replay bit for bit (hash %016" PRIx64 ")", ending->frames,
                         ending->hash);
    if (ending->gaps > 0)
        rbk_buffer_print(&check->message, "; it was recovered, and has %d gap%s", ending->gaps,
                         ending->gaps > 1 ? "s" : "");
    if (!ending->complete)
        rbk_buffer_print(&check->message, "; it is incomplete: %s", ending->fault);
    put_text(row, "id", check->recording.header->id);
    put(row, "ok", json_boolean(!check->mismatch && ending->complete));
    put(row, "complete", json_boolean(ending->complete));
    put_number(row, "frames", ending->frames);
    put_number(row, "gaps", ending->gaps);
    put(row, "hash", results_hash(ending->hash));
    put(row, "mismatch", check->mismatch ? json_incref(check->mismatch) : json_null());
    put_text(row, "message", rbk_buffer_text(&check->message));
}

rbk_status verify_file(const char *path, const rbk_game_api *offered, json_t *row, rbk_error *error) {
    verification check = {0};
    put_text(row, "path", path);
    rbk_status status = recording_load(&check.recording, path, offered, false, error);
    if (status == RBK_OK)
        status = replay(&check, error);
    if (status == RBK_OK)
        put_outcome(&check, row);
    else
        json_object_update_new(row, json_pack("{s:b,s:b,s:i,s:n,s:n,s:o}", "ok", false, "complete", false, "frames", 0,
                                              "hash", "mismatch", "message", results_text(error->message)));
    json_decref(check.mismatch);
    rbk_buffer_free(&check.message);
    rbk_session_destroy(check.session);
    recording_unload(&check.recording);
    return status;
}

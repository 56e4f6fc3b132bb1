/* Decides whether to keep an upload. The cheap checks come first, and they bound the work of the rest. */
#include "tools/serve/upload.h"

#include "recording/member.h"
#include "tools/playtest/playtest.h"
#include "tools/verify/verify.h"

#include <string.h>

static rbk_status check_inflated_size(rbk_bytes bytes, rbk_error *error) {
    rbk_stream stream = rbk_stream_from_memory(bytes);
    rbk_buffer record = {0};
    size_t total = 0;
    rbk_status status = RBK_OK;
    for (int64_t offset = 0; status == RBK_OK && offset < (int64_t)bytes.size;) {
        status = rbk_member_inflate(&stream, &offset, &record, error);
        total += record.size;
        if (record.size > MAX_RECORD_BYTES)
            status =
                rbk_fail(error, RBK_ERROR_LIMIT, "a record inflates past the limit of %d MiB", MAX_RECORD_BYTES >> 20);
        else if (total > MAX_INFLATED_BYTES)
            status = rbk_fail(error, RBK_ERROR_LIMIT, "it inflates past the limit of %d MiB", MAX_INFLATED_BYTES >> 20);
    }
    rbk_buffer_free(&record);
    return status == RBK_ERROR_FORMAT ? rbk_error_at(error, "it is not a sound recording") : status;
}

static rbk_status check_verifies(rbk_file upload, rbk_game *game, rbk_error *error) {
    loaded_recording recording = {.path = upload.name, .game = game, .playable = true};
    RBK_TRY(rbk_reader_open_memory(upload, &recording.reader, error));
    recording.header = rbk_reader_header(recording.reader);

    verify_result result;
    rbk_status status = verify_loaded(&recording, &result, error);
    if (status == RBK_OK && !result.ok)
        status = rbk_fail(error, RBK_ERROR_MISMATCH, "it doesn't verify: %s", result.message);
    verify_result_free(&result);
    rbk_reader_close(recording.reader);
    return status;
}

static bool predictions_match(const rbk_frame *first, const rbk_frame *second) {
    size_t size = (size_t)first->prediction_count * sizeof(rbk_prediction);
    return first->prediction_count == second->prediction_count &&
           (size == 0 || memcmp(first->predictions, second->predictions, size) == 0);
}

static bool thoughts_match(const rbk_thoughts *first, const rbk_thoughts *second) {
    int32_t count = first ? first->count : 0;
    if (count != (second ? second->count : 0))
        return false;
    for (int32_t i = 0; i < count; i++) {
        const rbk_thought *own = &first->lines[i], *other = &second->lines[i];
        if (own->percent != other->percent || own->marked != other->marked || strcmp(own->topic, other->topic) != 0 ||
            strcmp(own->text, other->text) != 0)
            return false;
    }
    return true;
}

/* What the AI did otherwise on this frame, or NULL. */
static const char *ai_difference(const rbk_frame *recorded, const rbk_frame *replayed) {
    if (recorded->inputs[1] != replayed->inputs[1])
        return "play";
    if (!predictions_match(recorded, replayed))
        return "prediction";
    for (int32_t side = 0; side < RBK_SIDES; side++)
        if (!thoughts_match(recorded->thoughts[side], replayed->thoughts[side]))
            return "thinking";
    return NULL;
}

/* Any inputs at all make a recording that verifies, so the AI is run again against the player's. */
static rbk_status check_ai_played(rbk_reader *reader, const rbk_session_config *setup, rbk_error *error) {
    rbk_session *session = NULL;
    rbk_status status = rbk_session_create(setup, &session, error);
    for (const rbk_stored_frame *stored; status == RBK_OK && (stored = rbk_reader_next(reader));) {
        if (rbk_session_step(session, stored->frame.inputs, error) != RBK_OK) {
            status = error->status = RBK_ERROR_SYSTEM;
            break;
        }
        const char *changed = ai_difference(&stored->frame, rbk_session_frame(session));
        if (changed)
            status =
                rbk_fail(error, RBK_ERROR_MISMATCH, "frame %d: the opponent's %s is not that of this playtest's AI",
                         stored->frame.number, changed);
    }
    rbk_session_destroy(session);
    return status;
}

static bool is_among(const char *text, rbk_names names) {
    int32_t index = rbk_names_find(names, text);
    return index >= 0 && strcmp(names.items[index], text) == 0;
}

static rbk_status check_answers(rbk_options answers, session_part part, rbk_error *error) {
    static const char *const choices[] = {"this", "other", "neither"};
    bool is_asked = part == FIRST_SESSION || part == SECOND_SESSION;
    for (int32_t i = 0; i < answers.count; i++) {
        const rbk_option *answer = &answers.items[i];
        bool is_repeat = rbk_option_text((rbk_options){answers.items, i}, answer->key) != NULL;
        if (!is_asked || is_repeat || !is_among(answer->key, (rbk_names){playtest_questions, PLAYTEST_QUESTIONS}) ||
            !is_among(answer->value, (rbk_names){choices, RBK_COUNT(choices)}))
            return rbk_fail(error, RBK_ERROR_MISMATCH, "its answers are not to this playtest's questions");
    }
    return RBK_OK;
}

static rbk_status check_play(const serve_config *config, rbk_file upload, rbk_reader *reader, session_part part,
                             rbk_error *error) {
    const rbk_header *header = rbk_reader_header(reader);
    rbk_game *game = NULL;
    rbk_agent *agent = NULL;
    rbk_status status = upload_open_players(config, header, part, &game, &agent, error);
    rbk_session_config setup = {.game = game, .seed = header->seed, .agents = {NULL, agent}, .keep_thoughts = true};
    if (status == RBK_OK)
        status = upload_check_header(config->playtest, header, &setup, error);
    if (status == RBK_OK)
        status = check_verifies(upload, game, error);
    if (status == RBK_OK)
        status = check_ai_played(reader, &setup, error);
    rbk_agent_close(agent);
    rbk_game_close(game);
    return status;
}

rbk_status upload_check(const serve_config *config, rbk_file upload, session_facts *facts, rbk_error *error) {
    RBK_TRY(check_inflated_size(upload.bytes, error));
    RBK_TRY(session_facts_read(config->playtest, upload, facts, error));
    bool is_scored = facts->part == FIRST_SESSION || facts->part == SECOND_SESSION;
    if (is_scored && facts->matches > config->playtest->blind_matches)
        return rbk_fail(error, RBK_ERROR_MISMATCH, "it has %d matches, and this playtest has %d against each opponent",
                        facts->matches, config->playtest->blind_matches);

    rbk_reader *reader = NULL;
    RBK_TRY(rbk_reader_open_memory(upload, &reader, error));
    rbk_status status = check_play(config, upload, reader, facts->part, error);
    if (status == RBK_OK)
        status = check_answers(rbk_reader_ending(reader)->answers, facts->part, error);
    rbk_reader_close(reader);
    return status;
}

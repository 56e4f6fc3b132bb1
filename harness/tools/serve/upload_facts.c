/* What a recording says of its place in the playtest. */
#include "tools/serve/upload.h"

#include "run/loaded_recording.h"

#include <stdio.h>
#include <string.h>

const char *const session_part_names[SESSION_PARTS] = {"warm-up", "first", "second", "open"};

bool is_id(const char *text) {
    size_t digits = text ? strspn(text, "0123456789abcdef") : 0;
    return digits >= MIN_ID_DIGITS && digits <= MAX_ID_DIGITS && text[digits] == '\0';
}

static rbk_status read_part(const play_page_config *playtest, const rbk_header *header, session_part *part,
                            rbk_error *error) {
    *part = OPEN_SESSION;
    if (!playtest->blind[0])
        return RBK_OK;

    const char *tag = rbk_option_text(header->tags, "playtest");
    for (*part = WARM_UP_SESSION; tag && *part < OPEN_SESSION; ++*part)
        if (strcmp(tag, session_part_names[*part]) == 0)
            return RBK_OK;
    return rbk_fail(error, RBK_ERROR_FORMAT, "it is not a part of a blind playtest");
}

static int32_t first_ai_of(const play_page_config *playtest, const rbk_header *header, session_part part) {
    if (part != FIRST_SESSION && part != SECOND_SESSION)
        return RBK_NOBODY;
    if (strcmp(playtest->blind[0], playtest->blind[1]) == 0)
        return RBK_NOBODY;
    bool is_other_ai = strcmp(side_agent(&header->sides[1]), playtest->blind[0]) != 0;
    return is_other_ai != (part == SECOND_SESSION);
}

static rbk_status read_header(const play_page_config *playtest, const rbk_header *header, session_facts *facts,
                              rbk_error *error) {
    const char *participant = rbk_option_text(header->tags, "participant"), *player = header->sides[0].player;
    if (!is_id(header->id))
        return rbk_fail(error, RBK_ERROR_FORMAT, "its id is malformed");
    if (!is_id(participant))
        return rbk_fail(error, RBK_ERROR_FORMAT, "it has no `participant` tag of 8 to 32 hex digits");
    RBK_TRY(read_part(playtest, header, &facts->part, error));

    snprintf(facts->id, sizeof facts->id, "%s", header->id);
    snprintf(facts->participant, sizeof facts->participant, "%s", participant);
    snprintf(facts->player, sizeof facts->player, "%s", player ? player : "");
    facts->first_ai = first_ai_of(playtest, header, facts->part);
    return RBK_OK;
}

static rbk_status read_frames(rbk_reader *reader, session_facts *facts, rbk_error *error) {
    uint64_t last_hash = 0;
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(reader));) {
        last_hash = stored->hash;
        if (follows_gap(stored))
            return rbk_fail(error, RBK_ERROR_FORMAT, "frames are missing before frame %d", stored->frame.number);
        if (stored->frame.number > MAX_UPLOAD_FRAMES)
            return rbk_fail(error, RBK_ERROR_LIMIT, "it is longer than the limit of %d frames", MAX_UPLOAD_FRAMES);
        for (int32_t i = 0; i < stored->frame.event_count; i++)
            facts->matches += stored->frame.events[i].kind == RBK_EVENT_MATCH_END;
    }

    const rbk_ending *ending = rbk_reader_ending(reader);
    if (!ending->complete)
        return rbk_fail(error, RBK_ERROR_FORMAT, "it is incomplete: %s", ending->fault);
    if (ending->frames == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "it holds no play");
    if (ending->hash != last_hash) /* the reader lets this pass after a gap */
        return rbk_fail(error, RBK_ERROR_FORMAT, "its end marker doesn't match its last frame");
    facts->frames = ending->frames;
    facts->answers = ending->answers.count;
    return RBK_OK;
}

rbk_status session_facts_read(const play_page_config *playtest, rbk_file file, session_facts *facts, rbk_error *error) {
    *facts = (session_facts){0};
    rbk_reader *reader = NULL;
    RBK_TRY(rbk_reader_open_memory(file, &reader, error));
    rbk_status status = read_header(playtest, rbk_reader_header(reader), facts, error);
    if (status == RBK_OK)
        status = read_frames(reader, facts, error);
    rbk_reader_close(reader);
    return status;
}

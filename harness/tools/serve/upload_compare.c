/* Two uploads of one session, which may arrive in either order. */
#include "tools/serve/upload.h"

#include <string.h>

/* Both verify, so the same inputs mean the same frames. Each reader is left at its end. */
static rbk_status compare_inputs(rbk_reader *upload, rbk_reader *stored, rbk_error *error) {
    for (;;) {
        const rbk_stored_frame *own = rbk_reader_next(upload), *other = rbk_reader_next(stored);
        if (!own && !other)
            return RBK_OK;
        if (own && other && memcmp(own->frame.inputs, other->frame.inputs, RBK_SIDES * sizeof(rbk_input)) != 0)
            return rbk_fail(error, RBK_ERROR_MISMATCH, "frame %d differs from an earlier upload of this session",
                            own->frame.number);
    }
}

static bool holds_all_of(const rbk_ending *whole, const rbk_ending *part) {
    for (int32_t i = 0; i < part->answers.count; i++) {
        const rbk_option *said = &part->answers.items[i];
        const char *kept = rbk_option_text(whole->answers, said->key);
        if (!kept || strcmp(kept, said->value) != 0)
            return false;
    }
    return whole->frames >= part->frames;
}

static rbk_status compare(rbk_reader *upload, rbk_reader *stored, bool *has_more, rbk_error *error) {
    if (!headers_match(rbk_reader_header(upload), rbk_reader_header(stored)))
        return rbk_fail(error, RBK_ERROR_MISMATCH, "its header differs from an earlier upload of this session");
    RBK_TRY(compare_inputs(upload, stored, error));

    const rbk_ending *sent = rbk_reader_ending(upload), *kept = rbk_reader_ending(stored);
    bool covers = holds_all_of(sent, kept), is_covered = holds_all_of(kept, sent);
    if (!covers && !is_covered)
        return rbk_fail(error, RBK_ERROR_MISMATCH, "its answers differ from an earlier upload of this session");

    /* A copy made in the middle of play may end in a gap, which the finished recording lacks. */
    bool is_more_whole = !kept->complete || sent->gaps < kept->gaps;
    *has_more = covers && (!is_covered || is_more_whole);
    return RBK_OK;
}

rbk_status upload_compare(rbk_file upload, const char *stored_path, bool *has_more, rbk_error *error) {
    rbk_reader *sent = NULL, *stored = NULL;
    rbk_status status = rbk_reader_open_memory(upload, &sent, error);
    if (status == RBK_OK)
        status = rbk_reader_open(stored_path, &stored, error);
    if (status == RBK_OK)
        status = compare(sent, stored, has_more, error);
    rbk_reader_close(sent);
    rbk_reader_close(stored);
    return status;
}

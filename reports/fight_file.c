#include "reports/fight_file.h"

#include "platform/files.h"
#include "recording/find.h"

#include <runback/recording.h>

#include <stdio.h>

static bool has_hit(const rbk_frame *frame) {
    for (int32_t i = 0; i < frame->event_count; i++)
        if (frame->events[i].kind == RBK_EVENT_RESULT && frame->events[i].result == RBK_RESULT_HIT)
            return true;
    return false;
}

rbk_status fight_file_read(const char *path, fight_facts *facts, rbk_error *error) {
    rbk_reader *reader = NULL;
    RBK_TRY(rbk_reader_open(path, &reader, error));
    *facts = (fight_facts){0};
    for (const rbk_stored_frame *stored; (stored = rbk_reader_next(reader));)
        if (facts->first_hit == 0 && has_hit(&stored->frame))
            facts->first_hit = stored->frame.number;
    facts->hash = rbk_reader_ending(reader)->hash;
    rbk_reader_close(reader);
    return RBK_OK;
}

rbk_status fight_file_load(const char *path, size_t limit, rbk_buffer *contents, rbk_error *error) {
    rbk_stream file = {0};
    RBK_TRY(rbk_recording_open_stream(&file, path, error));
    char block[1 << 14];
    size_t total = 0;
    for (size_t size; total <= limit && (size = rbk_stream_read(&file, block, sizeof block)) > 0; total += size)
        rbk_buffer_add(contents, block, size);
    rbk_status status =
        rbk_stream_failed(&file) ? rbk_fail_system(error, path, "read it") : rbk_buffer_check(contents, error);
    rbk_stream_close(&file);

    if (total > limit)
        return rbk_fail(error, RBK_ERROR_LIMIT, "%s: it is too large for a page, at over %zu MiB", path, limit >> 20);
    return status;
}

void put_recording(json_t *object, const char *key, const char *path) {
    put_text(object, key, path);
    fight_facts facts;
    if (!path || fight_file_read(path, &facts, &(rbk_error){0}) != RBK_OK)
        return;
    char hash_key[64];
    snprintf(hash_key, sizeof hash_key, "%s_hash", key);
    put(object, hash_key, results_hash(facts.hash));
}

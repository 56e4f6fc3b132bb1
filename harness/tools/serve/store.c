#include "tools/serve/store.h"

#include "platform/files.h"
#include "platform/server.h"

#include <string.h>

const char *store_session_path(const playtest_store *store, const session_facts *facts, rbk_arena *arena) {
    return rbk_arena_print(arena, "%s/%s-%s-%s.rbk", store->config->folder, facts->participant,
                           session_part_names[facts->part], facts->id);
}

const char *store_private_path(const playtest_store *store, const char *name, rbk_arena *arena) {
    return rbk_arena_print(arena, "%s/.serve/%s", store->config->folder, name);
}

static rbk_status check_room_to_join(const playtest_store *store, rbk_error *error) {
    if (RBK_LENGTH(store->participants, participant) >= MAX_PARTICIPANTS)
        return rbk_fail(error, RBK_ERROR_LIMIT, "the playtest is full, with %d participants", MAX_PARTICIPANTS);
    return RBK_OK;
}

static rbk_status save_order(const playtest_store *store, const char *id, int32_t first_ai, rbk_error *error) {
    rbk_arena arena = {0};
    const char *path = store_private_path(store, rbk_arena_print(&arena, "joined/%s", id), &arena);
    rbk_status status = rbk_arena_check(&arena, error);
    if (status == RBK_OK)
        status = rbk_file_commit(path, (rbk_bytes){first_ai ? "1\n" : "0\n", 2}, RBK_OWNER_ONLY, error);
    rbk_arena_free(&arena);
    return status;
}

rbk_status store_join(playtest_store *store, const char *id, int32_t *first_ai, rbk_error *error) {
    int64_t now = rbk_calendar_seconds();
    participant *who = participant_find(&store->participants, id);
    if (!who) {
        int32_t order = store->config->playtest->blind[0] ? participants_next_order(&store->participants, now) : 0;
        RBK_TRY(check_room_to_join(store, error));
        RBK_TRY(save_order(store, id, order, error));
        who = participant_add(&store->participants, id, order);
    }
    if (!who)
        return rbk_fail_memory(error);
    participant_note_time(who, now);
    *first_ai = who->first_ai;
    return RBK_OK;
}

static stored_session *find_session(const playtest_store *store, const char *id) {
    for (int32_t i = 0; i < RBK_LENGTH(store->sessions, stored_session); i++)
        if (strcmp(RBK_ITEMS(store->sessions, stored_session)[i].facts.id, id) == 0)
            return &RBK_ITEMS(store->sessions, stored_session)[i];
    return NULL;
}

rbk_status store_index(playtest_store *store, const stored_session *session, int64_t time, rbk_error *error) {
    const session_facts *facts = &session->facts;
    participant *who = participant_find(&store->participants, facts->participant);
    if (!who)
        who = participant_add(&store->participants, facts->participant, 0);
    stored_session *earlier = find_session(store, facts->id);
    stored_session *entry = earlier ? earlier : rbk_buffer_grow(&store->sessions, sizeof *entry);
    if (!who || !entry)
        return rbk_fail_memory(error);

    store->bytes += session->bytes - (earlier ? earlier->bytes : 0);
    *entry = *session;
    who->sessions += !earlier;
    participant_note_session(who, facts);
    participant_note_time(who, time);
    return RBK_OK;
}

static rbk_status check_consistent(const participant *who, const stored_session *earlier, const session_facts *facts,
                                   rbk_error *error) {
    if (earlier && (strcmp(earlier->facts.participant, facts->participant) != 0 || earlier->facts.part != facts->part))
        return rbk_fail(error, RBK_ERROR_MISMATCH, "another session has its id");
    if (who && who->is_order_played && facts->first_ai != RBK_NOBODY && facts->first_ai != who->first_ai)
        return rbk_fail(error, RBK_ERROR_MISMATCH, "this participant met the opponents in the other order");
    return RBK_OK;
}

static rbk_status check_room(const playtest_store *store, const participant *who, const stored_session *earlier,
                             size_t size, rbk_error *error) {
    if (!who)
        RBK_TRY(check_room_to_join(store, error));
    if (who && !earlier && who->sessions >= MAX_SESSIONS_EACH)
        return rbk_fail(error, RBK_ERROR_LIMIT, "this participant has reached the limit of %d sessions",
                        MAX_SESSIONS_EACH);
    if (store->bytes + (int64_t)size - (earlier ? earlier->bytes : 0) > (int64_t)MAX_FOLDER_GIB << 30)
        return rbk_fail(error, RBK_ERROR_LIMIT, "the playtest has reached its limit of %d GiB", MAX_FOLDER_GIB);
    return RBK_OK;
}

static rbk_status add_at(playtest_store *store, const char *path, rbk_file upload, const session_facts *facts,
                         store_receipt *receipt, rbk_error *error) {
    const participant *who = participant_find(&store->participants, facts->participant);
    const stored_session *earlier = find_session(store, facts->id);
    RBK_TRY(check_consistent(who, earlier, facts, error));

    bool is_stored = earlier && rbk_path_exists(path), has_more = true;
    if (is_stored)
        RBK_TRY(upload_compare(upload, path, &has_more, error));
    if (!has_more) {
        *receipt = (store_receipt){STORED_ALREADY, earlier->facts.frames};
        return RBK_OK;
    }

    RBK_TRY(check_room(store, who, earlier, upload.bytes.size, error));
    RBK_TRY(rbk_file_commit(path, upload.bytes, RBK_USUAL_READERS, error));
    *receipt = (store_receipt){is_stored ? STORED_EXTENDED : STORED_NEW, facts->frames};
    return store_index(store, &(stored_session){*facts, (int64_t)upload.bytes.size}, rbk_calendar_seconds(), error);
}

rbk_status store_add(playtest_store *store, rbk_file upload, const session_facts *facts, store_receipt *receipt,
                     rbk_error *error) {
    rbk_arena arena = {0};
    const char *path = store_session_path(store, facts, &arena);
    rbk_status status = rbk_arena_check(&arena, error);
    if (status == RBK_OK)
        status = add_at(store, path, upload, facts, receipt, error);
    rbk_arena_free(&arena);
    return status;
}

/* The playtest's folder. Every change is on the disk before it is in memory, and opening the folder reads it all back.
 *
 *   PARTICIPANT-PART-ID.rbk   a session, as last uploaded
 *   .serve/joined/PARTICIPANT which AI they were told to meet first
 *   .serve/keys, playtest, page, lock */
#pragma once

#include "tools/serve/keys.h"
#include "tools/serve/participants.h"

enum { MAX_PARTICIPANTS = 10000, MAX_SESSIONS_EACH = 100, MAX_FOLDER_GIB = 4 };

typedef struct stored_session {
    session_facts facts;
    int64_t bytes;
} stored_session;

typedef struct playtest_store {
    const serve_config *config;
    int lock;
    link_keys keys;
    rbk_buffer participants; /* of participant */
    rbk_buffer sessions;     /* of stored_session */
    int64_t bytes;           /* of them all */
    bool has_page_changed;   /* since the first participant joined */
} playtest_store;

extern const char page_changed_warning[];

typedef enum store_outcome { STORED_NEW, STORED_EXTENDED, STORED_ALREADY } store_outcome;

typedef struct store_receipt {
    store_outcome outcome;
    int32_t frames; /* that the folder now holds of the session */
} store_receipt;

/* store_open.c. Close it whatever this returns. */
rbk_status store_open(playtest_store *store, const serve_config *config, rbk_error *error);
void store_close(playtest_store *store);

/* store.c. RBK_ERROR_LIMIT means that there is no room, and RBK_ERROR_MISMATCH that an upload contradicts another. */
rbk_status store_join(playtest_store *store, const char *id, int32_t *first_ai, rbk_error *error);
/* The upload must have passed upload_check. */
rbk_status store_add(playtest_store *store, rbk_file upload, const session_facts *facts, store_receipt *receipt,
                     rbk_error *error);
/* Takes note of a session whose file is in place. */
rbk_status store_index(playtest_store *store, const stored_session *session, int64_t time, rbk_error *error);
const char *store_session_path(const playtest_store *store, const session_facts *facts, rbk_arena *arena);
/* Of a file in .serve/. */
const char *store_private_path(const playtest_store *store, const char *name, rbk_arena *arena);

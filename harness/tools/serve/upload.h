/* An upload: one session so far, as a recording from somebody who isn't trusted. */
#pragma once

#include "tools/serve/serve.h"

#include <runback/recording.h>

enum {
    MAX_UPLOAD_BYTES = 8 << 20,
    MAX_INFLATED_BYTES = 32 << 20,
    MAX_RECORD_BYTES = 4 << 20,
    MAX_UPLOAD_FRAMES = 60 * 60 * 60,
    MAX_TEXT_BYTES = 256, /* of a name or a tag */
    MIN_ID_DIGITS = 8,
    MAX_ID_DIGITS = 32
};

typedef enum session_part { WARM_UP_SESSION, FIRST_SESSION, SECOND_SESSION, OPEN_SESSION, SESSION_PARTS } session_part;

/* The values of the `playtest` tag. An open session, which is one outside a blind playtest, has none. */
extern const char *const session_part_names[SESSION_PARTS];

typedef struct session_facts {
    char id[MAX_ID_DIGITS + 1], participant[MAX_ID_DIGITS + 1]; /* hex digits, so they are safe in a path */
    char player[MAX_TEXT_BYTES + 1];
    session_part part;
    int32_t first_ai; /* which blind AI this shows the participant to have met first; or RBK_NOBODY */
    int32_t frames, matches, answers;
} session_facts;

/* upload_facts.c */
bool is_id(const char *text);
/* Reads the recording to its end. It must be unbroken, and its ids and its part well formed. */
rbk_status session_facts_read(const play_page_config *playtest, rbk_file file, session_facts *facts, rbk_error *error);

/* upload_check.c */
/* Succeeds only for a recording that the playtest's page could have made. RBK_ERROR_LIMIT means that it is too large,
 * RBK_ERROR_SYSTEM that the fault is the server's, and any other status that the upload is at fault. */
rbk_status upload_check(const serve_config *config, rbk_file upload, session_facts *facts, rbk_error *error);

/* upload_header.c */
/* The playtest's game and AI, as the header's session must have had them. They are opened from the server's own
 * configuration, in which the header only chooses. `*agent` is NULL between two people. Close both whatever this
 * returns. */
rbk_status upload_open_players(const serve_config *config, const rbk_header *header, session_part part, rbk_game **game,
                               rbk_agent **agent, rbk_error *error);
/* Compares the header with the one that the session would have. */
rbk_status upload_check_header(const play_page_config *playtest, const rbk_header *header,
                               const rbk_session_config *session, rbk_error *error);
bool headers_match(const rbk_header *first, const rbk_header *second);

/* upload_compare.c */
/* Of two checked recordings with one id: whether the upload has more than what is stored. It fails with
 * RBK_ERROR_MISMATCH unless one of them holds all of the other. */
rbk_status upload_compare(rbk_file upload, const char *stored_path, bool *has_more, rbk_error *error);

/* What an instance did in one session, kept so that the session can be played again to see that it comes out alike. */
#pragma once

#include <runback/instance.h>

/* Start from zeroes. */
typedef struct rbk_session_log {
    rbk_instance_start start;
    rbk_buffer rows; /* of int32_t: the fields, the inputs and a hash of the events, for each frame from 0 */
    int32_t frames;  /* that have a row */
} rbk_session_log;

/* Adds the frame that the instance is at, if it is the next and there is room. */
void rbk_session_log_add(rbk_session_log *log, const rbk_game *game, const rbk_instance *instance,
                         const rbk_events *events);

/* Plays it again on an instance that was reset to `log->start`, and fails at the first difference. */
rbk_status rbk_session_log_check(const rbk_session_log *log, const rbk_game *game, rbk_instance *instance,
                                 rbk_events *events, rbk_error *error);

/* The writer's private calls. Most are for a session that is handed over before it ends, or written again after a
 * reload. */
#pragma once

#include "recording/records.h"

void rbk_id_draw(char id[RBK_ID_BYTES + 1]);

/* As rbk_writer_open, but the recording gets the header's id. */
rbk_status rbk_writer_open_keeping_id(const rbk_writer_config *config, const rbk_header *header, const int32_t *start,
                                      rbk_writer **opened, rbk_error *error);

/* As rbk_writer_add, for each step of one session. It is faster, since the session knows when its thoughts are new. */
rbk_status rbk_writer_add_step(rbk_writer *writer, const rbk_session *session, rbk_error *error);

/* Flushes, and gives the bytes that would complete a copy of the file. They last until the writer's next call. */
rbk_status rbk_writer_end_marker(rbk_writer *writer, rbk_options answers, rbk_bytes *marker, rbk_error *error);

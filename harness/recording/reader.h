/* What the harness, and no plugin, can ask of a reader. */
#pragma once

#include <runback/recording.h>

/* For a recording that will be read several times: if all its chunks fit in so many bytes, each is decoded only once.
 * Frames may then lack their thoughts. Call it before the first frame is read, and after any rbk_reader_simulate. */
void rbk_reader_keep_chunks(rbk_reader *reader, size_t most_bytes);

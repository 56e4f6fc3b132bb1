/* The header record. */
#ifndef RUNBACK_RECORDING_HEADER_H
#define RUNBACK_RECORDING_HEADER_H

#include <runback/pack.h>
#include <runback/recording.h>

enum { RBK_ID_BYTES = 32 };

/* The id comes last. */
void rbk_header_pack(const rbk_header *header, rbk_buffer *out);

rbk_status rbk_header_unpack(rbk_unpacked *in, const rbk_value *record, rbk_arena *arena, rbk_header *header,
                             rbk_error *error);

#endif

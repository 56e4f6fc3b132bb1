/* The records in a recording: its header, and chunks, each a run of frames that can be read on its own. */
#pragma once

#include <runback/pack.h>
#include <runback/recording.h>

enum { RBK_ID_BYTES = 32 };

/* The id comes last. */
void rbk_header_pack(const rbk_header *header, rbk_buffer *out);

rbk_status rbk_header_unpack(rbk_unpacked *in, const rbk_value *record, rbk_arena *arena, rbk_header *header,
                             rbk_error *error);

enum {
    RBK_MARK_PERIOD = 60,         /* each frame whose number is a multiple of this keeps 32 bits of its hash */
    RBK_MAX_CHUNK_CELLS = 1 << 21 /* frames times fields and seats */
};

/* A change to one side's thoughts. */
typedef struct rbk_thought_change {
    int32_t frame, side;
    int32_t count; /* how many lines there are now */
    int32_t index; /* the line that is replaced, or RBK_NOBODY */
    rbk_thought line;
} rbk_thought_change;

typedef struct rbk_chunk {
    int32_t first, count;
    uint64_t hash_before, hash;
    rbk_buffer before;         /* of int32_t: the state of the frame before the first */
    rbk_buffer saved;          /* what an instance saved on that frame; often empty */
    rbk_buffer inputs, states; /* of int32_t: a row for each frame */
    rbk_buffer marks;          /* of int32_t */
    rbk_buffer events, predictions, thoughts;
} rbk_chunk;

void rbk_chunk_pack(const rbk_chunk *chunk, const rbk_header *header, rbk_buffer *out);
/* Checks every count and index, so that what it gives is safe to use. */
rbk_status rbk_chunk_unpack(rbk_unpacked *in, const rbk_header *header, rbk_chunk *chunk, rbk_error *error);
/* Empties it of frames and keeps its memory. */
void rbk_chunk_clear(rbk_chunk *chunk);
rbk_status rbk_chunk_check(const rbk_chunk *chunk, rbk_error *error);
/* The bytes of memory that it fills. */
size_t rbk_chunk_size(const rbk_chunk *chunk);
void rbk_chunk_free(rbk_chunk *chunk);

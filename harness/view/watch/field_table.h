/* The shown frame's fields, with those marked that have just changed. `p1.x` and `p2.x` share a row. */
#pragma once

#include "view/scene/canvas.h"
#include "view/watch/playback.h"

typedef struct field_table {
    const playback *playback;
    rbk_buffer rows; /* of field_row */
    int32_t first;   /* of the rows that are listed, the one at the top */
    int32_t page;    /* how many fitted when it was last drawn */
    bool has_pairs;
    bool only_changed; /* since the frame before */
} field_table;

/* Start from zeroes. */
rbk_status field_table_open(field_table *self, const playback *replay, rbk_error *error);
void field_table_close(field_table *self);
void field_table_scroll(field_table *self, int32_t rows);
void field_table_draw(field_table *self, canvas *surface, rect area);

/* One side's inputs in a fight, as short text. Each run of frames with the same input is that input in hexadecimal,
 * with the letters a to p as digits, and then how many frames it lasts: `a30ba2`. The seats follow one another. */
#pragma once

#include <runback/game.h>

/* Some of the seats in rows of inputs, which have one row a frame. */
typedef struct input_columns {
    rbk_input *rows;
    int32_t frames, seats; /* the size of the whole */
    int32_t first_seat, end_seat;
} input_columns;

void input_text_write(input_columns inputs, rbk_buffer *text);
/* Returns false unless the text fills the columns exactly. */
bool input_text_read(const char *text, input_columns inputs);

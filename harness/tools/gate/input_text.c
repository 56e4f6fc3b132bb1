#include "tools/gate/input_text.h"

#include <stdlib.h>
#include <string.h>

enum { DIGIT_BITS = 4, MOST_DIGITS = 8 };
static const char digits[] = "abcdefghijklmnop";

static int64_t cell_count(input_columns inputs) {
    return (int64_t)inputs.frames * (inputs.end_seat - inputs.first_seat);
}

static rbk_input *cell(input_columns inputs, int64_t index) {
    return &inputs.rows[index % inputs.frames * inputs.seats + inputs.first_seat + index / inputs.frames];
}

static void write_run(uint32_t input, int64_t length, rbk_buffer *text) {
    int32_t count = 1;
    while (count < MOST_DIGITS && input >> (count * DIGIT_BITS) != 0)
        count++;
    while (count-- > 0)
        rbk_buffer_print(text, "%c", digits[(input >> (count * DIGIT_BITS)) % (1U << DIGIT_BITS)]);
    rbk_buffer_print(text, "%d", (int)length);
}

void input_text_write(input_columns inputs, rbk_buffer *text) {
    for (int64_t start = 0, end = 0; start < cell_count(inputs); start = end) {
        while (end < cell_count(inputs) && *cell(inputs, end) == *cell(inputs, start))
            end++;
        write_run((uint32_t)*cell(inputs, start), end - start, text);
    }
}

bool input_text_read(const char *text, input_columns inputs) {
    int64_t filled = 0;
    while (*text) {
        size_t count = strspn(text, digits);
        uint32_t input = 0;
        for (size_t i = 0; i < count; i++)
            input = input << DIGIT_BITS | (uint32_t)(text[i] - digits[0]);

        char *end = NULL;
        int64_t length = strtoll(text + count, &end, 10);
        if (count == 0 || count > MOST_DIGITS || input > INT32_MAX || length < 1 ||
            length > cell_count(inputs) - filled)
            return false;
        while (length-- > 0)
            *cell(inputs, filled++) = (rbk_input)input;
        text = end;
    }
    return filled == cell_count(inputs);
}

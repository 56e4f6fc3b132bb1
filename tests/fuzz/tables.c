/* Action tables and Slippi files. Each is parsed from libFuzzer's block of the exact size, then scored. */
#include "fuzz.h"

#include "import/slippi.h"

#include <string.h>

void run_table(const target *self, rbk_bytes input) {
    rbk_table table = {0};
    if (accepted(rbk_table_read_csv(&table, (rbk_file){self->file, input}, &error)))
        predict(scratch(self->file), false);
    rbk_table_free(&table);
}

void run_slippi(const target *self, rbk_bytes input) {
    rbk_slippi game = {0};
    if (accepted(rbk_slippi_parse((rbk_file){self->file, input}, &game, &error))) {
        require(game.complete || game.fault[0], "an incomplete game says why");
        predict(scratch(self->file), false);
    }
    rbk_slippi_free(&game);
}

enum { START = 0x36, CONTROLS, BODY, FRAME_END = 0x3C };
enum { START_SIZE = 0x249, CONTROLS_SIZE = 0x31, BODY_SIZE = 0x26, FRAME_END_SIZE = 9, CODE_AT = 0x221 };
enum { LENGTH_AT = 11, EVENTS_AT = 15, STANDING = 14, BUTTON_B = 2 };
enum { JAB = 44, DASH = 50, NAIR = 65, GRAB = 212, DASH_GRAB = 214, SPECIAL = 343 };

static void put_big_endian(uint8_t *at, int32_t value) {
    for (int32_t i = 0; i < 4; i++)
        at[i] = (uint8_t)((uint32_t)value >> (24 - 8 * i));
}

static uint8_t *add_event(rbk_buffer *game, uint8_t command, size_t size) {
    uint8_t *event = memset(rbk_buffer_grow(game, size), 0, size);
    event[0] = command;
    return event;
}

static void add_frame(rbk_buffer *game, int32_t frame, int32_t state) {
    for (int32_t port = 0; port < RBK_SIDES; port++) {
        uint8_t *controls = add_event(game, CONTROLS, CONTROLS_SIZE + BODY_SIZE), *body = controls + CONTROLS_SIZE;
        put_big_endian(controls + 1, frame);
        put_big_endian(body + 1, frame);
        controls[5] = body[5] = (uint8_t)port;
        controls[0x2F] = state == SPECIAL ? BUTTON_B : 0;
        body[0] = BODY;
        body[8] = (uint8_t)(state >> 8);
        body[9] = (uint8_t)state;
    }
    put_big_endian(add_event(game, FRAME_END, FRAME_END_SIZE) + 5, frame - 1);
}

/* Two people start an attack of each category, and one frame is rolled back. One's code is in the metadata. */
void seed_slippi(void) {
    static const uint8_t sizes[][3] = {{START, (START_SIZE - 1) >> 8, (START_SIZE - 1) & 0xff},
                                       {CONTROLS, 0, CONTROLS_SIZE - 1},
                                       {BODY, 0, BODY_SIZE - 1},
                                       {FRAME_END, 0, FRAME_END_SIZE - 1}};
    static const int32_t states[] = {STANDING, JAB, NAIR, SPECIAL, DASH, DASH_GRAB};
    rbk_buffer game = {0};
    rbk_buffer_add(&game, "{U\003raw[$U#l\0\0\0", EVENTS_AT);
    rbk_buffer_add(&game, (const uint8_t[]){0x35, sizeof sizes + 1}, 2);
    rbk_buffer_add(&game, sizes, sizeof sizes);
    uint8_t *start = add_event(&game, START, START_SIZE);
    start[0x66 + 0x24 * 2] = start[0x66 + 0x24 * 3] = 3; /* nobody is on ports 3 and 4 */
    memcpy(start + CODE_AT,
           "AB\x81\x94"
           "1",
           sizeof "AB##1");
    add_frame(&game, RBK_SLIPPI_FIRST_FRAME, GRAB);
    for (int32_t i = 0; i < RBK_COUNT(states); i++)
        add_frame(&game, RBK_SLIPPI_FIRST_FRAME + i, states[i]);
    add_seed(rbk_buffer_bytes(&game)); /* with no length yet, as while Slippi writes it */
    put_big_endian((uint8_t *)game.data + LENGTH_AT, (int32_t)game.size - EVENTS_AT);
    rbk_buffer_print(&game, "U\010metadata{U\001x[l....]U\007players{U\0011{U\005names{U\004codeSU\003C#2}}}}}");
    add_seed(rbk_buffer_bytes(&game));
    rbk_buffer_free(&game);
}

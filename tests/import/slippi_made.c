#include "slippi_made.h"

#include <stdlib.h>
#include <string.h>

enum { START = 0x36, CONTROLS, BODY, FRAME_END = 0x3C, EVENTS_AT = 15, STANDING = 14, GRAB = 212 };

typedef struct maker {
    made_game made;
    rbk_buffer bytes;
    int32_t frame;
    float age;
} maker;

static size_t event_size(const maker *self, uint8_t command) {
    switch (command) {
    case START: return self->made.is_oldest ? 0x141 : 0x249;
    case CONTROLS: return 0x31;
    case BODY: return self->made.is_oldest ? 0x22 : 0x26;
    default: return self->made.is_oldest ? 5 : 9;
    }
}

static void put_big_endian(uint8_t *at, uint32_t value) {
    for (int32_t i = 0; i < 4; i++)
        at[i] = (uint8_t)(value >> (24 - 8 * i));
}

static void put_float(uint8_t *at, float value) {
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    put_big_endian(at, bits);
}

static uint8_t *add_event(maker *self, uint8_t command) {
    size_t size = event_size(self, command);
    uint8_t *event = memset(rbk_buffer_grow(&self->bytes, size), 0, size);
    event[0] = command;
    put_big_endian(event + 1, (uint32_t)self->frame);
    return event;
}

static void add_sample(maker *self, uint8_t port, bool is_follower, int32_t state, bool presses_b) {
    uint8_t *event = add_event(self, CONTROLS);
    event[5] = port - 1;
    event[6] = is_follower;
    event[0x2F] = presses_b ? 2 : 0;
    put_float(event + 0x1D, presses_b);

    event = add_event(self, BODY);
    memcpy(event + 5, (uint8_t[]){port - 1, is_follower, self->made.character, (uint8_t)(state >> 8), (uint8_t)state},
           5);
    if (!self->made.is_oldest)
        put_float(event + 0x22, self->age);
}

static void add_frame(maker *self, int32_t state, bool presses_b) {
    self->age++;
    add_sample(self, 2, false, state, presses_b);
    if (self->made.has_follower)
        add_sample(self, 2, true, GRAB, false);
    add_sample(self, 4, false, self->made.other_code ? state : STANDING, presses_b);
    uint8_t *end = add_event(self, FRAME_END);
    if (!self->made.is_oldest)
        put_big_endian(end + 5, (uint32_t)(self->frame - self->made.lag));
    self->frame++;
}

static void put_name(uint8_t *at, const char *name) {
    const char *wide = name && strchr(name, '#') ? replaced(name, "#", "\x81\x94") : name;
    if (wide)
        memcpy(at, wide, strlen(wide) + 1);
}

static void add_start(maker *self) {
    static const uint8_t commands[] = {START, CONTROLS, BODY, FRAME_END};
    rbk_buffer_add(&self->bytes, "{U\003raw[$U#l\0\0\0\0\x35\x0d", EVENTS_AT + 2);
    for (int32_t i = 0; i < RBK_COUNT(commands); i++) {
        size_t size = event_size(self, commands[i]) - 1;
        rbk_buffer_add(&self->bytes, (uint8_t[]){commands[i], (uint8_t)(size >> 8), (uint8_t)size}, 3);
    }
    uint8_t *start = add_event(self, START);
    const uint8_t types[] = {self->made.has_third_player ? 0 : 3, 0, 3, self->made.other_code ? 0 : 1};
    for (int32_t i = 0; i < 4; i++)
        start[0x66 + 0x24 * i] = types[i];
    put_big_endian(start + 0x13D, self->made.seed);
    if (self->made.is_oldest)
        return;
    put_name(start + 0x171, self->made.tag);
    put_name(start + 0x22B, self->made.code);
    put_name(start + 0x23F, self->made.other_code);
}

static void add_step(maker *self, const char *step) {
    if (*step == '<') {
        self->frame -= (int32_t)strtol(step + 1, NULL, 10);
        return;
    }
    char *rest = NULL;
    int32_t state = (int32_t)strtol(step, &rest, 10), frames = (int32_t)strtol(rest + 1, &rest, 10);
    self->age = strchr(rest, '+') ? self->age : 0;
    self->made.character = strchr(rest, 'c') ? 7 : self->made.character;
    for (int32_t i = 0; i < frames; i++)
        add_frame(self, state, i == 0 && strchr(rest, 'b'));
}

rbk_bytes make_game(made_game made) {
    maker self = {.made = made, .frame = -123};
    add_start(&self);
    char *rest = NULL;
    for (char *step = strtok_r((char *)text_of("%s", made.plan), " ", &rest); step; step = strtok_r(NULL, " ", &rest))
        add_step(&self, step);

    const char *code = made.metadata_code ? made.metadata_code : "";
    if (!made.is_unfinished) {
        put_big_endian((uint8_t *)self.bytes.data + EVENTS_AT - 4, (uint32_t)self.bytes.size - EVENTS_AT);
        rbk_buffer_print(&self.bytes,
                         "U\010metadata{U\011lastFramel....U\007players{U\0010{U\005names{U\004codeSU\003Z#9}}"
                         "U\0011{U\012characters{U\00218l....}U\005names{U\007netplaySU\004codeU\004codeSU%c%s}}}}}",
                         (int)strlen(code), code);
    }
    rbk_bytes bytes = {rbk_arena_copy(&test_arena, self.bytes.data, self.bytes.size), self.bytes.size};
    rbk_buffer_free(&self.bytes);
    return bytes;
}

/* A console: one private copy of a libretro core with a ROM in it. Any thread may use it, but only one at a time. */
#pragma once

#include <runback/drawing.h>
#include <runback/text.h>

enum { RBK_PADS = 2, RBK_SHA1_DIGITS = 40 };

/* The buttons held on a pad: bit N is the Nth of RBK_PAD_BUTTONS. */
typedef uint16_t rbk_pad;
#define RBK_PAD_BUTTONS "b y select start up down left right a x l r l2 r2 l3 r3"

typedef struct rbk_emulator rbk_emulator;

/* The files' names are their paths. All of it must outlast the emulator. */
typedef struct rbk_emulator_config {
    rbk_file core, rom;
    rbk_options options; /* the core's; the others keep their defaults */
} rbk_emulator_config;

typedef struct rbk_ram {
    uint8_t *bytes;
    size_t size;
} rbk_ram;

/* The path of a core, such as "nestopia", in the system's libretro folders. */
rbk_status rbk_core_find(const char *name, rbk_arena *arena, const char **path, rbk_error *error);
/* Reads a core or a ROM into the arena, with its hash as sha1sum prints it. */
rbk_status rbk_emulator_file_read(const char *path, rbk_arena *arena, rbk_file *file, const char **sha1,
                                  rbk_error *error);

/* Powers on. No frame has run yet. */
rbk_status rbk_emulator_open(const rbk_emulator_config *config, rbk_emulator **emulator, rbk_error *error);
/* Safe on NULL. */
void rbk_emulator_close(rbk_emulator *emulator);

void rbk_emulator_run(rbk_emulator *emulator, const rbk_pad pads[RBK_PADS]);
/* The console's work RAM, which may be written. It lasts until the emulator closes. */
rbk_ram rbk_emulator_ram(const rbk_emulator *emulator);
/* Frames a second, in thousandths. */
int32_t rbk_emulator_rate(const rbk_emulator *emulator);

/* Adds the state to the buffer. Equal machines may give different bytes. */
rbk_status rbk_emulator_save(rbk_emulator *emulator, rbk_buffer *saved, rbk_error *error);
rbk_status rbk_emulator_load(rbk_emulator *emulator, rbk_bytes saved, rbk_error *error);

/* Sets the drawing's size and pixels. A state holds no picture, so after a load it is that of the frame to come. */
rbk_status rbk_emulator_picture(rbk_emulator *emulator, rbk_drawing *drawing, rbk_error *error);

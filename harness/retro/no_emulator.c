/* Stands in for the frontend in a build without libretro.h. Recordings of emulated games can still be read. */
#include "retro/emulator.h"

static rbk_status refuse(rbk_error *error) {
    return rbk_fail(error, RBK_ERROR_USAGE,
                    "this runback was built without emulated games; install libretro.h and libmd (on Debian, "
                    "retroarch-dev and libmd-dev) and build it again with -Dlibretro=enabled");
}

rbk_status rbk_core_find(const char *name, rbk_arena *arena, const char **path, rbk_error *error) {
    (void)name, (void)arena, (void)path;
    return refuse(error);
}

rbk_status rbk_emulator_file_read(const char *path, rbk_arena *arena, rbk_file *file, const char **sha1,
                                  rbk_error *error) {
    (void)path, (void)arena, (void)file, (void)sha1;
    return refuse(error);
}

rbk_status rbk_emulator_open(const rbk_emulator_config *config, rbk_emulator **emulator, rbk_error *error) {
    (void)config, (void)emulator;
    return refuse(error);
}

void rbk_emulator_close(rbk_emulator *emulator) {
    (void)emulator;
}

/* No emulator opens, so nothing reaches the rest. */

void rbk_emulator_run(rbk_emulator *emulator, const rbk_pad pads[RBK_PADS]) {
    (void)emulator, (void)pads;
}

rbk_ram rbk_emulator_ram(const rbk_emulator *emulator) {
    (void)emulator;
    return (rbk_ram){0};
}

int32_t rbk_emulator_rate(const rbk_emulator *emulator) {
    (void)emulator;
    return 0;
}

rbk_status rbk_emulator_save(rbk_emulator *emulator, rbk_buffer *saved, rbk_error *error) {
    (void)emulator, (void)saved;
    return refuse(error);
}

rbk_status rbk_emulator_load(rbk_emulator *emulator, rbk_bytes saved, rbk_error *error) {
    (void)emulator, (void)saved;
    return refuse(error);
}

rbk_status rbk_emulator_picture(rbk_emulator *emulator, rbk_drawing *drawing, rbk_error *error) {
    (void)emulator, (void)drawing;
    return refuse(error);
}

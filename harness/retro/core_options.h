/* The options that a core declares, and their values. */
#pragma once

#include <runback/words.h>

typedef struct rbk_core_options {
    rbk_buffer keys, choices; /* of const char *, and of rbk_names with the default first */
    rbk_arena arena;
} rbk_core_options;

/* `description` is as libretro has it: "Region; auto|ntsc|pal". */
void rbk_core_options_declare(rbk_core_options *options, const char *key, const char *description);
/* The value chosen, else the default; NULL if the core declared no such option. */
const char *rbk_core_options_value(const rbk_core_options *options, rbk_options chosen, const char *key);
/* Fails if a key or a value is not the core's. */
rbk_status rbk_core_options_check(const rbk_core_options *options, rbk_options chosen, rbk_error *error);
void rbk_core_options_free(rbk_core_options *options);

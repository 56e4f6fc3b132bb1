/* What the page's loop calls. An instance of the module runs one program, which its web_KIND_open export starts. */
#pragma once

#include "platform/wasi/host.h"
#include "view/scene/canvas.h"

#include <runback/words.h>

typedef struct web_program {
    rbk_status (*open)(rbk_options config, rbk_arena *arena, rbk_error *error); /* both outlast the program */
    rbk_status (*update)(int64_t now, rbk_error *error);                        /* nanoseconds */
    bool (*has_ended)(void);
    canvas *(*draw)(void);                 /* returns what it drew on */
    rbk_status (*close)(rbk_error *error); /* called even if `open` failed */
} web_program;

/* `config` is the text that mountView passes: KEY=VALUE strings, each ended by a NUL, and then an empty one. */
rbk_status web_open(const web_program *program, const char *config);

/* Every value of a key that the page gave as an array. */
rbk_names web_config_values(rbk_options config, const char *key, rbk_arena *arena);
/* The same, where each value is itself KEY=VALUE. */
rbk_status web_config_options(rbk_options config, const char *key, rbk_arena *arena, rbk_options *options,
                              rbk_error *error);
/* The page leaves out what is false or null. */
static inline bool web_config_flag(rbk_options config, const char *key) {
    return rbk_option_text(config, key) != NULL;
}

#include "view/web/entry.h"

#include <string.h>

static struct {
    const web_program *program;
    rbk_arena arena;
    rbk_error error;
} running;

static rbk_status read_config(const char *text, rbk_options *config, rbk_error *error) {
    int32_t count = 0;
    for (const char *at = text; *at; at += strlen(at) + 1)
        count++;
    rbk_option *items = RBK_NEW(&running.arena, rbk_option, count);
    RBK_TRY(rbk_arena_check(&running.arena, error));

    for (int32_t i = 0; i < count; i++, text += strlen(text) + 1)
        RBK_TRY(rbk_option_parse(text, &running.arena, &items[i], error));
    *config = (rbk_options){items, count};
    return RBK_OK;
}

rbk_status web_open(const web_program *program, const char *config) {
    rbk_options options = {0};
    RBK_TRY(read_config(config, &options, &running.error));
    running.program = program;
    RBK_TRY(program->open(options, &running.arena, &running.error));
    return rbk_arena_check(&running.arena, &running.error);
}

rbk_names web_config_values(rbk_options config, const char *key, rbk_arena *arena) {
    const char **values = RBK_NEW(arena, const char *, config.count);
    int32_t count = 0;
    for (int32_t i = 0; values && i < config.count; i++)
        if (strcmp(config.items[i].key, key) == 0)
            values[count++] = config.items[i].value;
    return (rbk_names){values, count};
}

rbk_status web_config_options(rbk_options config, const char *key, rbk_arena *arena, rbk_options *options,
                              rbk_error *error) {
    rbk_names values = web_config_values(config, key, arena);
    rbk_option *items = RBK_NEW(arena, rbk_option, values.count);
    RBK_TRY(rbk_arena_check(arena, error));
    for (int32_t i = 0; i < values.count; i++)
        RBK_TRY(rbk_option_parse(values.items[i], arena, &items[i], error));
    *options = (rbk_options){items, values.count};
    return RBK_OK;
}

WASM_EXPORT(web_update) rbk_status web_update(double milliseconds) {
    return running.program->update((int64_t)(milliseconds * 1e6), &running.error);
}

WASM_EXPORT(web_has_ended) bool web_has_ended(void) {
    return running.program->has_ended();
}

WASM_EXPORT(web_draw) void web_draw(void) {
    canvas_show(running.program->draw());
}

WASM_EXPORT(web_close) rbk_status web_close(void) {
    return running.program ? running.program->close(&running.error) : RBK_OK;
}

/* Why the last call failed. */
WASM_EXPORT(web_error) const char *web_error(void) {
    return running.error.message;
}

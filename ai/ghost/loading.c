#include "ghost/loading.h"

#include <runback/recording.h>

static rbk_status read_file(const char *path, ghost_model **model, rbk_error *error) {
    rbk_buffer bytes = {0};
    rbk_unpacked in = {0};
    rbk_status status = rbk_file_read(path, &bytes, error);
    if (status == RBK_OK && ghost_file_read(rbk_buffer_bytes(&bytes), &in, model, error) != RBK_OK)
        status = rbk_error_at(error, "%s", path);
    rbk_unpacked_free(&in);
    rbk_buffer_free(&bytes);
    return status;
}

static rbk_status find_recordings(const rbk_agent_config *config, rbk_arena *arena, rbk_names *files,
                                  rbk_error *error) {
    const char **paths = RBK_NEW(arena, const char *, 1 + config->options.count);
    if (!paths)
        return rbk_fail_memory(error);
    int32_t count = 0;
    paths[count++] = config->path;
    for (int32_t i = 0; i < config->options.count; i++)
        if (rbk_word_is(config->options.items[i].key, "also"))
            paths[count++] = config->options.items[i].value;
    return rbk_recordings_find((rbk_names){paths, count}, arena, files, error);
}

/* A player with no name is known by the path. */
static rbk_status describe_source(const char *path, int32_t side, rbk_arena *arena, ghost_source *source,
                                  rbk_error *error) {
    rbk_reader *reader = NULL;
    RBK_TRY(rbk_reader_open(path, &reader, error));
    const rbk_header *header = rbk_reader_header(reader);
    side = rbk_header_player_side(header, side);
    const char *name = header->sides[side].player;
    *source = (ghost_source){.path = path, .player = name ? rbk_arena_print(arena, "%s", name) : path, .side = side};
    rbk_reader_close(reader);
    return rbk_arena_check(arena, error);
}

static rbk_status fit_recordings(const rbk_agent_config *config, int32_t least_delay, rbk_arena *arena,
                                 ghost_model **model, rbk_error *error) {
    int32_t side = 0;
    rbk_names files = {0};
    RBK_TRY(rbk_option_number(config->options, "side", 1, RBK_SIDES, &side, error));
    RBK_TRY(find_recordings(config, arena, &files, error));
    ghost_source *sources = RBK_NEW(arena, ghost_source, files.count);
    if (!sources)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < files.count; i++)
        RBK_TRY(describe_source(files.items[i], side - 1, arena, &sources[i], error));
    return ghost_fit(&(ghost_fit_config){config->game, sources, files.count, .least_delay = least_delay}, model, error);
}

rbk_status ghost_load(const rbk_agent_config *config, int32_t least_delay, ghost_model **model, rbk_error *error) {
    if (rbk_word_ends(config->path, ".ghost")) {
        if (rbk_option_text(config->options, "also") || rbk_option_text(config->options, "side"))
            return rbk_fail(error, RBK_ERROR_USAGE, "%s is fitted already, so it takes neither `also` nor `side`",
                            config->path);
        return read_file(config->path, model, error);
    }
    rbk_arena arena = {0};
    rbk_status status = fit_recordings(config, least_delay, &arena, model, error);
    rbk_arena_free(&arena);
    return status;
}

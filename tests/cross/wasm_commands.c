/* As much of `record` and `verify` as the cross check needs, for WebAssembly. wasm_runback.mjs reads the flags. */
#include "built_in_agents.h"
#include "platform/wasi/host.h"
#include "run/record_session.h"
#include "tools/verify/verify.h"

#include <inttypes.h>
#include <stdio.h>

enum { EXIT_MISMATCH = 1, EXIT_UNUSABLE = 2 };

/* An instance of the module runs one command, so nothing is freed. */
static rbk_arena arena;
static rbk_buffer settings;
static rbk_error error;

static int32_t exit_code(rbk_status status) {
    if (status == RBK_OK)
        return 0;
    printf("%s\n", error.message);
    return EXIT_UNUSABLE;
}

WASM_EXPORT(add_setting) int32_t add_setting(const char *text) {
    rbk_option setting = {0};
    rbk_status status = rbk_option_parse(text, &arena, &setting, &error);
    rbk_buffer_add(&settings, &setting, sizeof setting);
    return exit_code(status);
}

static rbk_status play(const char *game_name, const char *const agents[RBK_SIDES], record_config config) {
    const rbk_game_api *api = NULL;
    rbk_data *data = NULL;
    rbk_game *game = NULL;
    RBK_TRY(rbk_game_find(game_name, 0, &api, &error));
    RBK_TRY(rbk_data_open(NULL, &data, &error));
    rbk_options options = {RBK_ITEMS(settings, rbk_option), RBK_LENGTH(settings, rbk_option)};
    RBK_TRY(rbk_game_open(api, options, data, &game, &error));
    config.game = game;

    rbk_agent_spec specs[RBK_SIDES];
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        RBK_TRY(rbk_agent_spec_parse(&built_in_catalog, agents[side], &arena, &specs[side], &error));
        config.agents[side] = &specs[side];
    }
    rbk_ending ending = {0};
    RBK_TRY(record_session(&config, &ending, NULL, &error));
    printf(" \"hash\": \"%016" PRIx64 "\",\n", ending.hash);
    return RBK_OK;
}

WASM_EXPORT(record)
int32_t record(const char *game, const char *p1, const char *p2, uint64_t seed, int32_t frames, bool lean,
               const char *path, const char *memory_path) {
    record_config config = {.seed = seed,
                            .matches = INT32_MAX,
                            .frames = frames,
                            .lean = lean,
                            .file.path = path,
                            .memory_paths = {memory_path}};
    return exit_code(play(game, (const char *[]){p1, p2}, config));
}

WASM_EXPORT(verify) int32_t verify(const char *path) {
    verify_result result = {0};
    if (verify_file(path, NULL, &result, &error) != RBK_OK)
        return exit_code(error.status);
    if (!result.ok)
        printf("%s: %s\n", path, result.message);
    return result.ok ? 0 : EXIT_MISMATCH;
}

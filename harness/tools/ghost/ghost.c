#include "tools/ghost/ghost.h"

#include "platform/files.h"
#include "run/ghosts/warnings.h"
#include "run/text_list.h"

static rbk_status check_output(const fit_config *config, rbk_error *error) {
    if (!is_ghost_file(config->output))
        return rbk_fail(error, RBK_ERROR_USAGE, "%s: the name must end in .ghost, which is how other commands know it",
                        config->output);
    if (rbk_path_exists(config->output) && !rbk_path_is_folder(config->output) && !config->replace)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s: the file already exists; choose another name, or replace it with --force", config->output);
    return rbk_file_check_writable(config->output, error);
}

static void add_warnings(fit_result *result) {
    const ghost_set *set = &result->set;
    for (int32_t i = 0; i < set->recording_count; i++)
        if (set->recordings[i].fault)
            text_list_add(&result->warnings, set->recordings[i].fault, &result->arena);
    result->has_faults = result->warnings.count > 0;
    ghost_set_add_doubts(set, result->config->set.rules.game->info->frame_rate, &result->warnings, &result->arena);
}

static rbk_status save(fit_result *result, rbk_error *error) {
    rbk_buffer file = {0};
    rbk_status status = saved_ghosts_pack(&result->set, &result->check, &file, error);
    if (status == RBK_OK)
        status = rbk_file_write(result->config->output, &file, result->config->replace, error);
    result->bytes = (int64_t)file.size;
    rbk_buffer_free(&file);
    return status;
}

rbk_status fit_run(const fit_config *config, fit_result *result, rbk_error *error) {
    *result = (fit_result){.config = config};
    if (config->output)
        RBK_TRY(check_output(config, error));
    RBK_TRY(ghost_set_fit(&config->set, &result->set, error));
    RBK_TRY(ghost_check_run(&config->set, &result->set, &result->arena, &result->check, error));

    add_warnings(result);
    result->saved_names = saved_ghosts_names(&result->set, &result->arena);
    RBK_TRY(rbk_arena_check(&result->arena, error));
    return config->output ? save(result, error) : RBK_OK;
}

void fit_result_free(fit_result *result) {
    ghost_set_free(&result->set);
    rbk_arena_free(&result->arena);
}

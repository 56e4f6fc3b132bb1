/* Records an environment's sessions. */
#include "env/env_private.h"

#include "platform/files.h"

#include <inttypes.h>

/* A seed that is played again gets seed-N.2.rbk and so on, so no file is replaced. */
static rbk_status choose_path(const char *folder, uint64_t seed, rbk_buffer *path, rbk_error *error) {
    rbk_buffer_print(path, "%s/seed-%" PRIu64, folder, seed);
    size_t stem_size = path->size;
    rbk_buffer_print(path, ".rbk");
    for (int32_t copy = 2; !path->failed && rbk_path_exists(rbk_buffer_text(path)); copy++) {
        rbk_buffer_cut(path, stem_size);
        rbk_buffer_print(path, ".%d.rbk", copy);
    }
    return rbk_buffer_check(path, error);
}

rbk_status rbk_env_recording_open(const rbk_env *env, rbk_env_slot *slot, rbk_error *error) {
    rbk_header header = rbk_header_of(&slot->setup);
    if (slot->opponent) /* so that commands take the outside side for the recorded player's */
        header.sides[env->config.side].player = slot->outside[0].agent.spec;

    rbk_buffer path = {0};
    rbk_folder_lock lock = {0};
    rbk_folder_lock_take(&lock, env->config.record_folder);
    rbk_status status = choose_path(env->config.record_folder, slot->setup.seed, &path, error);
    if (status == RBK_OK)
        status = rbk_writer_open(&(rbk_writer_config){.path = rbk_buffer_text(&path)}, &header,
                                 rbk_session_frame(slot->session)->state, &slot->writer, error);
    rbk_folder_lock_release(&lock);
    if (status == RBK_OK)
        rbk_writer_keep_saves(slot->writer, rbk_session_instance(slot->session));
    rbk_buffer_free(&path);
    return status;
}

rbk_status rbk_env_recording_finish(rbk_env_slot *slot, rbk_error *error) {
    if (!slot->writer)
        return RBK_OK;
    rbk_status status = rbk_writer_finish(slot->writer, (rbk_options){0}, NULL, error);
    rbk_writer_close(slot->writer);
    slot->writer = NULL;
    return status;
}

/* The frames before an agent or the game failed help to find out why. */
void rbk_env_recording_abandon(rbk_env_slot *slot) {
    if (!slot->writer)
        return;
    rbk_writer_keep_saves(slot->writer, NULL);
    rbk_writer_flush(slot->writer, &(rbk_error){0});
    rbk_writer_close(slot->writer);
    slot->writer = NULL;
}

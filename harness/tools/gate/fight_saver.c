#include "tools/gate/fight_saver.h"

typedef struct saved_fight {
    int32_t ai;
    gate_fight fight;
    const char *path;
} saved_fight;

rbk_status fight_saver_path(fight_saver *self, const char *name, const char **path, rbk_error *error) {
    const char *folder = self->player.plan->config->folder;
    RBK_TRY(rbk_folder_make(folder, error));
    rbk_folder_lock_take(&self->lock, folder);
    *path = rbk_path_unused(RESULT_TEXT(self->result, "%s/%s", folder, name), ".rbk", self->result->arena);
    return RBK_OK;
}

static const char *saved_path(const fight_saver *self, int32_t ai, gate_fight fight) {
    for (int32_t i = 0; i < RBK_LENGTH(self->saved, saved_fight); i++) {
        const saved_fight *saved = &RBK_ITEMS(self->saved, saved_fight)[i];
        if (saved->ai == ai && is_same_fight(saved->fight, fight))
            return saved->path;
    }
    return NULL;
}

rbk_status fight_save(fight_saver *self, int32_t ai, gate_fight fight, const char *name, const char **path,
                      rbk_error *error) {
    saved_fight saved = {ai, fight, saved_path(self, ai, fight)};
    if (!saved.path) {
        RBK_TRY(fight_saver_path(self, name, &saved.path, error));
        RBK_TRY(fight_record(&self->player, ai, fight, saved.path, error));
        rbk_buffer_add(&self->saved, &saved, sizeof saved);
    }
    *path = saved.path;
    return RBK_OK;
}

void fight_saver_close(fight_saver *self) {
    rbk_folder_lock_release(&self->lock);
    fight_player_close(&self->player);
    rbk_buffer_free(&self->saved);
}

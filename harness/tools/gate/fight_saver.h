/* Saves recordings in the gate's folder: each fight once, and never over an earlier file. */
#pragma once

#include "platform/files.h"
#include "tools/gate/fight_player.h"

typedef struct fight_saver {
    fight_player player;
    gate_result *result;
    rbk_buffer saved;
    rbk_folder_lock lock;           /* from the first path on, so that no other gate picks the same */
    int32_t left_to_user[GATE_AIS]; /* how many fights have been named, but not saved */
} fight_saver;

/* Makes the folder, and finds an unused path in it. */
rbk_status fight_saver_path(fight_saver *self, const char *name, const char **path, rbk_error *error);
/* If the fight has been saved already, it gives that path, whatever the name. On failure the path is left alone. */
rbk_status fight_save(fight_saver *self, int32_t ai, gate_fight fight, const char *name, const char **path,
                      rbk_error *error);
void fight_saver_close(fight_saver *self);

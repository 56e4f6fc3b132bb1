/* The user's files that a page needs in order to play, under the paths by which they were named. */
#pragma once

#include "adapters/agent_spec.h"

/* Start from zeroes. */
typedef struct play_files {
    rbk_buffer list; /* of rbk_file */
    rbk_arena arena;
} play_files;

/* Every fighter and stage in the data folder, which may be NULL, and any that a setting names by its path. */
rbk_status play_files_add_game(play_files *self, const char *data_folder, rbk_options settings, rbk_error *error);
rbk_status play_files_add_agent(play_files *self, const rbk_agent_spec *spec, rbk_error *error);
void play_files_free(play_files *self);

static inline rbk_files play_files_list(const play_files *self) {
    return (rbk_files){RBK_ITEMS(self->list, rbk_file), RBK_LENGTH(self->list, rbk_file)};
}

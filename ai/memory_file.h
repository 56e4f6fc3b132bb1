/* What all saved memories share: a version, whose they are, and the names behind their numbers. A memory speaks of
 * actions by name, so it outlives a move being added or removed. */
#pragma once

#include <runback/agent.h>
#include <runback/pack.h>

typedef struct memory_file {
    rbk_unpacked in;
    rbk_arena arena;
    int32_t action_count, context_count;
    const int32_t *actions, *contexts; /* today's number for each saved one, or RBK_NOBODY */
} memory_file;

/* Starts a map with room for `more` keys of the caller's. */
void memory_file_begin(rbk_buffer *out, const char *kind, const rbk_game_info *info, int32_t more);

/* Unpacks a memory of this kind, and has `read` take the caller's keys from it. */
rbk_status memory_file_read(rbk_bytes bytes, const char *kind, const rbk_game_info *info,
                            void (*read)(void *user, memory_file *file), void *user, rbk_error *error);

/* Today's number for a saved one, or RBK_NOBODY. */
int32_t memory_file_action(memory_file *file, const rbk_value *value);
int32_t memory_file_context(memory_file *file, const rbk_value *value);

/* `save` and `load` for an agent that learns nothing, and whose snapshot is a span of plain numbers. */
rbk_status plain_save(const void *numbers, size_t size, rbk_save_kind kind, rbk_buffer *out, rbk_error *error);
rbk_status plain_load(void *numbers, size_t size, rbk_save_kind kind, rbk_bytes bytes, rbk_error *error);

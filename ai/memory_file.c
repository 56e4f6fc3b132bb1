#include "memory_file.h"

#include <string.h>

enum { MEMORY_VERSION = 1 };

void memory_file_begin(rbk_buffer *out, const char *kind, const rbk_game_info *info, int32_t more) {
    rbk_pack_map(out, 4 + more);
    rbk_pack_int(rbk_pack_key(out, "runback_memory"), MEMORY_VERSION);
    rbk_pack_text(rbk_pack_key(out, "kind"), kind);
    rbk_pack_names(rbk_pack_key(out, "actions"), info->actions);
    rbk_pack_names(rbk_pack_key(out, "contexts"), info->contexts);
}

static const int32_t *renumber(memory_file *file, const char *key, rbk_names today, int32_t *count) {
    rbk_names saved = rbk_get_names(&file->in, rbk_get(&file->in, file->in.root, key), RBK_MAX_ACTIONS, &file->arena);
    int32_t *numbers = RBK_NEW(&file->arena, int32_t, saved.count);
    *count = numbers ? saved.count : 0;
    for (int32_t i = 0; i < *count; i++)
        numbers[i] =
            i < today.count && rbk_word_is(today.items[i], saved.items[i]) ? i : rbk_names_find(today, saved.items[i]);
    return numbers;
}

static rbk_status open_memory(rbk_bytes bytes, const char *kind, const rbk_game_info *info, memory_file *file,
                              rbk_error *error) {
    rbk_unpacked *in = &file->in;
    rbk_status status = rbk_unpack(bytes, in, error);
    if (status == RBK_ERROR_LIMIT)
        return status;
    if (status != RBK_OK || !rbk_get(in, in->root, "runback_memory"))
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "this is not a whole saved memory; `runback record --save-p1 FILE` writes one");
    int32_t version = rbk_get_int(in, rbk_get(in, in->root, "runback_memory"), 1, INT32_MAX);
    if (version > MEMORY_VERSION)
        return rbk_fail(error, RBK_ERROR_VERSION,
                        "the memory is of version %d, and this build reads up to %d; use a newer Runback", version,
                        MEMORY_VERSION);
    if (!rbk_get_is(rbk_get(in, in->root, "kind"), kind))
        return rbk_fail(error, RBK_ERROR_FORMAT, "the memory was saved by another kind of agent");
    file->actions = renumber(file, "actions", info->actions, &file->action_count);
    file->contexts = renumber(file, "contexts", info->contexts, &file->context_count);
    return rbk_arena_check(&file->arena, error);
}

rbk_status memory_file_read(rbk_bytes bytes, const char *kind, const rbk_game_info *info,
                            void (*read)(void *user, memory_file *file), void *user, rbk_error *error) {
    memory_file file = {0};
    rbk_status status = open_memory(bytes, kind, info, &file, error);
    if (status == RBK_OK) {
        read(user, &file);
        status = rbk_unpacked_check(&file.in, error);
    }
    rbk_unpacked_free(&file.in);
    rbk_arena_free(&file.arena);
    return status;
}

static int32_t look_up(memory_file *file, const rbk_value *value, const int32_t *numbers, int32_t count) {
    int32_t saved = rbk_get_int(&file->in, value, 0, count - 1);
    return file->in.fault ? RBK_NOBODY : numbers[saved];
}

int32_t memory_file_action(memory_file *file, const rbk_value *value) {
    return look_up(file, value, file->actions, file->action_count);
}

int32_t memory_file_context(memory_file *file, const rbk_value *value) {
    return look_up(file, value, file->contexts, file->context_count);
}

static rbk_status refuse_memory(rbk_error *error) {
    return rbk_fail(error, RBK_ERROR_USAGE, "it learns nothing, so it has no memory");
}

rbk_status plain_save(const void *numbers, size_t size, rbk_save_kind kind, rbk_buffer *out, rbk_error *error) {
    if (kind == RBK_SAVE_MEMORY)
        return refuse_memory(error);
    rbk_buffer_add(out, numbers, size);
    return rbk_buffer_check(out, error);
}

rbk_status plain_load(void *numbers, size_t size, rbk_save_kind kind, rbk_bytes bytes, rbk_error *error) {
    if (kind == RBK_SAVE_MEMORY)
        return refuse_memory(error);
    if (bytes.size != size)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the snapshot is not this agent's");
    memcpy(numbers, bytes.data, size);
    return RBK_OK;
}

#include "platform/files.h"
#include "session/fixtures.h"

#include <stdatomic.h>
#include <string.h>

struct rbk_data {
    rbk_arena arena;
    const char *folder; /* or NULL */
    bool sealed;
    rbk_files held;  /* compiled in, or sealed in */
    rbk_buffer used; /* of rbk_file */
};

static atomic_bool folder_was_read;

bool rbk_data_folder_was_read(void) {
    return folder_was_read;
}

static rbk_status create(rbk_data **data, rbk_error *error) {
    rbk_arena arena = {0};
    *data = RBK_NEW(&arena, rbk_data, 1);
    if (!*data)
        return rbk_fail_memory(error);
    (*data)->arena = arena;
    return RBK_OK;
}

rbk_status rbk_data_open(const char *folder, rbk_data **data, rbk_error *error) {
    if (folder && !rbk_path_is_folder(folder))
        return rbk_fail(error, RBK_ERROR_USAGE, "%s: there is no such data folder", folder);
    RBK_TRY(create(data, error));
    (*data)->held = rbk_fixtures;
    (*data)->folder = folder ? rbk_arena_print(&(*data)->arena, "%s", folder) : NULL;
    return RBK_OK;
}

rbk_status rbk_data_open_sealed(rbk_files files, rbk_data **data, rbk_error *error) {
    RBK_TRY(create(data, error));
    rbk_arena *arena = &(*data)->arena;
    rbk_file *copies = RBK_NEW(arena, rbk_file, files.count);
    for (int32_t i = 0; copies && i < files.count; i++) {
        rbk_bytes bytes = files.items[i].bytes;
        copies[i] = (rbk_file){rbk_arena_print(arena, "%s", files.items[i].name),
                               {rbk_arena_copy(arena, bytes.data, bytes.size), bytes.size}};
    }
    (*data)->sealed = true;
    (*data)->held = (rbk_files){copies, files.count};
    if (!arena->failed)
        return RBK_OK;
    rbk_data_close(*data);
    *data = NULL;
    return rbk_fail_memory(error);
}

void rbk_data_close(rbk_data *data) {
    if (!data)
        return;
    rbk_buffer_free(&data->used);
    rbk_arena_free(&data->arena);
}

rbk_files rbk_data_used(const rbk_data *data) {
    return (rbk_files){RBK_ITEMS(data->used, rbk_file), RBK_LENGTH(data->used, rbk_file)};
}

static const rbk_file *find_file(rbk_files files, const char *name) {
    for (int32_t i = 0; i < files.count; i++)
        if (strcmp(files.items[i].name, name) == 0)
            return &files.items[i];
    return NULL;
}

static void add_name(rbk_data *data, const char *file_name, rbk_data_kind kind, rbk_buffer *names) {
    if (!rbk_word_ends(file_name, kind.ending))
        return;
    const char *name = rbk_arena_copy(&data->arena, file_name, strlen(file_name) - strlen(kind.ending));
    rbk_names known = {RBK_ITEMS(*names, const char *), RBK_LENGTH(*names, const char *)};
    if (!strpbrk(name, "./") && rbk_names_find(known, name) < 0)
        rbk_buffer_add(names, &name, sizeof name);
}

rbk_status rbk_data_list(rbk_data *data, rbk_data_kind kind, rbk_names *names, rbk_error *error) {
    rbk_names on_disk = {0};
    const char *folder = data->folder ? rbk_arena_print(&data->arena, "%s/%s", data->folder, kind.folder) : NULL;
    if (folder && rbk_path_is_folder(folder))
        RBK_TRY(rbk_folder_list(folder, &data->arena, &on_disk, error));
    rbk_buffer found = {0};
    for (int32_t i = 0; i < on_disk.count; i++)
        add_name(data, on_disk.items[i], kind, &found);
    size_t size = strlen(kind.folder);
    for (int32_t i = 0; i < data->held.count; i++) {
        const char *name = data->held.items[i].name;
        if (strncmp(name, kind.folder, size) == 0 && name[size] == '/')
            add_name(data, name + size + 1, kind, &found);
    }
    names->count = RBK_LENGTH(found, const char *);
    rbk_sort_text(RBK_ITEMS(found, const char *), names->count);
    names->items = (const void *)rbk_arena_copy(&data->arena, found.data, found.size);
    data->arena.failed |= found.failed;
    rbk_buffer_free(&found);
    return rbk_arena_check(&data->arena, error);
}

static rbk_status read_from_disk(rbk_data *data, const char *path, rbk_file *file, rbk_error *error) {
    rbk_buffer contents = {0};
    rbk_status status = rbk_file_read(path, &contents, error);
    *file = (rbk_file){rbk_arena_print(&data->arena, "%s", path),
                       {rbk_arena_copy(&data->arena, contents.data, contents.size), contents.size}};
    rbk_buffer_free(&contents);
    return status;
}

/* Spells a fixture's name as its file does. */
static rbk_status look_up(rbk_data *data, rbk_data_kind kind, const char **name, rbk_error *error) {
    rbk_names names = {0};
    int32_t index = 0;
    RBK_TRY(rbk_data_list(data, kind, &names, error));
    if (rbk_names_pick(names, "name", *name, &index, error) != RBK_OK)
        return rbk_error_at(error, "%s", kind.folder);
    *name = names.items[index];
    return RBK_OK;
}

static rbk_status note_use(rbk_data *data, const char *key, const rbk_file *file, rbk_error *error) {
    if (!find_file(rbk_data_used(data), key))
        rbk_buffer_add(&data->used, &(rbk_file){key, file->bytes}, sizeof(rbk_file));
    RBK_TRY(rbk_buffer_check(&data->used, error));
    return rbk_arena_check(&data->arena, error);
}

rbk_status rbk_data_read(rbk_data *data, rbk_data_kind kind, const char *name, rbk_file *file, rbk_error *error) {
    bool is_path = strpbrk(name, "./") != NULL;
    if (!is_path)
        RBK_TRY(look_up(data, kind, &name, error));
    const char *key = is_path ? rbk_arena_print(&data->arena, "file:%s", name)
                              : rbk_arena_print(&data->arena, "%s/%s%s", kind.folder, name, kind.ending);
    const char *own = data->folder ? rbk_arena_print(&data->arena, "%s/%s", data->folder, key) : NULL;
    const rbk_file *held = find_file(data->held, key);
    bool is_in_folder = !is_path && own && (!held || rbk_path_exists(own));
    if (is_in_folder)
        folder_was_read = true;
    if (is_path && !data->sealed)
        RBK_TRY(read_from_disk(data, name, file, error));
    else if (is_in_folder)
        RBK_TRY(read_from_disk(data, own, file, error));
    else if (held)
        *file = *held;
    else
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s is not among the embedded data", name);
    return note_use(data, key, file, error);
}

rbk_status rbk_data_embed(rbk_data *data, rbk_file offered, rbk_file *file, rbk_error *error) {
    const rbk_file *held = find_file(data->held, offered.name);
    if (data->sealed && !held)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s is not among the embedded data", offered.name);
    *file =
        data->sealed
            ? *held
            : (rbk_file){rbk_arena_print(&data->arena, "%s", offered.name),
                         {rbk_arena_copy(&data->arena, offered.bytes.data, offered.bytes.size), offered.bytes.size}};
    return note_use(data, file->name, file, error);
}

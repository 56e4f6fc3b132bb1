/* A page goes to strangers, so it gets only what play can read, and nothing else that lies in the same folders. */
#include "web/play_files.h"

#include "adaptive/tactics.h"
#include "games/duel/fighter.h"
#include "games/duel/stage.h"
#include "platform/files.h"

#include <string.h>

static rbk_status add_file(play_files *self, const char *path, rbk_error *error) {
    rbk_files added = play_files_list(self);
    for (int32_t i = 0; i < added.count; i++)
        if (strcmp(added.items[i].name, path) == 0)
            return RBK_OK;

    rbk_buffer contents = {0};
    rbk_status status = rbk_file_read(path, &contents, error);
    rbk_file file = {rbk_arena_print(&self->arena, "%s", path),
                     {rbk_arena_copy(&self->arena, contents.data, contents.size), contents.size}};
    rbk_buffer_free(&contents);
    RBK_TRY(status);

    rbk_buffer_add(&self->list, &file, sizeof file);
    RBK_TRY(rbk_buffer_check(&self->list, error));
    return rbk_arena_check(&self->arena, error);
}

/* Adds the file that `name` stands for, unless that is one of those that are compiled in. */
static rbk_status add_fixture(play_files *self, const char *data_folder, rbk_data_kind kind, const char *name,
                              rbk_error *error) {
    if (strpbrk(name, "./"))
        return add_file(self, name, error);
    if (!data_folder)
        return RBK_OK;

    const char *folder = rbk_arena_print(&self->arena, "%s/%s", data_folder, kind.folder);
    const char *wanted = rbk_arena_print(&self->arena, "%s%s", name, kind.ending);
    rbk_names entries = {0};
    if (rbk_path_is_folder(folder))
        RBK_TRY(rbk_folder_list(folder, &self->arena, &entries, error));
    for (int32_t i = 0; i < entries.count; i++)
        if (rbk_word_is(entries.items[i], wanted))
            RBK_TRY(add_file(self, rbk_arena_print(&self->arena, "%s/%s", folder, entries.items[i]), error));
    return RBK_OK;
}

static rbk_status add_every_fixture(play_files *self, const char *data_folder, rbk_data_kind kind, rbk_error *error) {
    rbk_data *data = NULL;
    rbk_names names = {0};
    RBK_TRY(rbk_data_open(data_folder, &data, error));
    rbk_status status = rbk_data_list(data, kind, &names, error);
    for (int32_t i = 0; status == RBK_OK && i < names.count; i++)
        status = add_fixture(self, data_folder, kind, names.items[i], error);
    rbk_data_close(data);
    return status;
}

rbk_status play_files_add_game(play_files *self, const char *data_folder, rbk_options settings, rbk_error *error) {
    static const char *const keys[] = {"p1.fighter", "p2.fighter", "stage"};
    for (int32_t i = 0; i < RBK_COUNT(keys); i++) {
        const char *value = rbk_option_text(settings, keys[i]);
        if (value && strpbrk(value, "./"))
            RBK_TRY(add_file(self, value, error));
    }

    RBK_TRY(add_every_fixture(self, data_folder, RBK_FIGHTER_FILES, error));
    return add_every_fixture(self, data_folder, RBK_STAGE_FILES, error);
}

rbk_status play_files_add_agent(play_files *self, const rbk_agent_spec *spec, rbk_error *error) {
    const rbk_agent_api *kind = spec->kind;
    if (kind->takes_path && spec->source == RBK_SOURCE_CATALOG)
        RBK_TRY(add_fixture(self, spec->data_folder, rbk_agent_traits_of(kind).path_fixtures, spec->path, error));

    const char *tactics = rbk_option_text(spec->options, "tactics");
    if (kind->options && rbk_choices_find(kind->options, "tactics") >= 0)
        RBK_TRY(add_fixture(self, spec->data_folder, TACTICS_FILES, tactics ? tactics : "default", error));

    for (int32_t i = 0; i < spec->options.count; i++) {
        rbk_option option = spec->options.items[i];
        if (rbk_choices_find("memory path", option.key) >= 0)
            RBK_TRY(add_file(self, option.value, error));
    }
    return RBK_OK;
}

void play_files_free(play_files *self) {
    rbk_buffer_free(&self->list);
    rbk_arena_free(&self->arena);
}

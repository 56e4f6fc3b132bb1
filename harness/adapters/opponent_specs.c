/* Reads a list of opponents, in which `personas` and `rivals` stand for many. */
#include "adapters/agent_spec.h"

/* The kind of agent whose fixtures this word stands for, or NULL. */
static const rbk_agent_api *opponent_set(const rbk_catalog *catalog, const char *word) {
    for (int32_t i = 0; i < catalog->count; i++) {
        const rbk_agent_api *kind = catalog->kinds[i];
        const char *folder = rbk_agent_traits_of(kind).path_fixtures.folder;
        if (folder && rbk_word_is(word, folder))
            return kind;
    }
    return NULL;
}

static rbk_status add_opponents(const rbk_catalog *catalog, rbk_data *data, const char *text, rbk_arena *arena,
                                rbk_buffer *specs, rbk_error *error) {
    rbk_agent_spec spec;
    const rbk_agent_api *kind = opponent_set(catalog, text);
    if (!kind) {
        RBK_TRY(rbk_agent_spec_parse(catalog, text, arena, &spec, error));
        rbk_buffer_add(specs, &spec, sizeof spec);
        return RBK_OK;
    }
    rbk_names names = {0};
    RBK_TRY(rbk_data_list(data, rbk_agent_traits_of(kind).path_fixtures, &names, error));
    for (int32_t i = 0; i < names.count; i++) {
        const char *name = rbk_arena_print(arena, "%s", names.items[i]);
        RBK_TRY(rbk_agent_spec_make(catalog, kind->name, name, (rbk_options){0}, arena, &spec, error));
        rbk_buffer_add(specs, &spec, sizeof spec);
    }
    return RBK_OK;
}

rbk_status rbk_opponent_specs_parse(const rbk_catalog *catalog, rbk_names texts, rbk_arena *arena,
                                    rbk_agent_specs *opponents, rbk_error *error) {
    rbk_data *data = NULL;
    rbk_buffer specs = {0};
    rbk_status status = rbk_data_open(catalog->data_folder, &data, error);
    for (int32_t i = 0; status == RBK_OK && i < texts.count; i++)
        status = add_opponents(catalog, data, texts.items[i], arena, &specs, error);
    opponents->items = (const void *)rbk_arena_copy(arena, specs.data, specs.size);
    opponents->count = RBK_LENGTH(specs, rbk_agent_spec);
    arena->failed |= specs.failed;
    rbk_buffer_free(&specs);
    rbk_data_close(data);
    return status == RBK_OK ? rbk_arena_check(arena, error) : status;
}

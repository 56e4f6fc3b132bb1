#include "retro/core_options.h"

#include <string.h>

static rbk_names keys_of(const rbk_core_options *options) {
    bool sound = !options->keys.failed && !options->choices.failed && !options->arena.failed;
    return (rbk_names){RBK_ITEMS(options->keys, const char *), sound ? RBK_LENGTH(options->keys, const char *) : 0};
}

void rbk_core_options_declare(rbk_core_options *options, const char *key, const char *description) {
    const char *list = strstr(description, "; ");
    const char **items = list ? RBK_NEW(&options->arena, const char *, strlen(list)) : NULL;
    if (!items)
        return;

    rbk_names choices = {items, 0};
    for (const char *before = list + 1; *before;) {
        size_t size = strcspn(before + 1, "|");
        items[choices.count++] = rbk_arena_copy(&options->arena, before + 1, size);
        before += 1 + size;
    }
    key = rbk_arena_print(&options->arena, "%s", key);
    rbk_buffer_add(&options->keys, (const void *)&key, sizeof key);
    rbk_buffer_add(&options->choices, &choices, sizeof choices);
}

const char *rbk_core_options_value(const rbk_core_options *options, rbk_options chosen, const char *key) {
    int32_t index = rbk_names_find(keys_of(options), key);
    if (index < 0)
        return NULL;
    rbk_names choices = RBK_ITEMS(options->choices, rbk_names)[index];
    const char *value = rbk_option_text(chosen, key);
    int32_t choice = value ? rbk_names_find(choices, value) : 0;
    return choices.items[choice < 0 ? 0 : choice];
}

rbk_status rbk_core_options_check(const rbk_core_options *options, rbk_options chosen, rbk_error *error) {
    if (options->keys.failed || options->choices.failed || options->arena.failed)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < chosen.count; i++) {
        int32_t key = 0, value = 0;
        RBK_TRY(rbk_names_pick(keys_of(options), "option", chosen.items[i].key, &key, error));
        rbk_names choices = RBK_ITEMS(options->choices, rbk_names)[key];
        if (rbk_names_pick(choices, "value", chosen.items[i].value, &value, error) != RBK_OK)
            return rbk_error_at(error, "option %s", chosen.items[i].key);
    }
    return RBK_OK;
}

void rbk_core_options_free(rbk_core_options *options) {
    rbk_buffer_free(&options->keys);
    rbk_buffer_free(&options->choices);
    rbk_arena_free(&options->arena);
}

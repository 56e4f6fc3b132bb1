#include "import/dictionary.h"

#include <runback/fixed.h>
#include <runback/game.h>

#include <stdlib.h>
#include <string.h>

static int32_t *slot_for(const rbk_dictionary *dictionary, const char *name) {
    const char *const *names = rbk_dictionary_names(dictionary).items;
    for (uint64_t at = rbk_bytes_hash((rbk_bytes){name, strlen(name)}, 0);; at++) {
        int32_t *slot = &dictionary->slots[at & (uint64_t)(dictionary->slot_count - 1)];
        if (*slot == 0 || strcmp(names[*slot - 1], name) == 0)
            return slot;
    }
}

static bool make_room(rbk_dictionary *dictionary) {
    rbk_names names = rbk_dictionary_names(dictionary);
    if (2 * names.count < dictionary->slot_count)
        return true;
    int32_t slot_count = rbk_max(2 * dictionary->slot_count, 64);
    int32_t *slots = calloc((size_t)slot_count, sizeof *slots);
    if (!slots)
        return false;
    free(dictionary->slots);
    dictionary->slots = slots;
    dictionary->slot_count = slot_count;
    for (int32_t i = 0; i < names.count; i++)
        *slot_for(dictionary, names.items[i]) = i + 1;
    return true;
}

int32_t rbk_dictionary_add(rbk_dictionary *dictionary, const char *name, rbk_arena *arena) {
    if (!make_room(dictionary))
        return -1;
    int32_t *slot = slot_for(dictionary, name);
    if (*slot == 0) {
        const char *copy = rbk_arena_print(arena, "%s", name);
        rbk_buffer_add(&dictionary->names, &copy, sizeof copy);
        if (dictionary->names.failed || arena->failed)
            return -1;
        *slot = rbk_dictionary_names(dictionary).count;
    }
    return *slot - 1;
}

int32_t rbk_dictionary_find(const rbk_dictionary *dictionary, const char *name) {
    return dictionary->slots ? *slot_for(dictionary, name) - 1 : -1;
}

rbk_names rbk_dictionary_names(const rbk_dictionary *dictionary) {
    return (rbk_names){RBK_ITEMS(dictionary->names, const char *), RBK_LENGTH(dictionary->names, const char *)};
}

void rbk_dictionary_free(rbk_dictionary *dictionary) {
    rbk_buffer_free(&dictionary->names);
    free(dictionary->slots);
    *dictionary = (rbk_dictionary){0};
}

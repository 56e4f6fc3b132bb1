#include "run/text_list.h"

void text_list_add(rbk_names *list, const char *text, rbk_arena *arena) {
    const char **items = (const char **)list->items;
    bool is_full = (list->count & (list->count - 1)) == 0; /* there is always room up to a power of two */
    if (is_full) {
        items = RBK_NEW(arena, const char *, list->count > 0 ? 2 * list->count : 1);
        if (!items)
            return;
        for (int32_t i = 0; i < list->count; i++)
            items[i] = list->items[i];
    }
    items[list->count++] = rbk_arena_print(arena, "%s", text);
    list->items = items;
}

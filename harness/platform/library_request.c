#include "platform/library.h"

#include <string.h>

bool rbk_library_requests_match(const rbk_library_request *first, const rbk_library_request *second) {
    bool same = !first->agent == !second->agent && first->exclusive == second->exclusive &&
                first->options.count == second->options.count;
    for (int32_t i = 0; same && i < first->options.count; i++)
        same = strcmp(first->options.items[i].key, second->options.items[i].key) == 0 &&
               strcmp(first->options.items[i].value, second->options.items[i].value) == 0;
    return same;
}

rbk_library_request rbk_library_request_copy(const rbk_library_request *request, rbk_arena *arena) {
    rbk_option *options = RBK_NEW(arena, rbk_option, request->options.count + 1);
    for (int32_t i = 0; options && i < request->options.count; i++)
        options[i] = (rbk_option){rbk_arena_print(arena, "%s", request->options.items[i].key),
                                  rbk_arena_print(arena, "%s", request->options.items[i].value)};
    return (rbk_library_request){.path = rbk_arena_print(arena, "%s", request->path),
                                 .agent = request->agent ? rbk_arena_print(arena, "%s", request->agent) : NULL,
                                 .options = {options, request->options.count},
                                 .exclusive = request->exclusive};
}

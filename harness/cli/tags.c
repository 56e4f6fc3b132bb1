/* --tag, for the commands that write results. */
#include "cli/cli.h"

#include <string.h>

/* A key that is given several values keeps them all. */
static void add_tag(invocation *call, json_t *tags, const char *key, const char *value) {
    const char *before = get_text(tags, key);
    if (strstr(TEXT_OF(call, ", %s, ", before), TEXT_OF(call, ", %s, ", value)))
        return;
    put_text(tags, key, TEXT_OF(call, "%s%s%s", before, *before ? ", " : "", value));
}

static rbk_status read_tags(invocation *call, json_t *tags, rbk_error *error) {
    rbk_names given = flag_values(call, "--tag");
    for (int32_t i = 0; i < given.count; i++) {
        rbk_option tag = {PLAIN_TAG, given.items[i]};
        if (strchr(tag.value, '=') && rbk_option_parse(given.items[i], &call->arena, &tag, error) != RBK_OK)
            return rbk_error_at(error, "--tag");
        if (!*tag.value)
            return rbk_fail(error, RBK_ERROR_USAGE, "--tag '%s' has no value; is a variable not set?", given.items[i]);
        json_t *key = results_text(tag.key);
        add_tag(call, tags, json_string_value(key), tag.value);
        json_decref(key);
    }
    return RBK_OK;
}

void tags_inherit(invocation *call, const json_t *saved, json_t *tags) {
    rbk_names keys = get_name_set(saved, "tags", &call->arena);
    for (int32_t i = 0; i < keys.count; i++)
        add_tag(call, tags, keys.items[i], get_text(json_object_get(saved, "tags"), keys.items[i]));
}

rbk_status tags_put(invocation *call, json_t *inherited, rbk_error *error) {
    json_t *tags = inherited ? inherited : json_object(), *given = json_object();
    rbk_status status = read_tags(call, given, error);
    json_object_update_new(tags, given);
    if (json_object_size(tags) > 0)
        put(call->results, "tags", json_incref(tags));
    json_decref(tags);
    return status;
}

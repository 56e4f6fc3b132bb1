#include "adapters/agent_spec.h"

#include "adapters/agents.h"
#include "platform/files.h"
#include "session/cpu_agent.h"

#include <string.h>

enum { MAX_PATH_SIZE = 4096 };

/* The kinds that are in every catalogue. */
static const struct adapter {
    const rbk_agent_api *kind;
    rbk_agent_source source;
} adapters[] = {
    {&rbk_idle_agent, RBK_SOURCE_CATALOG}, {&rbk_script_agent, RBK_SOURCE_CATALOG},
    {&rbk_cpu_agent, RBK_SOURCE_CATALOG},  {&rbk_plugin_agent, RBK_SOURCE_LIBRARY},
    {&rbk_exec_agent, RBK_SOURCE_COMMAND},
};

static struct adapter catalog_entry(const rbk_catalog *catalog, int32_t index) {
    if (index < catalog->count)
        return (struct adapter){catalog->kinds[index], RBK_SOURCE_CATALOG};
    return adapters[index - catalog->count];
}

static rbk_status find_kind(const rbk_catalog *catalog, const char *name, rbk_arena *arena, rbk_agent_spec *spec,
                            rbk_error *error) {
    int32_t count = catalog->count + RBK_COUNT(adapters), index = 0;
    const char **names = RBK_NEW(arena, const char *, count);
    if (!names)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < count; i++)
        names[i] = catalog_entry(catalog, i).kind->name;
    RBK_TRY(rbk_names_pick((rbk_names){names, count}, "agent", name, &index, error));

    struct adapter found = catalog_entry(catalog, index);
    *spec = (rbk_agent_spec){.kind = found.kind, .source = found.source, .data_folder = catalog->data_folder};
    return RBK_OK;
}

/* A path or a value may hold commas: it ends only at one that is followed by `key=`. */
static size_t item_size(const char *text) {
    static const char key_letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_ ";
    const char *comma = strchr(text, ',');
    while (comma && comma[1 + strspn(comma + 1, key_letters)] != '=')
        comma = strchr(comma + 1, ',');
    return comma ? (size_t)(comma - text) : strlen(text);
}

/* The size of the longest start of the text that names a file or a folder; or 0. */
static size_t existing_path_size(const char *text) {
    char path[MAX_PATH_SIZE];
    size_t size = strnlen(text, sizeof path - 1);
    memcpy(path, text, size);
    for (; size > 0; size--) {
        bool ends_name = text[size] == '\0' || text[size] == ',' || text[size] == '/';
        path[size] = '\0';
        if (ends_name && rbk_path_exists(path))
            break;
    }
    return size;
}

/* A path may begin at `path_start`. Whatever of it exists is never split. */
static const char *take_item(const char **text, size_t path_start, rbk_arena *arena) {
    size_t size = item_size(*text);
    if ((*text)[size] == ',' && path_start <= size) {
        size_t whole = path_start + existing_path_size(*text + path_start);
        size = whole + item_size(*text + whole);
    }

    const char *item = rbk_arena_copy(arena, *text, size);
    *text += size;
    *text += strspn(*text, ", ");
    return item;
}

static rbk_status parse_arguments(const char *text, rbk_arena *arena, rbk_agent_spec *spec, rbk_error *error) {
    if (spec->source == RBK_SOURCE_COMMAND) {
        spec->path = text;
        return RBK_OK;
    }
    if (spec->kind->takes_path || spec->source == RBK_SOURCE_LIBRARY)
        spec->path = take_item(&text, 0, arena);

    rbk_option *items = RBK_NEW(arena, rbk_option, strlen(text) / 2 + 1);
    if (!items)
        return rbk_fail_memory(error);
    spec->options.items = items;
    while (*text) {
        const char *item = take_item(&text, strcspn(text, "=") + 1, arena);
        RBK_TRY(rbk_option_parse(item, arena, &items[spec->options.count++], error));
    }
    return RBK_OK;
}

rbk_status rbk_agent_spec_parse(const rbk_catalog *catalog, const char *text, rbk_arena *arena, rbk_agent_spec *spec,
                                rbk_error *error) {
    size_t name_size = strcspn(text, ":");
    RBK_TRY(find_kind(catalog, rbk_arena_copy(arena, text, name_size), arena, spec, error));
    spec->text = rbk_arena_print(arena, "%s", text);
    RBK_TRY(rbk_arena_check(arena, error));

    const char *arguments = spec->text + name_size + (text[name_size] == ':');
    if (parse_arguments(arguments, arena, spec, error) != RBK_OK)
        return rbk_error_at(error, "agent '%s'", spec->kind->name);
    return rbk_arena_check(arena, error);
}

rbk_status rbk_agent_specs_parse(const rbk_catalog *catalog, rbk_names texts, rbk_arena *arena, rbk_agent_specs *specs,
                                 rbk_error *error) {
    rbk_agent_spec *items = RBK_NEW(arena, rbk_agent_spec, texts.count);
    if (!items)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < texts.count; i++)
        RBK_TRY(rbk_agent_spec_parse(catalog, texts.items[i], arena, &items[i], error));
    *specs = (rbk_agent_specs){items, texts.count};
    return RBK_OK;
}

rbk_status rbk_agent_spec_make(const rbk_catalog *catalog, const char *name, const char *path, rbk_options options,
                               rbk_arena *arena, rbk_agent_spec *spec, rbk_error *error) {
    RBK_TRY(find_kind(catalog, name, arena, spec, error));
    spec->path = path;
    spec->options = options;

    rbk_buffer text = {0};
    rbk_buffer_print(&text, "%s%s%s", name, path ? ":" : "", path ? path : "");
    for (int32_t i = 0; i < options.count; i++)
        rbk_buffer_print(&text, "%s%s=%s", i == 0 && !path ? ":" : ",", options.items[i].key, options.items[i].value);
    spec->text = rbk_arena_print(arena, "%s", rbk_buffer_text(&text));
    arena->failed |= text.failed;
    rbk_buffer_free(&text);
    return rbk_arena_check(arena, error);
}

bool rbk_agent_spec_is_safe(const rbk_agent_spec *spec) {
    const char *safe_options = rbk_agent_traits_of(spec->kind).safe_options;
    bool names_file = strpbrk(spec->text, "./") != NULL; /* without these, a path is a fixture's name */
    if (!safe_options || names_file)
        return false;

    for (int32_t i = 0; i < spec->options.count; i++) {
        const char *key = spec->options.items[i].key;
        if (rbk_choices_find("salt release", key) < 0 && rbk_choices_find(safe_options, key) < 0)
            return false;
    }
    return true;
}

bool rbk_agent_spec_pin(rbk_agent_spec *spec, const char *release, rbk_arena *arena) {
    const rbk_agent_api *kind = spec->kind;
    const char *named = rbk_option_text(spec->options, "release");
    const char *current = named ? named : kind->release;
    if (!release || !current || strcmp(release, current) == 0)
        return true;

    const char *earlier = rbk_agent_traits_of(kind).earlier_releases;
    if (named || !earlier || rbk_choices_find(earlier, release) < 0)
        return false;

    rbk_option *items = RBK_NEW(arena, rbk_option, spec->options.count + 1);
    if (!items)
        return false;
    for (int32_t i = 0; i < spec->options.count; i++)
        items[i] = spec->options.items[i];
    items[spec->options.count] = (rbk_option){"release", rbk_arena_print(arena, "%s", release)};
    bool has_arguments = spec->path || spec->options.count > 0;
    spec->text = rbk_arena_print(arena, "%s%srelease=%s", has_arguments ? spec->text : kind->name,
                                 has_arguments ? "," : ":", release);
    spec->options = (rbk_options){items, spec->options.count + 1};
    return true;
}

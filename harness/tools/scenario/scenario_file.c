/* The file is read twice: first the setup, and then what needs the names of the game that it sets up. */
#include "tools/scenario/scenario_file.h"

#include "platform/files.h"

#include <ctype.h>
#include <string.h>

enum { DEFAULT_SEEDS = 20, MOST_SEEDS = 100000, DEFAULT_FRAMES = 36000, MOST_FRAMES = 10000000 };
enum { MOST_SETTINGS = 64 }; /* each opens the game again */

typedef enum keyword { NAME, SEEDS, SIDE, FRAMES, VS, SET, FRAME, AFTER } keyword;
static const char keywords[] = "name seeds side frames vs set frame after";

typedef struct parser {
    scenario *result;
    const char *folder; /* with its last slash, or empty */
    const rbk_catalog *catalog;
    const rbk_game_api *api;
    rbk_buffer settings; /* of rbk_option */
    int32_t lines[SET];  /* where each keyword that may come only once stands */
    int32_t script_lines, set_lines;
} parser;

static const char *join_words(const rbk_line *line, int32_t first, rbk_arena *arena) {
    const char *text = line->words[first];
    for (int32_t i = first + 1; i < line->count; i++)
        text = rbk_arena_print(arena, "%s %s", text, line->words[i]);
    return rbk_arena_print(arena, "%s", text);
}

/* As with fixtures, a dot or a slash marks a path; but not in a number. */
static bool is_relative_path(const char *value) {
    return *value != '/' && strpbrk(value, "./") && value[strspn(value, "+-0123456789.")];
}

static const char *in_folder(const parser *in, const char *path) {
    return rbk_arena_print(&in->result->arena, "%s%s", in->folder, path);
}

static const char *relocate_value(const parser *in, const char *value) {
    return is_relative_path(value) ? in_folder(in, value) : value;
}

/* A command is read as items parted by commas. What moves is each value after an `=`, or else the first item. */
static const char *relocate_command(const parser *in, const char *command) {
    rbk_arena *arena = &in->result->arena;
    const char *moved = "";
    for (const char *rest = command; *rest;) {
        size_t size = strcspn(rest, ","), comma = rest[size] == ',';
        const char *item = rbk_arena_copy(arena, rest, size), *equals = strchr(item, '=');
        const char *value = equals ? equals + 1 : item;
        const char *new_value = equals || rest == command ? relocate_value(in, value) : value;
        moved = rbk_arena_print(arena, "%s%.*s%s%s", moved, (int)(value - item), item, new_value, comma ? "," : "");
        rest += size + comma;
    }
    return moved;
}

static const char *relocate_path(const parser *in, const rbk_agent_spec *spec) {
    if (!spec->path || !*spec->path)
        return spec->path;
    if (spec->source == RBK_SOURCE_COMMAND)
        return relocate_command(in, spec->path);
    bool never_fixture = !rbk_agent_traits_of(spec->kind).path_fixtures.folder;
    return never_fixture && *spec->path != '/' ? in_folder(in, spec->path) : relocate_value(in, spec->path);
}

/* Makes the spec's paths start from the scenario's folder. One with nothing to move keeps its text as typed. */
static rbk_status relocate(const parser *in, rbk_agent_spec *spec, rbk_error *error) {
    rbk_arena *arena = &in->result->arena;
    rbk_option *items = RBK_NEW(arena, rbk_option, spec->options.count);
    if (!items)
        return rbk_fail_memory(error);

    const char *path = relocate_path(in, spec);
    bool moved = path != spec->path;
    for (int32_t i = 0; i < spec->options.count; i++) {
        const rbk_option *option = &spec->options.items[i];
        items[i] = (rbk_option){option->key, relocate_value(in, option->value)};
        moved |= items[i].value != option->value;
    }
    if (!moved || !*in->folder)
        return RBK_OK;
    rbk_options options = {items, spec->options.count};
    return rbk_agent_spec_make(in->catalog, spec->kind->name, path, options, arena, spec, error);
}

static rbk_status reopen_game(parser *in, rbk_error *error) {
    rbk_data *data = NULL;
    rbk_game_close(in->result->game);
    in->result->game = NULL;
    RBK_TRY(rbk_buffer_check(&in->settings, error));
    RBK_TRY(rbk_data_open(in->catalog->data_folder, &data, error));
    rbk_options settings = {RBK_ITEMS(in->settings, rbk_option), RBK_LENGTH(in->settings, rbk_option)};
    return rbk_game_open(in->api, settings, data, &in->result->game, error);
}

/* The game is opened at once, so that a setting which it refuses is blamed on its line. */
static rbk_status read_setting(parser *in, const rbk_line *line, rbk_error *error) {
    rbk_arena *arena = &in->result->arena;
    rbk_option setting = {0};
    if (++in->set_lines > MOST_SETTINGS)
        return rbk_fail(error, RBK_ERROR_LIMIT, "a scenario has at most %d 'set' lines", MOST_SETTINGS);
    RBK_TRY(rbk_line_expect(line, 1, RBK_MAX_WORDS, "set KEY=VALUE", error));
    RBK_TRY(rbk_option_parse(join_words(line, 1, arena), arena, &setting, error));
    setting.value = relocate_value(in, setting.value);
    rbk_buffer_add(&in->settings, &setting, sizeof setting);
    return reopen_game(in, error);
}

static bool is_script_line(const rbk_line *line) {
    return isdigit((unsigned char)line->words[0][0]) || rbk_word_is(line->words[0], "repeat");
}

static rbk_status read_count(const rbk_line *line, const char *form, int32_t most, int32_t *value, rbk_error *error) {
    RBK_TRY(rbk_line_expect(line, 1, 1, form, error));
    return rbk_line_number(line, 1, line->words[0], 1, most, value, error);
}

static rbk_status read_setup(void *user, const rbk_line *line, rbk_error *error) {
    parser *in = user;
    scenario *result = in->result;
    if (is_script_line(line)) {
        for (; in->script_lines < line->number - 1; in->script_lines++)
            rbk_buffer_print(&result->script_text, "\n");
        rbk_buffer_print(&result->script_text, "%s", join_words(line, 0, &result->arena));
        return rbk_buffer_check(&result->script_text, error);
    }
    int32_t word = 0;
    RBK_TRY(rbk_choices_pick(keywords, "keyword", line->words[0], &word, error));
    if (word < SET && in->lines[word])
        return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' is already on line %d; keep one of them", line->words[0],
                        in->lines[word]);
    if (word < SET)
        in->lines[word] = line->number;
    switch (word) {
    case NAME:
        RBK_TRY(rbk_line_expect(line, 1, RBK_MAX_WORDS, "name TEXT", error));
        result->name = join_words(line, 1, &result->arena);
        return RBK_OK;
    case SEEDS: return read_count(line, "seeds N", MOST_SEEDS, &result->seeds, error);
    case FRAMES: return read_count(line, "frames N", MOST_FRAMES, &result->frames, error);
    case SIDE:
        RBK_TRY(read_count(line, "side 1|2", RBK_SIDES, &result->side, error));
        result->side--;
        return RBK_OK;
    case SET: return read_setting(in, line, error);
    default: return RBK_OK;
    }
}

static rbk_status read_opponent(parser *in, const rbk_line *line, rbk_error *error) {
    scenario *result = in->result;
    rbk_agent *agent = NULL;
    RBK_TRY(rbk_line_expect(line, 1, RBK_MAX_WORDS, "vs AGENT", error));
    if (result->script_text.size > 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the other side has both 'vs' and an input script; keep one of them");

    rbk_agent_spec *spec = RBK_NEW(&result->arena, rbk_agent_spec, 1);
    if (!spec)
        return rbk_fail_memory(error);
    RBK_TRY(rbk_agent_spec_parse(in->catalog, join_words(line, 1, &result->arena), &result->arena, spec, error));
    RBK_TRY(relocate(in, spec, error));
    result->opponent = spec;

    /* It is opened once here, so that a fault is blamed on its line. */
    RBK_TRY(rbk_agent_spec_open(spec, result->game, &agent, error));
    rbk_agent_close(agent);
    return RBK_OK;
}

static rbk_status read_fight(void *user, const rbk_line *line, rbk_error *error) {
    parser *in = user;
    scenario *result = in->result;
    int32_t word = rbk_choices_find(keywords, line->words[0]);
    if (word == VS)
        return read_opponent(in, line, error);
    if (word != FRAME && word != AFTER)
        return RBK_OK;
    expectation expected;
    RBK_TRY(expectation_parse(line, result->game->info, &result->arena, &expected, error));
    expected.text = join_words(line, 0, &result->arena);
    rbk_buffer_add(&result->expectations, &expected, sizeof expected);
    return rbk_buffer_check(&result->expectations, error);
}

/* The script reader gets the lines as a file of their own under the scenario's name, so its errors point here. */
static rbk_status load_script(scenario *self, const char *path, rbk_error *error) {
    static const char prefix[] = "file:"; /* how sealed data names a path */
    const char *name = strpbrk(path, "./") ? path : rbk_arena_print(&self->arena, "./%s", path);
    rbk_file file = {rbk_arena_print(&self->arena, "%s%s", prefix, name), rbk_buffer_bytes(&self->script_text)};
    rbk_data *data = NULL;
    RBK_TRY(rbk_data_open_sealed((rbk_files){&file, 1}, &data, error));
    rbk_status status = rbk_script_load(&self->script, data, name, self->game->info->buttons, error);
    rbk_data_close(data);
    if (status != RBK_OK && strncmp(error->message, prefix, strlen(prefix)) == 0)
        return rbk_fail(error, status, "%s", rbk_arena_print(&self->arena, "%s", error->message + strlen(prefix)));
    return status;
}

static rbk_status read_file(parser *in, rbk_file file, rbk_error *error) {
    scenario *result = in->result;
    RBK_TRY(rbk_text_check_definition(file, error));
    RBK_TRY(rbk_text_lines(file, read_setup, in, error));
    if (!result->game)
        RBK_TRY(reopen_game(in, error));
    RBK_TRY(rbk_text_lines(file, read_fight, in, error));
    if (result->script_text.size > 0)
        RBK_TRY(load_script(result, file.name, error));
    if (result->expectations.size == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "%s: it has no expectation; add a line such as: frame 300: p2.health is 100", file.name);
    if (!result->opponent && result->script_text.size == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: nobody plays the other side; add 'vs AGENT' or an input script",
                        file.name);
    return rbk_arena_check(&result->arena, error);
}

rbk_status scenario_load(scenario *self, rbk_file file, const rbk_catalog *catalog, const rbk_game *game,
                         rbk_error *error) {
    const char *name = rbk_path_name(file.name), *ending = strrchr(name, '.');
    self->name = rbk_arena_copy(&self->arena, name, ending ? (size_t)(ending - name) : strlen(name));
    self->seeds = DEFAULT_SEEDS;
    self->frames = DEFAULT_FRAMES;
    self->side = 1;
    parser in = {.result = self,
                 .folder = rbk_arena_copy(&self->arena, file.name, (size_t)(name - file.name)),
                 .catalog = catalog,
                 .api = game->api};
    for (int32_t i = 0; i < game->settings.count; i++)
        rbk_buffer_add(&in.settings, &game->settings.items[i], sizeof(rbk_option));
    rbk_status status = read_file(&in, file, error);
    rbk_buffer_free(&in.settings);
    return status;
}

void scenario_free(scenario *self) {
    rbk_game_close(self->game);
    rbk_script_free(&self->script);
    rbk_buffer_free(&self->script_text);
    rbk_buffer_free(&self->expectations);
    rbk_arena_free(&self->arena);
}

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
    scenario *made;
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

/* The agent's spec with its paths starting from the scenario's folder. */
static const char *relocate(const parser *in, const char *spec) {
    rbk_arena *arena = &in->made->arena;
    size_t size = strcspn(spec, ":");
    const char *moved = rbk_arena_copy(arena, spec, size);
    bool always_path = rbk_word_is(moved, "ghost") || rbk_word_is(moved, "plugin");
    for (const char *rest = spec + size; *rest; rest += 1 + size) {
        size = strcspn(rest + 1, ",");
        const char *item = rbk_arena_copy(arena, rest + 1, size), *equals = strchr(item, '=');
        const char *value = equals ? equals + 1 : item;
        bool leads = *rest == ':' && !equals;
        bool relative = leads && always_path ? *value != '/' : (leads || equals) && is_relative_path(value);
        moved = rbk_arena_print(arena, "%s%c%.*s%s%s", moved, *rest, (int)(value - item), item,
                                relative ? in->folder : "", value);
    }
    return moved;
}

static rbk_status reopen_game(parser *in, rbk_error *error) {
    rbk_data *data = NULL;
    rbk_game_close(in->made->game);
    in->made->game = NULL;
    RBK_TRY(rbk_buffer_check(&in->settings, error));
    RBK_TRY(rbk_data_open(in->catalog->data_folder, &data, error));
    rbk_options settings = {RBK_ITEMS(in->settings, rbk_option), RBK_LENGTH(in->settings, rbk_option)};
    return rbk_game_open(in->api, settings, data, &in->made->game, error);
}

/* The game is opened at once, so that a setting which it refuses is blamed on its line. */
static rbk_status read_setting(parser *in, const rbk_line *line, rbk_error *error) {
    rbk_arena *arena = &in->made->arena;
    rbk_option setting = {0};
    if (++in->set_lines > MOST_SETTINGS)
        return rbk_fail(error, RBK_ERROR_LIMIT, "a scenario has at most %d 'set' lines", MOST_SETTINGS);
    RBK_TRY(rbk_line_expect(line, 1, RBK_MAX_WORDS, "set KEY=VALUE", error));
    RBK_TRY(rbk_option_parse(join_words(line, 1, arena), arena, &setting, error));
    if (is_relative_path(setting.value))
        setting.value = rbk_arena_print(arena, "%s%s", in->folder, setting.value);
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
    scenario *made = in->made;
    if (is_script_line(line)) {
        for (; in->script_lines < line->number - 1; in->script_lines++)
            rbk_buffer_print(&made->script_text, "\n");
        rbk_buffer_print(&made->script_text, "%s", join_words(line, 0, &made->arena));
        return rbk_buffer_check(&made->script_text, error);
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
        made->name = join_words(line, 1, &made->arena);
        return RBK_OK;
    case SEEDS: return read_count(line, "seeds N", MOST_SEEDS, &made->seeds, error);
    case FRAMES: return read_count(line, "frames N", MOST_FRAMES, &made->frames, error);
    case SIDE:
        RBK_TRY(read_count(line, "side 1|2", RBK_SIDES, &made->side, error));
        made->side--;
        return RBK_OK;
    case SET: return read_setting(in, line, error);
    default: return RBK_OK;
    }
}

static rbk_status read_rival(parser *in, const rbk_line *line, rbk_error *error) {
    scenario *made = in->made;
    rbk_agent *agent = NULL;
    RBK_TRY(rbk_line_expect(line, 1, RBK_MAX_WORDS, "vs AGENT", error));
    if (made->script_text.size > 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "the other side has both 'vs' and an input script; keep one of them");
    made->rival = relocate(in, join_words(line, 1, &made->arena));
    RBK_TRY(rbk_agent_open(in->catalog, made->rival, made->game, &agent, error));
    rbk_agent_close(agent);
    return RBK_OK;
}

static rbk_status read_fight(void *user, const rbk_line *line, rbk_error *error) {
    parser *in = user;
    scenario *made = in->made;
    int32_t word = rbk_choices_find(keywords, line->words[0]);
    if (word == VS)
        return read_rival(in, line, error);
    if (word != FRAME && word != AFTER)
        return RBK_OK;
    expectation expected;
    RBK_TRY(expectation_parse(line, made->game->info, &made->arena, &expected, error));
    expected.text = join_words(line, 0, &made->arena);
    rbk_buffer_add(&made->expectations, &expected, sizeof expected);
    return rbk_buffer_check(&made->expectations, error);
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
    scenario *made = in->made;
    RBK_TRY(rbk_text_check_definition(file, error));
    RBK_TRY(rbk_text_lines(file, read_setup, in, error));
    if (!made->game)
        RBK_TRY(reopen_game(in, error));
    RBK_TRY(rbk_text_lines(file, read_fight, in, error));
    if (made->script_text.size > 0)
        RBK_TRY(load_script(made, file.name, error));
    if (made->expectations.size == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "%s: it has no expectation; add a line such as: frame 300: p2.health is 100", file.name);
    if (!made->rival && made->script_text.size == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: nobody plays the other side; add 'vs AGENT' or an input script",
                        file.name);
    return rbk_arena_check(&made->arena, error);
}

rbk_status scenario_load(scenario *self, rbk_file file, const rbk_catalog *catalog, const rbk_game *game,
                         rbk_error *error) {
    const char *name = rbk_path_name(file.name), *ending = strrchr(name, '.');
    self->name = rbk_arena_copy(&self->arena, name, ending ? (size_t)(ending - name) : strlen(name));
    self->seeds = DEFAULT_SEEDS;
    self->frames = DEFAULT_FRAMES;
    self->side = 1;
    parser in = {.made = self,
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

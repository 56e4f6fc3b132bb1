#include "web/play_page.h"

#include "games/duel/duel.h"
#include "web/assets.h"
#include "web/page.h"
#include "web/play_files.h"
#include "web/plugins.h"

#include <inttypes.h>
#include <string.h>

static const char *const scripts[] = {"play.css",        "zip.js",          "play_progress.js",
                                      "play_uploads.js", "play_screens.js", "play_flow.js"};

typedef struct page_maker {
    const play_page_config *config;
    rbk_game *game;
    play_files files;
    web_plugins plugins;
    rbk_buffer module; /* empty without plugins */
    rbk_arena arena;
} page_maker;

static rbk_status open_duel(page_maker *self, rbk_error *error) {
    const play_page_config *config = self->config;
    if (config->game && config->game->observe != rbk_duel.observe)
        return rbk_fail(error, RBK_ERROR_USAGE, "a page can only hold the duel, not the game '%s'; leave out --game",
                        config->game->name);

    rbk_data *data = NULL;
    RBK_TRY(rbk_data_open(config->catalog->data_folder, &data, error));
    RBK_TRY(rbk_game_open(&rbk_duel, config->settings, data, &self->game, error));
    return play_files_add_game(&self->files, config->catalog->data_folder, config->settings, error);
}

static rbk_status check_fits_page(const rbk_agent_spec *spec, rbk_error *error) {
    if (spec->source == RBK_SOURCE_COMMAND)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "'%s' can't go in a page, since a browser can't start a program; play it in the window",
                        spec->text);
    if (strcmp(spec->kind->name, "ghost") == 0 && !rbk_word_ends(spec->path, ".ghost"))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "'%s' would hand those recordings to everyone who gets the page; fit them with `runback ghost` "
                        "and name the .ghost file",
                        spec->text);
    if (rbk_option_text(spec->options, "prior"))
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "'%s' can't go in a page, which reads no prior; train the AI with `runback record --save-p1` "
                        "and give it memory=FILE",
                        spec->text);
    return RBK_OK;
}

/* So that a mistake shows now, and not in a playtester's browser. */
static rbk_status try_opponent(const page_maker *self, const rbk_agent_spec *spec, rbk_error *error) {
    rbk_session_config setup = {.game = self->game};
    rbk_session *session = NULL;
    RBK_TRY(rbk_agent_spec_open(spec, self->game, &setup.agents[1], error));
    rbk_status status = rbk_session_create(&setup, &session, error);
    rbk_session_destroy(session);
    rbk_agent_close(setup.agents[1]);
    return status;
}

static rbk_status add_opponent(page_maker *self, const char *text, rbk_error *error) {
    rbk_agent_spec spec;
    RBK_TRY(rbk_agent_spec_parse(self->config->catalog, text, &self->arena, &spec, error));
    RBK_TRY(check_fits_page(&spec, error));
    rbk_agent_spec native = spec;
    if (spec.source == RBK_SOURCE_LIBRARY)
        RBK_TRY(web_plugins_add(&self->plugins, &spec, &native, error));
    RBK_TRY(try_opponent(self, &native, error));
    return play_files_add_agent(&self->files, &spec, error);
}

static rbk_status add_opponents(page_maker *self, rbk_error *error) {
    const play_page_config *config = self->config;
    if (!config->blind[0])
        return config->two_people ? RBK_OK : add_opponent(self, config->opponent, error);
    RBK_TRY(add_opponent(self, config->blind[0], error));
    return add_opponent(self, config->blind[1], error);
}

/* JSON holds only UTF-8, and a name that was changed to fit would name something else. */
static rbk_status add_text(json_t *list, const char *text, rbk_error *error) {
    if (json_array_append_new(list, json_string(text)) != 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "'%s' can't go in a page, since it isn't UTF-8", text);
    return RBK_OK;
}

/* Leaves out a text that is NULL. */
static rbk_status set_text(json_t *object, const char *key, const char *text, rbk_error *error) {
    if (text && json_object_set_new(object, key, json_string(text)) != 0)
        return rbk_fail(error, RBK_ERROR_USAGE, "'%s' can't go in a page, since it isn't UTF-8", text);
    return RBK_OK;
}

static json_t *set_list(json_t *object, const char *key) {
    json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

static rbk_status add_options(page_maker *self, json_t *list, rbk_options options, rbk_error *error) {
    for (int32_t i = 0; i < options.count; i++) {
        rbk_option option = options.items[i];
        RBK_TRY(add_text(list, rbk_arena_print(&self->arena, "%s=%s", option.key, option.value), error));
    }
    return RBK_OK;
}

/* The keys are those that view/web/play_entry.c reads. */
static rbk_status describe_play(page_maker *self, json_t *play, rbk_error *error) {
    const play_page_config *config = self->config;
    json_t *blind = set_list(play, "blind");
    for (int32_t i = 0; i < RBK_COUNT(config->blind) && config->blind[i]; i++)
        RBK_TRY(add_text(blind, config->blind[i], error));
    RBK_TRY(set_text(play, "opponent", config->opponent, error));
    RBK_TRY(set_text(play, "player1", config->players[0], error));
    RBK_TRY(set_text(play, "player2", config->players[1], error));

    /* A folder with nothing of use in it doesn't exist in the page. */
    bool has_data = false;
    const char *data_folder = config->catalog->data_folder;
    rbk_files files = play_files_list(&self->files);
    const char *prefix = data_folder ? rbk_arena_print(&self->arena, "%s/", data_folder) : NULL;
    for (int32_t i = 0; prefix && i < files.count; i++)
        has_data |= strncmp(files.items[i].name, prefix, strlen(prefix)) == 0;
    RBK_TRY(set_text(play, "data", has_data ? data_folder : NULL, error));

    RBK_TRY(add_options(self, set_list(play, "set"), config->settings, error));
    RBK_TRY(add_options(self, set_list(play, "tag"), config->tags, error));
    if (config->has_seed)
        RBK_TRY(set_text(play, "seed", rbk_arena_print(&self->arena, "%" PRIu64, config->seed), error));
    return rbk_arena_check(&self->arena, error);
}

/* A browser stores a player's progress under the page's id. That is a hash of all else in the page, since inputs only
 * replay with the code and data that they were played with. */
static rbk_status write_page(page_maker *self, json_t *described, rbk_buffer *html, rbk_error *error) {
    web_page page = {.title = self->config->blind[0] ? "Playtest" : "Runback",
                     .config = described,
                     .module = {self->module.data, self->module.size},
                     .files = play_files_list(&self->files),
                     .scripts = {scripts, RBK_COUNT(scripts)}};
    rbk_buffer draft = {0};
    rbk_status status = web_page_write(&page, &draft, error);
    uint64_t id = rbk_bytes_hash(rbk_buffer_bytes(&draft), 0);
    rbk_buffer_free(&draft);
    RBK_TRY(status);

    RBK_TRY(set_text(described, "id", rbk_arena_print(&self->arena, "%016" PRIx64, id), error));
    return web_page_write(&page, html, error);
}

static rbk_status make(page_maker *self, json_t *described, rbk_buffer *html, rbk_error *error) {
    if (!described)
        return rbk_fail_memory(error);
    RBK_TRY(web_check_built(error));
    RBK_TRY(open_duel(self, error));
    RBK_TRY(add_opponents(self, error));
    RBK_TRY(web_plugins_link(&self->plugins, &self->module, error));
    RBK_TRY(describe_play(self, json_object_get(described, "play"), error));
    return write_page(self, described, html, error);
}

rbk_status play_page_make(const play_page_config *config, rbk_buffer *html, rbk_error *error) {
    page_maker self = {.config = config};
    json_t *described =
        json_pack("{s:b, s:{s:b, s:i, s:b, s:b}}", "served", config->served, "play", "two_people", config->two_people,
                  "blind_matches", config->blind_matches, "mute", config->mute, "thoughts", config->thoughts);
    rbk_status status = make(&self, described, html, error);

    json_decref(described);
    rbk_game_close(self.game);
    play_files_free(&self.files);
    web_plugins_free(&self.plugins);
    rbk_buffer_free(&self.module);
    rbk_arena_free(&self.arena);
    return status;
}

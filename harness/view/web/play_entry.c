/* `play` in a page. play_flow.js starts it, stores its journal and takes its recordings. */
#include "built_in_agents.h"
#include "platform/files.h"
#include "recording/writer.h"
#include "view/play/play.h"
#include "view/web/entry.h"

#include <stdlib.h>

#define JOURNAL_PATH ".play/journal"
#define LIVE_FOLDER ".play/live"
#define COMPLETE_FOLDER ".play/complete"

static struct {
    rbk_catalog catalog;
    play_config config;
    play_result result;
    play game;
    journal journal;
    bool is_open;
} page;

static rbk_status read_order(rbk_options given, blind_order *order, rbk_error *error) {
    int32_t first = RBK_NOBODY;
    RBK_TRY(rbk_option_number(given, "first", 0, 1, &first, error));
    *order = first == RBK_NOBODY ? ORDER_OPEN : first == 0 ? ORDER_AS_GIVEN : ORDER_SWAPPED;
    return RBK_OK;
}

static rbk_status read_config(rbk_options given, rbk_arena *arena, play_config *config, rbk_error *error) {
    const char *seed = rbk_option_text(given, "seed");
    *config = (play_config){.catalog = &page.catalog,
                            .opponent = rbk_option_text(given, "opponent"),
                            .two_people = web_config_flag(given, "two_people"),
                            .folder = LIVE_FOLDER,
                            .players = {rbk_option_text(given, "player1"), rbk_option_text(given, "player2")},
                            .seed = seed ? strtoull(seed, NULL, 10) : 1,
                            .mute = web_config_flag(given, "mute"),
                            .thoughts = web_config_flag(given, "thoughts")};
    rbk_names blind = web_config_values(given, "blind", arena);
    for (int32_t i = 0; i < blind.count && i < RBK_COUNT(config->blind); i++)
        config->blind[i] = blind.items[i];

    RBK_TRY(rbk_option_number(given, "blind_matches", 1, INT32_MAX, &config->blind_matches, error));
    RBK_TRY(read_order(given, &config->order, error));
    RBK_TRY(web_config_options(given, "set", arena, &config->settings, error));
    return web_config_options(given, "tag", arena, &config->tags, error);
}

static rbk_status open_play(rbk_options given, rbk_arena *arena, rbk_error *error) {
    page.catalog = built_in_catalog;
    page.catalog.data_folder = rbk_option_text(given, "data");
    RBK_TRY(read_config(given, arena, &page.config, error));
    if (rbk_path_exists(JOURNAL_PATH))
        RBK_TRY(rbk_file_read(JOURNAL_PATH, &page.journal.text, error));

    page.is_open = true;
    RBK_TRY(play_open(&page.game, &page.config, &page.result, error));
    return play_resume(&page.game, &page.journal, error);
}

static rbk_status update_play(int64_t now, rbk_error *error) {
    RBK_TRY(play_update(&page.game, now, error));
    return rbk_buffer_check(&page.journal.text, error);
}

/* The page thanks the player itself, since the recordings are not safe until they are saved or sent. */
static bool has_ended(void) {
    return page.game.screen == SCREEN_CLOSED || page.game.screen == SCREEN_THANKS;
}

static canvas *draw_play(void) {
    play_draw(&page.game);
    return page.game.surface;
}

static rbk_status close_play(rbk_error *error) {
    bool was_open = page.is_open;
    page.is_open = false;
    return was_open ? play_close(&page.game, error) : RBK_OK;
}

WASM_EXPORT(web_play_open) rbk_status web_play_open(const char *config) {
    static const web_program program = {open_play, update_play, has_ended, draw_play, close_play};
    return web_open(&program, config);
}

WASM_EXPORT(web_play_journal) const char *web_play_journal(void) {
    journal_flush(&page.journal);
    return rbk_buffer_text(&page.journal.text);
}

/* A number that changes as each match ends. */
WASM_EXPORT(web_play_matches) int32_t web_play_matches(void) {
    int32_t matches = 0;
    for (int32_t part = 0; part < PART_COUNT; part++)
        matches += page.game.fights[part].session ? rbk_session_matches(page.game.fights[part].session) : 0;
    return matches;
}

static rbk_status copy_recording(const char *path, rbk_bytes end_marker, rbk_arena *arena, rbk_error *error) {
    rbk_buffer bytes = {0};
    rbk_status status = rbk_file_read(path, &bytes, error);
    rbk_buffer_add(&bytes, end_marker.data, end_marker.size);
    if (status == RBK_OK)
        status =
            rbk_file_write(rbk_arena_print(arena, COMPLETE_FOLDER "/%s", rbk_path_name(path)), &bytes, true, error);
    rbk_buffer_free(&bytes);
    return status;
}

static rbk_status copy_recordings(rbk_arena *arena, rbk_error *error) {
    RBK_TRY(rbk_folder_make(COMPLETE_FOLDER, error));
    const played_fight *finished = RBK_ITEMS(page.result.fights, played_fight);
    for (int32_t i = 0; i < RBK_LENGTH(page.result.fights, played_fight); i++)
        RBK_TRY(copy_recording(finished[i].path, (rbk_bytes){0}, arena, error));

    for (int32_t part = 0; part < PART_COUNT; part++) {
        const fight *unfinished = &page.game.fights[part];
        if (!unfinished->writer)
            continue;
        rbk_option answers[QUESTION_COUNT];
        rbk_bytes end_marker = {0};
        RBK_TRY(
            rbk_writer_end_marker(unfinished->writer, blind_answers(&page.game, part, answers), &end_marker, error));
        RBK_TRY(copy_recording(unfinished->path, end_marker, arena, error));
    }
    return RBK_OK;
}

/* Puts each session so far in COMPLETE_FOLDER. Returns why it couldn't, or NULL. */
WASM_EXPORT(web_play_copy_recordings) const char *web_play_copy_recordings(void) {
    static rbk_error error;
    rbk_arena arena = {0};
    rbk_status status = copy_recordings(&arena, &error);
    rbk_arena_free(&arena);
    return status == RBK_OK ? NULL : error.message;
}

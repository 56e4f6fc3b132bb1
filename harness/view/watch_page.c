/* `watch --html`: writes the viewer and its recordings as one page. It needs no SDL. */
#include "platform/files.h"
#include "reports/fight_file.h"
#include "view/view.h"
#include "view/watch/playback.h"
#include "web/assets.h"
#include "web/page.h"
#include "web/viewer_scripts.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { MOST_BYTES = 64 << 20 }; /* of each recording */

static const char *const names_in_page[MOST_WATCHED] = {"1.rbk", "2.rbk"};

/* The page would find these faults too, but only in front of whoever it was sent to. */
static rbk_status check_recordings(playback *replays, const watch_config *config, rbk_error *error) {
    for (int32_t i = 0; i < config->paths.count; i++) {
        RBK_TRY(playback_open(&replays[i], config->paths.items[i], NULL, error));
        RBK_TRY(playback_check_seat(&replays[i], config->seat, error));
        RBK_TRY(playback_read(&replays[i], NULL, NULL, error));
    }
    return playback_check_frames(&replays[0], &replays[config->paths.count - 1], config->frames, error);
}

static void note_findings(const playback *replay, int32_t index, watch_result *result) {
    if (!replay->ending.complete && *replay->ending.fault)
        memcpy(result->faults[result->fault_count++], replay->ending.fault, sizeof replay->ending.fault);
    if (playback_needs_game(replay))
        snprintf(result->missing_pictures[index], sizeof result->missing_pictures[index], NO_PICTURE_IN_PAGE,
                 replay->recording.header->game);
}

/* A page is for sending, so it names the recordings' folders only where nothing else tells them apart. */
static const char *label_of(rbk_names paths, int32_t index) {
    bool share_name = paths.count > 1 && strcmp(rbk_path_name(paths.items[0]), rbk_path_name(paths.items[1])) == 0;
    return share_name ? paths.items[index] : rbk_path_name(paths.items[index]);
}

/* As view/web/watch_entry.c reads it. */
static json_t *config_json(const watch_config *config) {
    json_t *object =
        json_pack("{s:i,s:i,s:i,s:i,s:b,s:b}", "frame1", config->frames[0], "frame2", config->frames[1], "seat",
                  config->seat, "view", config->view, "fields", config->fields, "mute", config->mute);
    for (int32_t i = 0; i < config->paths.count; i++) {
        put_item(object, "path", results_text(names_in_page[i]));
        put_item(object, "label", results_text(label_of(config->paths, i)));
    }
    return object;
}

static rbk_status write_page(const watch_config *config, rbk_buffer *contents, const char *path, rbk_error *error) {
    static const char *const scripts[] = {WEB_VIEWER_SCRIPTS, "watch_page.css", "watch_page.js"};
    rbk_file files[MOST_WATCHED];
    rbk_buffer title = {0}, html = {0};
    for (int32_t i = 0; i < config->paths.count; i++) {
        RBK_TRY(fight_file_load(config->paths.items[i], MOST_BYTES, &contents[i], error));
        files[i] = (rbk_file){names_in_page[i], rbk_buffer_bytes(&contents[i])};
    }
    for (int32_t i = 0; i < config->paths.count; i++)
        rbk_buffer_print(&title, "%s%s", i > 0 ? " and " : "Runback: ", label_of(config->paths, i));

    json_t *settings = config_json(config);
    web_page page = {.title = rbk_buffer_text(&title),
                     .config = settings,
                     .files = {files, config->paths.count},
                     .scripts = {scripts, RBK_COUNT(scripts)}};
    rbk_status status = web_page_write(&page, &html, error);
    if (status == RBK_OK)
        status = rbk_file_write(path, &html, true, error);
    json_decref(settings);
    rbk_buffer_free(&title);
    rbk_buffer_free(&html);
    return status;
}

rbk_status watch_write_page(const watch_config *config, const char *path, watch_result *result, rbk_error *error) {
    assert(config->paths.count >= 1 && config->paths.count <= MOST_WATCHED);
    RBK_TRY(web_check_built(error));
    playback replays[MOST_WATCHED] = {0};
    rbk_buffer contents[MOST_WATCHED] = {0};
    rbk_status status = check_recordings(replays, config, error);
    if (status == RBK_OK)
        status = write_page(config, contents, path, error);
    for (int32_t i = 0; i < config->paths.count; i++) {
        if (status == RBK_OK)
            note_findings(&replays[i], i, result);
        playback_close(&replays[i]);
        rbk_buffer_free(&contents[i]);
    }
    return status;
}

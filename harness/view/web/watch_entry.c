/* `watch` in a page, and what the page's buttons need to know of it. */
#include "view/watch/viewer.h"
#include "view/web/entry.h"

#include <runback/fixed.h>

static viewer shown;
static int32_t moment;   /* the frame that it was opened on, or else the marked one; or RBK_NOBODY */
static rbk_buffer reply; /* the text that was last asked for */

static rbk_status read_config(rbk_options options, rbk_arena *arena, watch_config *config, rbk_error *error) {
    *config = (watch_config){.paths = web_config_values(options, "path", arena),
                             .frames = {RBK_NOBODY, RBK_NOBODY},
                             .seat = RBK_NOBODY,
                             .fields = web_config_flag(options, "fields"),
                             .mute = web_config_flag(options, "mute")};
    if (config->paths.count < 1 || config->paths.count > MOST_WATCHED)
        return rbk_fail(error, RBK_ERROR_USAGE, "the page must name one recording or two");
    RBK_TRY(rbk_option_number(options, "frame1", RBK_NOBODY, INT32_MAX, &config->frames[0], error));
    RBK_TRY(rbk_option_number(options, "frame2", RBK_NOBODY, INT32_MAX, &config->frames[1], error));
    RBK_TRY(rbk_option_number(options, "seat", RBK_NOBODY, RBK_MAX_SEATS - 1, &config->seat, error));
    return rbk_option_number(options, "view", 0, VIEW_COUNT - 1, &config->view, error);
}

static rbk_status open_viewer(rbk_options options, rbk_arena *arena, rbk_error *error) {
    watch_config config;
    RBK_TRY(read_config(options, arena, &config, error));
    RBK_TRY(viewer_open(&shown, &config, error));
    moment = config.frames[0] != RBK_NOBODY ? config.frames[0] : shown.mark.frame;

    rbk_names labels = web_config_values(options, "label", arena);
    for (int32_t i = 0; i < shown.pane_count; i++) {
        pane *each = &shown.panes[i];
        if (i < labels.count)
            each->playback.recording.path = labels.items[i];
        if (playback_needs_game(&each->playback))
            rbk_error_print(&each->picture.absence, NO_PICTURE_IN_PAGE, each->playback.recording.header->game);
    }
    shown.audio = config.mute ? NULL : audio_open();
    return canvas_open("Runback", &shown.surface, error);
}

static rbk_status update(int64_t now, rbk_error *error) {
    (void)error;
    viewer_update(&shown, now);
    return RBK_OK;
}

static bool has_ended(void) {
    return shown.closed;
}

static canvas *draw(void) {
    viewer_draw(&shown, true);
    return shown.surface;
}

static rbk_status close_viewer(rbk_error *error) {
    (void)error;
    viewer_close(&shown);
    return RBK_OK;
}

WASM_EXPORT(web_watch_open) rbk_status web_watch_open(const char *config) {
    static const web_program program = {open_viewer, update, has_ended, draw, close_viewer};
    return web_open(&program, config);
}

static bool is_playing(void) {
    return !shown.paused && shown.frame < shown.last;
}

/* At the end, it starts again. */
WASM_EXPORT(watch_play_or_pause) void watch_play_or_pause(void) {
    shown.paused = is_playing();
    if (shown.frame == shown.last)
        viewer_seek(&shown, shown.first);
}

WASM_EXPORT(watch_seek) void watch_seek(int32_t frame) {
    viewer_seek(&shown, frame);
    shown.paused = true;
}

WASM_EXPORT(watch_replay_moment) void watch_replay_moment(void) {
    viewer_play_up_to(&shown, moment);
}

static const char *what_is_shown(const pane *first) {
    if (!pane_shows_scene(first))
        return pane_shows_fields(first) ? "fields" : "picture";
    return first->duel.brawl && first->duel.seat == RBK_NOBODY ? "field" : "duel";
}

static const char *json_truth(bool value) {
    return value ? "true" : "false";
}

/* JSON: the ViewerState of view/web/viewer.js. */
WASM_EXPORT(watch_state) const char *watch_state(void) {
    const pane *first = &shown.panes[0];
    rbk_buffer_cut(&reply, 0);
    rbk_buffer_print(&reply, "{\"frame\":%d,\"first\":%d,\"last\":%d,\"moment\":%d,\"speed\":%d,", shown.frame,
                     shown.first, shown.last, moment, shown.speed);
    rbk_buffer_print(&reply, "\"playing\":%s,\"paired\":%s,\"brawl\":%s,\"shows\":\"%s\"}", json_truth(is_playing()),
                     json_truth(shown.pane_count > 1), json_truth(first->duel.brawl), what_is_shown(first));
    return rbk_buffer_text(&reply);
}

static void add_thoughts(const char *prefix, const pane *thinker, int32_t side) {
    const rbk_thoughts *thoughts = viewer_has_frame(&shown, thinker) ? pane_thoughts(thinker, side) : NULL;
    if (!thoughts || thoughts->count == 0)
        return;
    rbk_buffer_print(&reply, "%s%sSide %d, %s, thinks:\n", reply.size > 0 ? "\n" : "", prefix, side + 1,
                     playback_side_name(&thinker->playback, side));
    for (const rbk_thought *line = thoughts->lines; line < thoughts->lines + thoughts->count; line++) {
        rbk_buffer_print(&reply, "%s%s%s%s", line->topic, *line->topic ? ": " : "    ",
                         line->marked ? "\xe2\x96\xb6 " : "", line->text);
        if (line->percent != RBK_NO_PERCENT)
            rbk_buffer_print(&reply, " (%d%%)", line->percent);
        rbk_buffer_print(&reply, "\n");
    }
}

/* Those that the picture shows, as lines of text. */
WASM_EXPORT(watch_thoughts) const char *watch_thoughts(void) {
    rbk_buffer_cut(&reply, 0);
    if (shown.pane_count > 1) {
        add_thoughts("A. ", &shown.panes[0], shown.panes[0].thought_side);
        add_thoughts("B. ", &shown.panes[1], shown.panes[1].thought_side);
    } else if (!shown.hides_thoughts) {
        for (int32_t side = 0; side < RBK_SIDES; side++)
            add_thoughts("", &shown.panes[0], side);
    }
    return rbk_buffer_text(&reply);
}

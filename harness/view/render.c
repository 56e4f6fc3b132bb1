#include "view/render.h"

#include "view/scene/drawing.h"
#include "view/scene/scene.h"

rbk_status render_open(canvas **surface, rbk_error *error) {
    rbk_status status = canvas_open(NULL, surface, error);
    if (status != RBK_OK) {
        canvas_close(*surface);
        *surface = NULL;
    }
    return status;
}

/* A plugin may have the same name, and other rules. */
static bool is_built_in(const rbk_game *game, const char *name) {
    const rbk_game_api *api = NULL;
    return rbk_game_find(name, 0, &api, &(rbk_error){0}) == RBK_OK && api->observe == game->api->observe;
}

static void draw_duel(canvas *surface, const rbk_game *game, const rbk_env_session *session,
                      const char *const names[RBK_SIDES]) {
    const rbk_duel_state *state = (const rbk_duel_state *)session->state;
    scene shown = {.rules = game->rules, .state = state, .frame = session->frame, .camera = camera_for(state)};
    scene_draw(surface, &shown);
    draw_health(surface, &shown, names);
    draw_rounds(surface, state);
    draw_round_end(surface, state);
}

static void draw_brawl(canvas *surface, const rbk_game *game, const rbk_env_session *session,
                       const char *const names[RBK_SIDES]) {
    const rbk_brawl_rules *rules = game->rules;
    overhead shown = {rules, (const rbk_brawl_state *)session->state, map_window_for(&rules->battle), RBK_NOBODY};
    overhead_draw(surface, &shown);
    overhead_draw_armies(surface, &shown, names);
}

static rbk_status draw_own_picture(canvas *surface, const rbk_game *game, const rbk_env_session *session,
                                   rbk_error *error) {
    if (!game->api->draw)
        return rbk_fail(error, RBK_ERROR_USAGE, "the game '%s' has no `draw`, so it has no picture", game->api->name);

    rbk_buffer shapes = {0};
    rbk_drawing drawing;
    rbk_status status = drawing_make(game, session->instance, session->state, &shapes, &drawing, error);
    if (status == RBK_OK) {
        canvas_box(surface, WHOLE_CANVAS.area, paint(INK, 1));
        drawing_show(surface, &drawing, WHOLE_CANVAS.area);
    }
    rbk_buffer_free(&shapes);
    return status;
}

rbk_status render_session(canvas *surface, const rbk_game *game, const rbk_env_session *session,
                          const char *const names[RBK_SIDES], uint8_t *pixels, rbk_error *error) {
    canvas_begin(surface);
    if (is_built_in(game, "duel"))
        draw_duel(surface, game, session, names);
    else if (is_built_in(game, "brawl"))
        draw_brawl(surface, game, session, names);
    else
        RBK_TRY(draw_own_picture(surface, game, session, error));
    return canvas_read_pixels(surface, pixels, error);
}

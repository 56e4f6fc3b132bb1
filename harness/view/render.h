/* Pictures of an environment's session, for the Python package. They need no display. */
#pragma once

#include "view/scene/canvas.h"

#include <runback/env.h>

/* One canvas serves every environment, on one thread at a time. */
RBK_API rbk_status render_open(canvas **surface, rbk_error *error);

/* Draws the present frame as the window does, into CANVAS_HEIGHT rows of CANVAS_WIDTH pixels: red, green and blue. */
RBK_API rbk_status render_session(canvas *surface, const rbk_game *game, const rbk_env_session *session,
                                  const char *const names[RBK_SIDES], uint8_t *pixels, rbk_error *error);

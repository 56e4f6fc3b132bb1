/* Shows what a game draws of itself. */
#pragma once

#include "view/scene/canvas.h"

#include <runback/instance.h>

/* Has the game draw its instance's frame; or, in an array game, the state. The shapes go in `room`. */
rbk_status drawing_make(const rbk_game *game, rbk_instance *instance, const int32_t *state, rbk_buffer *room,
                        rbk_drawing *drawing, rbk_error *error);
/* As large as it fits, in the middle of the area. */
void drawing_show(canvas *surface, const rbk_drawing *drawing, rect area);

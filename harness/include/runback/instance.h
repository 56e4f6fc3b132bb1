/* A running copy of a game, with no agents. It serves any game that can be played: an array game is the simplest. */
#ifndef RUNBACK_INSTANCE_H
#define RUNBACK_INSTANCE_H

#include <runback/game.h>

RBK_BEGIN

typedef struct rbk_instance rbk_instance;

/* Borrows one of the game's instances, or makes one if none is free, and resets it. It keeps the game open. */
RBK_API rbk_status rbk_instance_open(const rbk_game *game, const rbk_instance_start *start, rbk_instance **instance,
                                     rbk_error *error);
/* Gives it back. Safe on NULL. */
RBK_API void rbk_instance_close(rbk_instance *instance);

/* Goes back to frame 0. */
RBK_API rbk_status rbk_instance_reset(rbk_instance *instance, rbk_error *error);
/* Plays one frame, with an input for each seat. `events` is added to, and may be NULL. */
RBK_API rbk_status rbk_instance_step(rbk_instance *instance, const rbk_input *inputs, rbk_events *events,
                                     rbk_error *error);

RBK_API int32_t rbk_instance_frame(const rbk_instance *instance);
/* The fields of that frame. The pointer stays the same until the instance is closed. */
RBK_API const int32_t *rbk_instance_state(const rbk_instance *instance);
/* What each seat held on the latest step, with what the game's own AI pressed in place of what its seats were given. */
RBK_API const rbk_input *rbk_instance_inputs(const rbk_instance *instance);

/* These two fail unless rbk_game_can_save. The first adds to `saved`. `frame` is where the bytes were saved. */
RBK_API rbk_status rbk_instance_save(rbk_instance *instance, rbk_buffer *saved, rbk_error *error);
RBK_API rbk_status rbk_instance_load(rbk_instance *instance, int32_t frame, rbk_bytes saved, rbk_error *error);

/* Fails if the game is seen not to be deterministic. An instance logs its first session and one in every so many, and
 * this plays again a log that is waiting. It leaves the instance at any frame, so call it last. */
RBK_API rbk_status rbk_instance_check(rbk_instance *instance, rbk_error *error);

/* Fails if the game has no `draw`. */
RBK_API rbk_status rbk_instance_draw(rbk_instance *instance, rbk_drawing *drawing, rbk_error *error);

RBK_END
#endif

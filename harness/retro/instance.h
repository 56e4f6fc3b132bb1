/* One console playing an emulated game. */
#pragma once

#include <runback/game.h>

extern const rbk_instance_api rbk_retro_instances;

rbk_status rbk_retro_draw(const void *rules, void *instance, const int32_t *state, rbk_drawing *drawing,
                          rbk_error *error);

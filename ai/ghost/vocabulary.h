/* Gathers the names that a model speaks in from its recordings. */
#pragma once

#include "ghost/method.h"

/* Sets the model's game, buttons, categories, actions and fields, and each player's delay. */
rbk_status ghost_gather_vocabulary(ghost_model *model, const ghost_training *training, rbk_error *error);

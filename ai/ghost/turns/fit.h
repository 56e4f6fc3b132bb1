/* The stages of a fit, in their order. */
#pragma once

#include "ghost/turns/history.h"

#include <stdlib.h>
#define K(name, usual) (getenv(name) ? atoi(getenv(name)) : (usual))

/* biases_fit.c */
rbk_status turn_fit_biases(const turn_history *history, ghost_model *model, rbk_arena *scratch, rbk_error *error);
/* weights_fit.c */
rbk_status turn_fit_weights(const turn_history *history, turn_model *fitted, rbk_arena *scratch, rbk_error *error);
/* gains_fit.c */
rbk_status turn_fit_gains(const turn_history *history, turn_model *fitted, rbk_arena *scratch, rbk_error *error);

/* The stages of a fit, in their order. */
#pragma once

#include "ghost/turns/history.h"

/* biases_fit.c */
rbk_status turn_fit_biases(const turn_history *history, ghost_model *model, rbk_error *error);
/* weights_fit.c */
void turn_fit_weights(const turn_history *history, turn_model *fitted);
/* gains_fit.c */
void turn_fit_gains(const turn_history *history, turn_model *fitted);

#include "ghost/turns/fit.h"

static rbk_status fit_history(ghost_model *model, const turn_history *history, rbk_arena *scratch, rbk_error *error) {
    turn_model *fitted = turn_model_new(model);
    if (!fitted)
        return rbk_fail_memory(error);
    RBK_TRY(turn_fit_biases(history, model, scratch, error));
    RBK_TRY(turn_fit_weights(history, fitted, scratch, error));
    return turn_fit_gains(history, fitted, scratch, error);
}

rbk_status turn_fit(ghost_model *model, const ghost_training *training, rbk_error *error) {
    turn_history history;
    rbk_status status = turn_history_read(&history, model, training, error);
    if (status == RBK_OK)
        status = fit_history(model, &history, &history.arena, error);
    turn_history_free(&history);
    return status;
}

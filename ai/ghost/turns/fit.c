#include "ghost/turns/fit.h"

static rbk_status fit_history(ghost_model *model, const turn_history *history, rbk_error *error) {
    turn_model *fitted = turn_model_new(model);
    if (!fitted)
        return rbk_fail_memory(error);
    RBK_TRY(turn_fit_biases(history, model, error));
    turn_fit_weights(history, fitted);
    turn_fit_gains(history, fitted);
    return RBK_OK;
}

rbk_status turn_fit(ghost_model *model, const ghost_training *training, rbk_error *error) {
    turn_history history;
    rbk_status status = turn_history_read(&history, model, training, error);
    if (status == RBK_OK)
        status = fit_history(model, &history, error);
    turn_history_free(&history);
    return status;
}

#include "run/ghosts/check.h"

#include <math.h>

/* How far the luck of so few matches may have moved a row's real balance, at 95%. */
static double luck_of(const ghost_check_row *row, const ghost_errors *errors) {
    return 1.96 * row->real_damage * sqrt(errors->real_variance / (double)row->matches);
}

static json_t *figures_json(double balance, double win_rate) {
    json_t *object = json_object();
    put(object, "balance", results_real(balance));
    put(object, "win_rate", results_real(win_rate));
    return object;
}

static json_t *row_json(const ghost_check_row *row, const ghost_errors *errors) {
    json_t *object = json_object();
    put_text(object, "name", row->name);
    put_number(object, "matches", row->matches);
    put(object, "forecast", figures_json(row->forecast_balance, row->forecast_win_rate));
    put(object, "real", figures_json(row->real_balance, row->real_win_rate));
    put(object, "luck", results_real(luck_of(row, errors)));
    return object;
}

json_t *ghost_check_json(const ghost_check *check) {
    static const char *const kinds[GHOST_CHECK_KINDS] = {"nothing", "matches", "ais"};
    ghost_errors errors = ghost_errors_of(&check->evidence);
    json_t *object = json_object();
    put_text(object, "left_out", kinds[check->evidence.kind]);
    put_text(object, "summary", check->summary);
    put_text(object, "advice", check->advice);
    put(object, "ais", results_names(check->ais));
    put(object, "unrun_ais", results_names(check->unrun_ais));
    put(object, "correction", results_real(errors.bias));
    put(object, "points", json_array());
    for (int32_t i = 0; i < ghost_check_row_count(check); i++) {
        ghost_check_row row = ghost_check_row_at(check, i);
        if (row.points > 0)
            put_item(object, "points", row_json(&row, &errors));
    }
    return object;
}

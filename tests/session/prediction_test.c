#include "session/session_private.h"
#include "support.h"

#include <runback/fixed.h>

static rbk_prediction score(const uint32_t weights[4], int32_t action) {
    static const int32_t categories[] = {0, 0, 1, 1};
    const rbk_game_info info = {.actions.count = 4, .action_categories = categories};
    return rbk_prediction_score(&info, weights, &(rbk_event){.action = action});
}

Test(prediction, tied_guesses_share_the_credit) {
    const uint32_t weights[] = {1, 3, 3, 1};
    rbk_prediction right = score(weights, 2), wrong = score(weights, 3);
    cr_assert(right.guess == 1 && right.ties == 2 && right.ties_in_category == 1 && right.chance == RBK_ONE * 3 / 8);
    cr_assert(wrong.ties == 0 && wrong.ties_in_category == 0 && wrong.chance == RBK_ONE / 8);
}

Test(prediction, no_weights_mean_even_chances) {
    rbk_prediction blank = score((const uint32_t[4]){0}, 3);
    cr_assert(blank.ties == 4 && blank.ties_in_category == 2 && blank.chance == RBK_ONE / 4);
}

Test(prediction, extreme_weights_keep_chances_in_range) {
    const uint32_t weights[] = {UINT32_MAX, UINT32_MAX, 0, 0};
    cr_assert_eq(score(weights, 0).chance, RBK_ONE / 2);
    cr_assert_eq(score(weights, 2).chance, 1);
}

/* What a player's hands do unasked in a game with controls: let go of a button to press it again, turn round, reach
 * another floor, and stay on the stage. They learn nothing, and `adaptive` and `random` have the same. */
#include "adaptive/translation.h"

#include <runback/fixed.h>

enum {
    LONGEST_TURN = 4,  /* frames */
    LONGEST_PRESS = 6, /* frames that a game may take to answer a button */
    RECOVERY_PAUSE = 4 /* frames between tries */
};

static rbk_input directions(const rbk_controls *controls) {
    return controls->left | controls->right;
}

static bool has_edges(const rbk_controls *controls) {
    return controls->stage_left != controls->stage_right;
}

static bool is_left_of_centre(const rbk_controls *controls, const reflexes *body) {
    return 2 * (int64_t)body->x < (int64_t)controls->stage_left + controls->stage_right;
}

static rbk_input inward(const rbk_controls *controls, const reflexes *body) {
    return is_left_of_centre(controls, body) ? controls->right : controls->left;
}

/* How far inside the nearer edge it is. */
static int64_t room(const rbk_controls *controls, const reflexes *body) {
    if (is_left_of_centre(controls, body))
        return (int64_t)body->x - controls->stage_left;
    return (int64_t)controls->stage_right - body->x;
}

static bool is_near_edge(const translation *self, const reflexes *body) {
    const rbk_controls *controls = self->controls;
    int64_t width = (int64_t)controls->stage_right - controls->stage_left;
    return has_edges(controls) && room(controls, body) < self->longest_reach / 2 && room(controls, body) < width / 6;
}

/* Each time it starts to fall it tries to rise: first by a jump, which many games allow once in the air. */
static rbk_input recover(const translation *self, reflexes *body) {
    const rbk_controls *controls = self->controls;
    rbk_input toward = inward(controls, body);
    body->pressing = body->drift = 0;
    if (body->busy || body->rise > 0 || ++body->pressing_time < RECOVERY_PAUSE)
        return toward;

    body->pressing_time = 0;
    if ((body->recovery_tries++ == 0 && controls->jump) || !controls->recover)
        return toward | controls->jump;
    return toward == controls->right ? controls->recover : rbk_controls_mirror(controls, controls->recover);
}

static rbk_input stay_on_stage(const translation *self, const reflexes *body, rbk_input input) {
    const rbk_controls *controls = self->controls;
    if (!is_near_edge(self, body))
        return input;
    rbk_input toward = inward(controls, body), outward = directions(controls) & ~toward;
    return (input & ~outward) | (body->airborne ? toward : 0);
}

/* On another floor, forward is up; or else onward, until this floor ends. */
static rbk_input change_floor(const translation *self, const reflexes *body, rbk_input wish) {
    if (body->climb == 0 || body->airborne || wish != RBK_DUEL_FORWARD)
        return wish;
    if (body->climb > 0)
        return RBK_DUEL_FORWARD | RBK_DUEL_JUMP;
    rbk_input back = translation_input(self, 0, body->opponent_on_right, RBK_DUEL_BACK);
    return body->last_input == back && !is_near_edge(self, body) ? RBK_DUEL_BACK : wish;
}

static bool is_a_press(const translation *self, rbk_input wish) {
    return wished_move(wish) != RBK_NOBODY || (wish & RBK_DUEL_JUMP && self->controls->jump);
}

static bool is_answered(const reflexes *body) {
    bool is_jump = wished_move(body->pressing) == RBK_NOBODY;
    return body->busy || (is_jump && body->airborne) || body->pressed_frames >= LONGEST_PRESS;
}

/* A move or a jump takes up to three steps: turning round, letting go of its buttons, and holding them. */
static rbk_input press(const translation *self, reflexes *body, int32_t seat) {
    const rbk_controls *controls = self->controls;
    rbk_input input = translation_input(self, seat, body->opponent_on_right, body->pressing);
    bool is_move = wished_move(body->pressing) != RBK_NOBODY;
    bool must_turn = is_move && body->faces_away && !body->airborne;
    if (body->pressed_frames == 0 && must_turn && body->pressing_time++ < LONGEST_TURN)
        return translation_input(self, seat, body->opponent_on_right, RBK_DUEL_FORWARD);
    if (body->pressed_frames == 0 && body->last_input & input & ~(directions(controls) | controls->crouch))
        return 0;
    body->pressed_frames++;
    return is_move ? input : stay_on_stage(self, body, input);
}

rbk_input reflexes_input(const translation *self, reflexes *body, int32_t seat, rbk_input wish) {
    const rbk_controls *controls = self->controls;
    bool can_be_airborne = body->airborne || self->places.airborne == RBK_NOBODY;
    if (has_edges(controls) && room(controls, body) < 0 && can_be_airborne)
        return recover(self, body);
    if (!body->airborne)
        body->recovery_tries = 0;

    wish = change_floor(self, body, wish);
    if (body->pressing && is_answered(body))
        body->pressing = 0;
    if (!body->pressing && !body->busy && is_a_press(self, wish)) {
        body->pressing = wish;
        body->pressing_time = body->pressed_frames = 0;
        if (wish & RBK_DUEL_JUMP)
            body->drift = translation_input(self, seat, body->opponent_on_right, wish) & directions(controls);
    }
    if (body->pressing)
        return press(self, body, seat);

    if (!body->airborne && !body->busy)
        body->drift = 0;
    rbk_input input = wish ? translation_input(self, seat, body->opponent_on_right, wish) : body->drift;
    return wish & RBK_DUEL_BLOCK && controls->guard ? input : stay_on_stage(self, body, input);
}

#include "ghost/mirror.h"

#include "ghost/translation.h"

enum { OWN, THEIRS };

/* A ghost also goes by how its weightiest numbers change, and those of the first two say how the fighters move. */
static const rbk_field fields[MIRROR_FIELDS] = {
    [MIRROR_ROOM_BEHIND] = {"room_behind", RBK_FIELD_NUMBER, INT32_MAX},
    [MIRROR_OPPONENT_ABOVE] = {"opponent_above", RBK_FIELD_NUMBER, INT32_MAX},
    [MIRROR_FACES_OPPONENT] = {"faces_opponent", RBK_FIELD_LABEL, 1000},
    [MIRROR_OPPONENT_FACES] = {"opponent.faces_opponent", RBK_FIELD_LABEL, 300},
    [MIRROR_OPPONENT_ROOM_BEHIND] = {"opponent.room_behind", RBK_FIELD_NUMBER, 1},
};

mirror mirror_of(const rbk_game_info *info) {
    rbk_fields observed = info->observation;
    mirror made = {.opponent_on_right = ghost_find_field(observed, "opponent_on_right"),
                   .x = {ghost_find_field(observed, "x"), ghost_find_field(observed, "opponent.x")},
                   .y = {ghost_find_field(observed, "y"), ghost_find_field(observed, "opponent.y")},
                   .facing = {ghost_find_field(observed, "facing"), ghost_find_field(observed, "opponent.facing")}};
    made.controls = made.opponent_on_right == RBK_NOBODY ? NULL : info->controls;
    return made;
}

static bool has_both(const int32_t places[2]) {
    return places[OWN] != RBK_NOBODY && places[THEIRS] != RBK_NOBODY;
}

static bool has_edges(const mirror *self) {
    return has_both(self->x) && self->controls->stage_left < self->controls->stage_right;
}

static bool can_work_out(const mirror *self, mirror_field field) {
    switch (field) {
    case MIRROR_ROOM_BEHIND:
    case MIRROR_OPPONENT_ROOM_BEHIND: return has_edges(self);
    case MIRROR_OPPONENT_ABOVE: return has_both(self->y);
    default: return has_both(self->facing);
    }
}

const rbk_field *mirror_field_in(const mirror *self, mirror_field field) {
    return self->controls && can_work_out(self, field) ? &fields[field] : NULL;
}

bool mirror_replaces(const mirror *self, int32_t place) {
    return self->controls && (place == self->opponent_on_right || place == self->x[OWN] || place == self->x[THEIRS] ||
                              place == self->facing[OWN] || place == self->facing[THEIRS]);
}

bool mirror_applies(const mirror *self, const int32_t *observation) {
    if (!self->controls)
        return false;
    if (has_edges(self) && observation[self->x[OWN]] < self->controls->stage_left)
        return false;
    if (has_edges(self) && observation[self->x[OWN]] > self->controls->stage_right)
        return true;
    return !observation[self->opponent_on_right];
}

static int32_t difference(int32_t from, int32_t taken) {
    int64_t exact = (int64_t)from - taken;
    if (exact > INT32_MAX)
        return INT32_MAX;
    return exact < INT32_MIN ? INT32_MIN : (int32_t)exact;
}

static int32_t room_behind(const rbk_controls *controls, int32_t x, bool looks_left) {
    return looks_left ? difference(controls->stage_right, x) : difference(x, controls->stage_left);
}

int32_t mirror_value(const mirror *self, mirror_field field, const int32_t *observation) {
    bool looks_left = mirror_applies(self, observation);
    switch (field) {
    case MIRROR_ROOM_BEHIND: return room_behind(self->controls, observation[self->x[OWN]], looks_left);
    case MIRROR_OPPONENT_ROOM_BEHIND: return room_behind(self->controls, observation[self->x[THEIRS]], !looks_left);
    case MIRROR_FACES_OPPONENT: return (observation[self->facing[OWN]] > 0) != looks_left;
    case MIRROR_OPPONENT_FACES: return (observation[self->facing[THEIRS]] > 0) == looks_left;
    default: return difference(observation[self->y[THEIRS]], observation[self->y[OWN]]);
    }
}

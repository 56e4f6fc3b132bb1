/* Somebody whose air attack is over can do nothing until they have landed and recovered. `yomi` follows their arc,
 * walks to where it ends, and times an attack for then. */
#include "yomi/yomi.h"

enum { LONGEST_FALL = 120, REACH_MARGIN = 40 };

void yomi_watch_flight(yomi_seat *seat, const rbk_duel_observation *now) {
    const rbk_duel_observation *before = &seat->seen;
    int32_t rise = now->opponent_y - before->opponent_y;
    seat->flight = (flight){.x = now->opponent_x - before->opponent_x,
                            .z = now->opponent_z - before->opponent_z,
                            .rise = rise,
                            .gravity = seat->flight.rise - rise,
                            .recovery = now->opponent_y > 0 || seat->threatened ? seat->flight.recovery : 0};
}

bool yomi_meet_landing(const yomi *self, yomi_seat *seat, rbk_input *input) {
    const rbk_duel_observation *seen = &seat->seen;
    const flight *arc = &seat->flight;
    if (arc->recovery == 0 || seen->opponent_stance != RBK_STANCE_ATTACK || seat->easing)
        return false;
    int32_t frames = 0;
    for (int32_t y = seen->opponent_y, rise = arc->rise; y > 0 && frames < LONGEST_FALL; frames++)
        y += rise -= arc->gravity;
    int32_t distance =
        rbk_length(seen->opponent_x + arc->x * frames - seen->x, seen->opponent_z + arc->z * frames - seen->z);
    int32_t lands_in = frames - self->design->game->delay[self->side] - 1;
    int32_t attack = yomi_punisher(self, distance + REACH_MARGIN, lands_in + arc->recovery);
    const rbk_duel_attack *attacks = self->design->facts->attacks[self->side];
    if (attack == RBK_NOBODY)
        *input = RBK_DUEL_FORWARD;
    else
        *input = attacks[attack].startup >= lands_in ? attacks[attack].buttons : 0;
    seat->intent = RBK_NOBODY;
    seat->under_way = false;
    return true;
}

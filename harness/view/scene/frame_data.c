#include "view/scene/frame_data.h"

static const struct {
    const char *name;
    move_phase phase;
} stances[RBK_STANCE_COUNT] = {
    [RBK_STANCE_STAND] = {"standing", PHASE_FREE},
    [RBK_STANCE_FORWARD] = {"walking in", PHASE_FREE},
    [RBK_STANCE_BACK] = {"walking back", PHASE_FREE},
    [RBK_STANCE_LEFT] = {"stepping left", PHASE_FREE},
    [RBK_STANCE_RIGHT] = {"stepping right", PHASE_FREE},
    [RBK_STANCE_CROUCH] = {"crouching", PHASE_FREE},
    [RBK_STANCE_BLOCK_HIGH] = {"high guard", PHASE_FREE},
    [RBK_STANCE_BLOCK_LOW] = {"low guard", PHASE_FREE},
    [RBK_STANCE_JUMP] = {"jump", PHASE_AIRBORNE},
    [RBK_STANCE_LAND] = {"landing", PHASE_RECOVERY},
    [RBK_STANCE_BRACE_HIGH] = {"high guard", PHASE_BLOCK_STUN},
    [RBK_STANCE_BRACE_LOW] = {"low guard", PHASE_BLOCK_STUN},
    [RBK_STANCE_STUN] = {"staggered", PHASE_HIT_STUN},
    [RBK_STANCE_FALL] = {"falling", PHASE_DOWN},
    [RBK_STANCE_GET_UP] = {"getting up", PHASE_DOWN},
};

const char *move_phase_name(move_phase phase) {
    static const char *const names[PHASE_COUNT] = {"free",     "startup",    "active",   "recovery",
                                                   "airborne", "block stun", "hit stun", "down"};
    return names[phase];
}

static move_status attack_status(const rbk_attack *attack, int32_t time) {
    bool in_air = attack->category == RBK_DUEL_AIR; /* it recovers once it has landed */
    move_status status = {attack->name, PHASE_STARTUP, time + 1, {0}};
    status.lengths[PHASE_STARTUP] = attack->startup;
    status.lengths[PHASE_ACTIVE] = attack->active;
    status.lengths[PHASE_RECOVERY] = in_air ? 0 : attack->recovery;
    while (status.phase < PHASE_RECOVERY && status.frame > status.lengths[status.phase])
        status.frame -= status.lengths[status.phase++];
    if (in_air && status.phase == PHASE_RECOVERY)
        status.phase = PHASE_AIRBORNE;
    return status;
}

move_status move_status_of(const rbk_duellist *duellist, const rbk_fighter *fighter) {
    if (duellist->stance == RBK_STANCE_ATTACK)
        return attack_status(&fighter->attacks[duellist->attack], duellist->time);

    move_status status = {stances[duellist->stance].name, stances[duellist->stance].phase, duellist->time + 1, {0}};
    bool gets_up = duellist->stance == RBK_STANCE_GET_UP;
    status.lengths[status.phase] = gets_up ? fighter->moves[RBK_STANCE_GET_UP].length : duellist->hold;
    if (duellist->health == 0)
        status.name = "knocked out";
    return status;
}

/* A fall or a landing lasts as long as the flight does, so it plays the frames rather than adding them up. */
bool frame_advantage(const rbk_duel_rules *rules, const rbk_duel_state *state, int32_t side, int32_t *frames) {
    enum { LONGEST_WAIT = 4 * RBK_MAX_MOVE_FRAMES };
    static const rbk_input nothing[RBK_SIDES] = {0, 0};
    rbk_duellist first = state->duellists[0], second = state->duellists[1];
    const rbk_bout bout = {&rules->stages[state->stage], rules->corners, {&first, &second}, {0, 1}};
    *frames = 0;
    for (int32_t i = 0; state->pause == 0 && i < LONGEST_WAIT; i++) {
        rbk_bout_step(&bout, nothing, &(rbk_events){0});
        bool is_free = rbk_stance_is_free(bout.duellists[side]->stance);
        bool is_other_free = rbk_stance_is_free(bout.duellists[!side]->stance);
        if (is_free && is_other_free)
            return true;
        *frames += is_free - is_other_free;
    }
    return false;
}

/* The phases and the frame advantage that `watch` shows, held to what the game then does. */
#include "support.h"

#include "view/scene/frame_data.h"
#include "view/watch/playback.h"

TestSuite(frame_data, IN_SCRATCH);

/* The frames until the side, punching on every frame, starts an attack on the ground. The other holds nothing. */
static int32_t frames_until_attack(const rbk_game *game, rbk_duel_state state, int32_t side) {
    state.clock = 1000;
    for (int32_t frames = 1; frames < 1000; frames++) {
        rbk_event items[16];
        rbk_events events = {items, 0, RBK_COUNT(items)};
        rbk_input inputs[RBK_SIDES] = {0};
        inputs[side] = RBK_DUEL_PUNCH;
        game->api->step(game->rules, (int32_t *)&state, inputs, &events);
        for (int32_t i = 0; i < events.count; i++)
            if (items[i].kind == RBK_EVENT_ACTION && items[i].actor == side)
                return frames;
    }
    cr_assert_fail("it never attacks");
    return 0;
}

static void open_fight(playback *replay) {
    shell_exits(0, "runback record --p1 random --p2 adaptive --set p1.fighter=bruno --max-frames 20000 -o a.rbk");
    must(playback_open(replay, "a.rbk", &error));
}

Test(frame_data, the_advantage_is_how_much_sooner_a_fighter_can_attack) {
    playback replay = {0};
    open_fight(&replay);
    int32_t blocks = 0, knockdowns = 0, air_attacks = 0, knockouts = 0;
    for (int32_t i = 0; i < RBK_LENGTH(replay.sparks, spark); i++) {
        playback_duel duel;
        playback_seek(&replay, RBK_ITEMS(replay.sparks, spark)[i].frame);
        cr_assert(playback_find_duel(&replay, 0, &duel));
        const playback_contact *shown = playback_latest_contact(&replay, &duel);
        cr_assert_eq(shown == NULL, duel.state.pause > 0, "frame %d", replay.frame.number);
        knockouts += !shown;
        if (!shown)
            continue;
        int32_t sooner = frames_until_attack(replay.game, duel.state, shown->target) -
                         frames_until_attack(replay.game, duel.state, shown->actor);
        cr_assert_eq(shown->advantage, sooner, "frame %d: %d, not %d", shown->frame, shown->advantage, sooner);
        blocks += shown->blocked;
        knockdowns += duel.state.duellists[shown->target].stance == RBK_STANCE_FALL;
        air_attacks += duel.state.duellists[shown->actor].y > 0;
    }
    cr_assert(blocks > 0 && knockdowns > 0 && air_attacks > 0 && knockouts > 0);
    playback_close(&replay);
}

static void check_phase(const playback *replay, const playback_duel *duel, int32_t side, bool seen[PHASE_COUNT]) {
    const rbk_duellist *self = &duel->state.duellists[side];
    const rbk_fighter *fighter = replay->duel->corners[side].fighter;
    move_status move = move_status_of(self, fighter);
    seen[move.phase] = true;
    cr_assert_eq(move.phase != PHASE_FREE, replay->game->api->busy(replay->duel, replay->frame.state, side));
    if (!self->spent)
        cr_assert_eq(move.phase == PHASE_ACTIVE, rbk_duellist_striking(self, fighter) != 0);
    bool is_last_phase = move.phase == PHASE_RECOVERY || move.phase == PHASE_BLOCK_STUN || move.phase == PHASE_HIT_STUN;
    if (is_last_phase && duel->state.duellists[!side].stance != RBK_STANCE_ATTACK)
        cr_assert_eq(frames_until_attack(replay->game, duel->state, side), move.lengths[move.phase] - move.frame + 1,
                     "frame %d", replay->frame.number);
}

Test(frame_data, phases_say_when_an_attack_can_hit_and_when_the_fighter_is_free) {
    playback replay = {0};
    open_fight(&replay);
    bool seen[PHASE_COUNT] = {0};
    for (int32_t frame = 0; frame < replay.length; frame += 3) {
        playback_duel duel;
        playback_seek(&replay, frame);
        cr_assert(playback_find_duel(&replay, 0, &duel));
        for (int32_t side = 0; side < RBK_SIDES && duel.state.pause == 0; side++)
            check_phase(&replay, &duel, side, seen);
    }
    for (move_phase phase = 0; phase < PHASE_COUNT; phase++)
        cr_assert(seen[phase], "%s", move_phase_name(phase));
    playback_close(&replay);
}

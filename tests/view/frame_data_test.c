/* The phases and the frame advantage that `watch` shows, held to what the game then does. */
#include "support.h"

#include "view/scene/frame_data.h"
#include "view/watch/pane.h"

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

static void open_fight(pane *replay) {
    shell_exits(0, "runback record --p1 random --p2 adaptive --set p1.fighter=bruno --max-frames 20000 -o a.rbk");
    must(pane_open(replay, "a.rbk", NULL, RBK_NOBODY, &error));
}

Test(frame_data, the_advantage_is_how_much_sooner_a_fighter_can_attack) {
    pane replay = {0};
    open_fight(&replay);
    int32_t blocks = 0, knockdowns = 0, air_attacks = 0, knockouts = 0;
    for (int32_t i = 0; i < RBK_LENGTH(replay.duel.sparks, spark); i++) {
        shown_duel duel;
        playback_seek(&replay.playback, RBK_ITEMS(replay.duel.sparks, spark)[i].frame);
        cr_assert(duel_pane_find(&replay.duel, 0, &duel));
        const duel_contact *shown = duel_pane_latest_contact(&replay.duel, &duel);
        cr_assert_eq(shown == NULL, duel.state.pause > 0, "frame %d", replay.playback.frame.number);
        knockouts += !shown;
        if (!shown)
            continue;
        int32_t sooner = frames_until_attack(replay.playback.game, duel.state, shown->target) -
                         frames_until_attack(replay.playback.game, duel.state, shown->actor);
        cr_assert_eq(shown->advantage, sooner, "frame %d: %d, not %d", shown->frame, shown->advantage, sooner);
        blocks += shown->blocked;
        knockdowns += duel.state.duellists[shown->target].stance == RBK_STANCE_FALL;
        air_attacks += duel.state.duellists[shown->actor].y > 0;
    }
    cr_assert(blocks > 0 && knockdowns > 0 && air_attacks > 0 && knockouts > 0);
    pane_close(&replay);
}

static void check_phase(const pane *replay, const shown_duel *duel, int32_t side, bool seen[PHASE_COUNT]) {
    const rbk_duellist *self = &duel->state.duellists[side];
    const rbk_fighter *fighter = replay->duel.rules->corners[side].fighter;
    move_status move = move_status_of(self, fighter);
    seen[move.phase] = true;
    cr_assert_eq(move.phase != PHASE_FREE,
                 replay->playback.game->api->busy(replay->duel.rules, replay->playback.frame.state, side));
    if (!self->spent)
        cr_assert_eq(move.phase == PHASE_ACTIVE, rbk_duellist_striking(self, fighter) != 0);
    bool is_last_phase = move.phase == PHASE_RECOVERY || move.phase == PHASE_BLOCK_STUN || move.phase == PHASE_HIT_STUN;
    if (is_last_phase && duel->state.duellists[!side].stance != RBK_STANCE_ATTACK)
        cr_assert_eq(frames_until_attack(replay->playback.game, duel->state, side),
                     move.lengths[move.phase] - move.frame + 1, "frame %d", replay->playback.frame.number);
}

Test(frame_data, phases_say_when_an_attack_can_hit_and_when_the_fighter_is_free) {
    pane replay = {0};
    open_fight(&replay);
    bool seen[PHASE_COUNT] = {0};
    for (int32_t frame = 0; frame < replay.playback.length; frame += 3) {
        shown_duel duel;
        playback_seek(&replay.playback, frame);
        cr_assert(duel_pane_find(&replay.duel, 0, &duel));
        for (int32_t side = 0; side < RBK_SIDES && duel.state.pause == 0; side++)
            check_phase(&replay, &duel, side, seen);
    }
    for (move_phase phase = 0; phase < PHASE_COUNT; phase++)
        cr_assert(seen[phase], "%s", move_phase_name(phase));
    pane_close(&replay);
}

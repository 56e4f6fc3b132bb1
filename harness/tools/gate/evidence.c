#include "tools/gate/evidence.h"

#include <runback/fixed.h>

enum {
    SHOWN_REASONS = 3,
    ENOUGH_ACTIONS = 30000,   /* after which no more fights are played; only a crowd comes near it */
    FIGHTS_AGAINST_MAIN = 12, /* the opponent against which a reason is largest */
    MOST_OPPONENTS = 16       /* that are tried besides */
};

typedef struct finder {
    fight_saver *saver;
    rbk_buffer fights[GATE_AIS]; /* of played_fight */
    int64_t actions;             /* in them all */
} finder;

static bool is_played(const finder *self, int32_t ai, gate_fight fight) {
    for (int32_t i = 0; i < RBK_LENGTH(self->fights[ai], played_fight); i++)
        if (is_same_fight(RBK_ITEMS(self->fights[ai], played_fight)[i].fight, fight))
            return true;
    return false;
}

/* With each AI that can play it. */
static rbk_status play(finder *self, gate_fight fight, rbk_error *error) {
    if (self->actions >= ENOUGH_ACTIONS)
        return RBK_OK;
    for (int32_t ai = 0; ai < GATE_AIS; ai++) {
        if (is_played(self, ai, fight) || !fight_can_be_played(&self->saver->player, ai, fight))
            continue;
        played_fight *played = rbk_buffer_grow(&self->fights[ai], sizeof *played);
        if (!played)
            return rbk_fail_memory(error);
        *played = (played_fight){0};
        RBK_TRY(fight_play(&self->saver->player, ai, fight, INT32_MAX, played, error));
        for (move_owner owner = 0; owner < MOVE_OWNERS; owner++)
            self->actions += action_log_length(played_actions(played, owner));
    }
    return RBK_OK;
}

/* The first so many fights, and those that the baseline file holds. */
static rbk_status play_against(finder *self, int32_t opponent, int32_t count, rbk_error *error) {
    const stored_fights *stored = &self->saver->player.stored;
    for (int32_t i = 0; i < stored->count; i++)
        if (stored->items[i].fight.opponent == opponent)
            RBK_TRY(play(self, stored->items[i].fight, error));
    for (int32_t i = 0; i < rbk_min(count, self->saver->player.plan->config->max_seeds * RBK_SIDES); i++)
        RBK_TRY(play(self, nth_fight(opponent, i), error));
    return RBK_OK;
}

/* Other opponents are tried only until the two AIs are seen to answer the very same moment differently. */
static rbk_status search(finder *self, const gate_reason *reason, example_pair *pair, rbk_error *error) {
    const gate_plan *plan = self->saver->player.plan;
    int32_t against_others = plan->config->baseline_path ? 0 : RBK_SIDES;
    RBK_TRY(play_against(self, reason->opponent, FIGHTS_AGAINST_MAIN, error));
    *pair = evidence_search(reason, self->fights);
    for (int32_t i = 0; pair->alike != LIKENESS_MOMENT && i < rbk_min(plan->opponent_count, MOST_OPPONENTS); i++) {
        RBK_TRY(play_against(self, i, against_others, error));
        *pair = evidence_search(reason, self->fights);
    }
    return RBK_OK;
}

static int32_t telling_frame(const gate_reason *reason, const action_outcome *outcome) {
    if (reason->measure == MEASURE_PUNISHED && outcome->punished_frame > 0)
        return outcome->punished_frame;
    return rbk_max(outcome->frame, outcome->result_frame);
}

static rbk_status save(finder *self, int32_t number, const example_pair *pair, gate_reason *reason, rbk_error *error) {
    gate_result *result = self->saver->result;
    reason_evidence *evidence = RBK_NEW(result->arena, reason_evidence, 1);
    if (!evidence)
        return rbk_fail_memory(error);
    for (int32_t ai = 0; ai < GATE_AIS && pair->ais[ai].fight; ai++) {
        const char *name = RESULT_TEXT(result, "reason-%d%s", number, ai == BASELINE ? "-baseline" : "");
        RBK_TRY(fight_save(self->saver, ai, pair->ais[ai].fight->fight, name, &evidence->recordings[ai], error));
        evidence->frames[ai] = telling_frame(reason, &pair->ais[ai].outcome);
    }
    if (pair->alike == LIKENESS_MOMENT && pair->ais[CANDIDATE].outcome.frame == pair->ais[BASELINE].outcome.frame)
        evidence->frames[CANDIDATE] = evidence->frames[BASELINE] =
            rbk_max(evidence->frames[CANDIDATE], evidence->frames[BASELINE]);
    evidence->alike = pair->alike;
    evidence->text = evidence_text(self->saver->player.plan, reason, pair);
    reason->evidence = evidence;
    return RBK_OK;
}

static rbk_status find_all(finder *self, rbk_error *error) {
    gate_result *result = self->saver->result;
    for (int32_t i = 0; i < rbk_min(result->reason_count, SHOWN_REASONS); i++) {
        example_pair pair;
        RBK_TRY(search(self, &result->reasons[i], &pair, error));
        if (pair.ais[CANDIDATE].fight)
            RBK_TRY(save(self, i + 1, &pair, &result->reasons[i], error));
    }
    return RBK_OK;
}

rbk_status gate_find_evidence(fight_saver *saver, rbk_error *error) {
    finder self = {.saver = saver};
    rbk_status status = find_all(&self, error);
    for (int32_t ai = 0; ai < GATE_AIS; ai++) {
        for (int32_t i = 0; i < RBK_LENGTH(self.fights[ai], played_fight); i++)
            played_fight_free(&RBK_ITEMS(self.fights[ai], played_fight)[i]);
        rbk_buffer_free(&self.fights[ai]);
    }
    return status;
}

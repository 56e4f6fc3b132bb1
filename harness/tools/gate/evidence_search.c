/* A reason says that one AI has more of something than the other. An example of it from that AI is paired with a like
 * situation in which the other AI has none. */
#include "tools/gate/evidence.h"

#include <runback/fixed.h>

enum { MOST_EXAMPLES = 24 }; /* from one fight, besides those where two fights part; a crowd has thousands */

typedef struct searcher {
    const gate_reason *reason;
    int32_t more; /* the AI that has more of what the reason measures */
    int32_t frame_rate;
    example_pair best;
} searcher;

static bool is_counted(const gate_reason *reason, const action_outcome *outcome) {
    bool counts[REASON_MEASURES] = {[MEASURE_THROWN] = true,
                                    [MEASURE_LANDED] = outcome->result == RBK_RESULT_HIT,
                                    [MEASURE_BLOCKED] = outcome->result == RBK_RESULT_BLOCKED,
                                    [MEASURE_MISSED] = outcome->result == RBK_RESULT_MISSED,
                                    [MEASURE_INTERRUPTED] = outcome->result == RBK_RESULT_INTERRUPTED ||
                                                            outcome->result == RBK_RESULT_CLASHED,
                                    [MEASURE_PUNISHED] = outcome->punished_frame > 0,
                                    [MEASURE_DAMAGE] = outcome->result == RBK_RESULT_HIT || outcome->damage > 0};
    return reason_covers(reason, outcome) && counts[reason->measure];
}

/* An action with no result was cut off by the end of a round, or of a stored fight. */
static bool can_stand_for(const searcher *self, int32_t ai, const action_outcome *outcome) {
    const gate_reason *reason = self->reason;
    if (outcome->result == RBK_RESULT_NONE && reason->measure != MEASURE_THROWN)
        return false;
    bool is_open = outcome->result == RBK_RESULT_BLOCKED || outcome->result == RBK_RESULT_MISSED;
    if (reason->measure == MEASURE_PUNISHED && !is_open)
        return false;
    if (ai == self->more)
        return is_counted(reason, outcome);
    if (reason->measure != MEASURE_THROWN)
        return reason_covers(reason, outcome) && !is_counted(reason, outcome);

    action_outcome in_its_place = *outcome;
    in_its_place.action = reason->action_count > 0 ? reason->actions[0] : outcome->action;
    return reason_covers(reason, &in_its_place) && !reason_covers(reason, outcome);
}

/* The damage that the AI gained by it. */
static int64_t gain_of(const searcher *self, const example *shown) {
    if (!shown->fight || shown->is_absence)
        return 0;
    int64_t owners = shown->outcome.damage - shown->outcome.punish_damage;
    return self->reason->owner == MOVES_OWN ? owners : -owners;
}

static int64_t loss_of(const searcher *self, const example_pair *pair) {
    return gain_of(self, &pair->ais[BASELINE]) - gain_of(self, &pair->ais[CANDIDATE]);
}

/* Of equals, the first that was found stays. */
static bool is_better(const searcher *self, const example_pair *pair) {
    enum { RANKS = 6 };
    const example_pair *pairs[2] = {pair, &self->best};
    int64_t ranks[2][RANKS] = {0};
    for (int32_t i = 0; i < 2 && pairs[i]->ais[CANDIDATE].fight; i++) {
        const example *shown = pairs[i]->ais;
        int64_t *rank = ranks[i];
        *rank++ = shown[BASELINE].fight ? 2 : 1;
        *rank++ = loss_of(self, pairs[i]) > 0;
        *rank++ = pairs[i]->alike;
        *rank++ = !shown[CANDIDATE].is_absence && !shown[BASELINE].is_absence;
        *rank++ = shown[CANDIDATE].fight->fight.opponent == self->reason->opponent;
        *rank = loss_of(self, pairs[i]);
    }
    for (int32_t i = 0; i < RANKS; i++)
        if (ranks[0][i] != ranks[1][i])
            return ranks[0][i] > ranks[1][i];
    return false;
}

static void consider(searcher *self, example_pair pair) {
    if (is_better(self, &pair))
        self->best = pair;
}

static int32_t parting_frame(const played_fight *a, const played_fight *b) {
    for (int32_t i = 0; is_same_fight(a->fight, b->fight) && i < rbk_min(played_frames(a), played_frames(b)); i++)
        if (RBK_ITEMS(a->hashes, uint64_t)[i] != RBK_ITEMS(b->hashes, uint64_t)[i])
            return i + 1;
    return 0;
}

/* It was under way when the fights parted, or began within half a second. */
static bool is_at_parting(const searcher *self, const action_outcome *outcome, int32_t parting) {
    int32_t end = rbk_max(outcome->frame, rbk_max(outcome->result_frame, outcome->punished_frame));
    return parting > 0 && outcome->frame <= parting + self->frame_rate / 2 && end >= parting;
}

/* The opponent's move must be the very same one. The AI may start its own a little sooner or later. */
static bool is_one_moment(const searcher *self, const example_pair *pair) {
    const action_outcome *now = &pair->ais[CANDIDATE].outcome, *then = &pair->ais[BASELINE].outcome;
    bool now_parts = is_at_parting(self, now, pair->parting_frame);
    bool then_parts = is_at_parting(self, then, pair->parting_frame);
    if (now->seat != then->seat || now->context != then->context)
        return false;
    if (now->frame == then->frame)
        return now_parts || then_parts;
    return self->reason->owner == MOVES_OWN && now_parts && then_parts &&
           rbk_abs(now->frame - then->frame) <= self->frame_rate / 2;
}

static likeness likeness_of(const searcher *self, const example_pair *pair) {
    const action_outcome *now = &pair->ais[CANDIDATE].outcome, *then = &pair->ais[BASELINE].outcome;
    bool compares_moves = self->reason->measure == MEASURE_THROWN;
    if (!compares_moves && now->action != then->action)
        return LIKENESS_NONE;
    /* A move that missed and one that was blocked are not the same chance to punish. */
    if (self->reason->measure == MEASURE_PUNISHED && now->result != then->result)
        return LIKENESS_NONE;
    if (is_one_moment(self, pair))
        return LIKENESS_MOMENT;
    if (now->context == then->context)
        return LIKENESS_CONTEXT;
    return compares_moves ? LIKENESS_NONE : LIKENESS_MOVE;
}

/* Whether the other AI's fight has nothing that the reason counts within half a second. */
static bool is_absent(const searcher *self, const played_fight *other, const action_outcome *thrown) {
    EACH_OUTCOME(outcome, played_actions(other, self->reason->owner)) {
        if (is_counted(self->reason, outcome) && rbk_abs(outcome->frame - thrown->frame) <= self->frame_rate / 2)
            return false;
    }
    return thrown->frame + self->frame_rate / 2 <= played_frames(other);
}

/* Pairs an example from the AI that has more with each that the other AI's fight offers. */
static void match_example(searcher *self, example_pair pair) {
    const action_outcome *counted = &pair.ais[self->more].outcome;
    example *other = &pair.ais[!self->more];
    EACH_OUTCOME(outcome, played_actions(other->fight, self->reason->owner)) {
        other->outcome = *outcome;
        pair.alike = can_stand_for(self, !self->more, outcome) ? likeness_of(self, &pair) : LIKENESS_NONE;
        if (pair.alike != LIKENESS_NONE)
            consider(self, pair);
    }

    bool may_be_absent = self->reason->measure == MEASURE_THROWN || self->reason->measure == MEASURE_DAMAGE;
    if (may_be_absent && is_at_parting(self, counted, pair.parting_frame) && is_absent(self, other->fight, counted)) {
        *other = (example){other->fight, *counted, .is_absence = true};
        pair.alike = LIKENESS_MOMENT;
        consider(self, pair);
    }
}

static void search_both(searcher *self, const played_fight *candidate, const played_fight *baseline) {
    example_pair pair = {{{.fight = candidate}, {.fight = baseline}},
                         .parting_frame = parting_frame(candidate, baseline)};
    int32_t examples = 0;
    EACH_OUTCOME(outcome, played_actions(pair.ais[self->more].fight, self->reason->owner)) {
        pair.ais[self->more].outcome = *outcome;
        if (!can_stand_for(self, self->more, outcome))
            continue;
        if (examples++ < MOST_EXAMPLES || is_at_parting(self, outcome, pair.parting_frame))
            match_example(self, pair);
    }
}

/* Alone, some other move says nothing about one that isn't thrown. */
static void search_alone(searcher *self, const played_fight *candidate) {
    if (self->reason->measure == MEASURE_THROWN && self->more == BASELINE)
        return;
    EACH_OUTCOME(outcome, played_actions(candidate, self->reason->owner)) {
        if (can_stand_for(self, CANDIDATE, outcome))
            consider(self, (example_pair){.ais[CANDIDATE] = {candidate, .outcome = *outcome}});
    }
}

example_pair evidence_search(const gate_reason *reason, const rbk_buffer fights[GATE_AIS]) {
    searcher self = {reason, .more = reason->values[CANDIDATE] > reason->values[BASELINE] ? CANDIDATE : BASELINE};
    for (int32_t i = 0; i < RBK_LENGTH(fights[CANDIDATE], played_fight); i++) {
        const played_fight *candidate = &RBK_ITEMS(fights[CANDIDATE], played_fight)[i];
        self.frame_rate = candidate->score.game->info->frame_rate;
        search_alone(&self, candidate);
        for (int32_t j = 0; j < RBK_LENGTH(fights[BASELINE], played_fight); j++) {
            const played_fight *baseline = &RBK_ITEMS(fights[BASELINE], played_fight)[j];
            if (baseline->fight.opponent == candidate->fight.opponent)
                search_both(&self, candidate, baseline);
        }
    }
    return self.best;
}

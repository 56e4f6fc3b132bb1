/* Chooses the fights that a baseline file keeps. Each opponent's are chosen apart from the others', so they change in
 * the file only when play against that opponent does. */
#include "tools/gate/stored_fights.h"

#include "reports/results.h"
#include "session/cpu_agent.h"
#include "tools/gate/fight_player.h"
#include "tools/gate/input_text.h"

#include <runback/fixed.h>

enum {
    FIGHTS_IN_ALL = 8, /* but at least one against each opponent */
    TRIED_FOR_EACH = 2,
    CHANGES_IN_ALL = 16000, /* of input, at about three characters each */
    FEWEST_CHANGES = 200    /* that a fight is cut to */
};

typedef struct chooser {
    fight_player player;
    int32_t wanted, most_changes; /* fights against each opponent; in each fight */
    played_fight tried[FIGHTS_IN_ALL * TRIED_FOR_EACH];
    bool is_chosen[FIGHTS_IN_ALL * TRIED_FOR_EACH];
    int32_t tried_count;
    stored_fights chosen;
} chooser;

/* Adds each kind of exchange in the fight to a set: whose move, which, in what context, and what became of it. */
static void add_kinds(const played_fight *played, json_t *kinds) {
    rbk_buffer key = {0};
    for (move_owner owner = 0; owner < MOVE_OWNERS; owner++) {
        EACH_OUTCOME(outcome, played_actions(played, owner)) {
            rbk_buffer_cut(&key, 0);
            rbk_buffer_print(&key, "%d %d %d %d %d", owner, outcome->action, outcome->context, outcome->result,
                             outcome->punished_frame > 0);
            put(kinds, rbk_buffer_text(&key), json_true());
        }
    }
    rbk_buffer_free(&key);
}

static int32_t most_novel(const chooser *self, json_t *covered) {
    int32_t best = RBK_NOBODY;
    size_t most = 0;
    for (int32_t i = 0; i < self->tried_count; i++) {
        json_t *kinds = json_copy(covered);
        add_kinds(&self->tried[i], kinds);
        if (!self->is_chosen[i] && (best == RBK_NOBODY || json_object_size(kinds) > most)) {
            best = i;
            most = json_object_size(kinds);
        }
        json_decref(kinds);
    }
    return best;
}

static void choose_among_tried(chooser *self) {
    json_t *covered = json_object();
    for (int32_t i = 0; i < rbk_min(self->wanted, self->tried_count); i++) {
        int32_t best = most_novel(self, covered);
        self->is_chosen[best] = true;
        add_kinds(&self->tried[best], covered);
    }
    json_decref(covered);
}

static bool went_alike(const played_fight *first, const played_fight *second) {
    for (move_owner owner = 0; owner < MOVE_OWNERS; owner++)
        if (played_actions(first, owner)->outcomes.size != played_actions(second, owner)->outcomes.size)
            return false;
    const scorecard *cards[] = {&first->score.cards[0], &second->score.cards[0]};
    return played_frames(first) == played_frames(second) && cards[0]->dealt == cards[1]->dealt &&
           cards[0]->taken == cards[1]->taken;
}

/* The game's own AI will have changed by the time the fight is wanted, so its inputs will be given to a player. That
 * may give other fields, and in some games another fight. */
static bool replays_without_cpu(chooser *self, const played_fight *played, stored_fight *stored) {
    played_fight again = {0};
    bool alike =
        fight_play_inputs(&self->player, stored, &again, &(rbk_error){0}) == RBK_OK && went_alike(played, &again);
    if (alike)
        stored->hash = RBK_ITEMS(again.hashes, uint64_t)[stored->frames - 1];
    played_fight_free(&again);
    return alike;
}

static void keep(chooser *self, const played_fight *played) {
    const gate_plan *plan = self->player.plan;
    int32_t frames = played_frames(played);
    rbk_buffer text = {0};
    input_text_write(
        side_columns(plan->config->rules.game->info, played->fight.side, RBK_ITEMS(played->inputs, rbk_input), frames),
        &text);
    self->chosen.release = played->release;
    stored_fight stored = {played->fight, frames, RBK_ITEMS(played->hashes, uint64_t)[frames - 1],
                           rbk_arena_print(plan->findings.arena, "%s", rbk_buffer_text(&text))};
    if (plan->config->ais[CANDIDATE].kind != &rbk_cpu_agent || replays_without_cpu(self, played, &stored))
        self->chosen.items[self->chosen.count++] = stored;
    plan->findings.arena->failed |= text.failed;
    rbk_buffer_free(&text);
}

static rbk_status choose_against(chooser *self, int32_t opponent, rbk_error *error) {
    rbk_status status = RBK_OK;
    self->tried_count = rbk_min(self->wanted * TRIED_FOR_EACH, self->player.plan->config->max_seeds * RBK_SIDES);
    for (int32_t i = 0; status == RBK_OK && i < self->tried_count; i++)
        status =
            fight_play(&self->player, CANDIDATE, nth_fight(opponent, i), self->most_changes, &self->tried[i], error);
    if (status == RBK_OK)
        choose_among_tried(self);

    for (int32_t i = 0; i < self->tried_count; i++) {
        if (self->is_chosen[i])
            keep(self, &self->tried[i]);
        self->is_chosen[i] = false;
        played_fight_free(&self->tried[i]);
    }
    return status;
}

rbk_status stored_fights_put(const gate_plan *plan, json_t *file, rbk_error *error) {
    int32_t opponents = plan->opponent_count;
    if (opponents == 0)
        return RBK_OK;
    int32_t wanted = (FIGHTS_IN_ALL + opponents - 1) / opponents;
    chooser self = {.player.plan = plan,
                    .wanted = wanted,
                    .most_changes = rbk_max(CHANGES_IN_ALL / (wanted * opponents), FEWEST_CHANGES),
                    .chosen = {.ai = plan->config->ais[CANDIDATE].text,
                               .items = RBK_NEW(plan->findings.arena, stored_fight, wanted * opponents)}};
    RBK_TRY(rbk_arena_check(plan->findings.arena, error));
    for (int32_t i = 0; i < opponents; i++)
        RBK_TRY(choose_against(&self, i, error));
    put(file, "fights", stored_fights_json(plan, self.chosen));
    return rbk_arena_check(plan->findings.arena, error);
}

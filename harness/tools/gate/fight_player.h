/* Plays one of the gate's live sessions again, to look into it or to record it. */
#pragma once

#include "run/shard.h"
#include "tools/gate/input_text.h"
#include "tools/gate/stored_fights.h"

/* Start from zeroes but for the plan and, in a merge, the shards. */
typedef struct fight_player {
    const gate_plan *plan;
    const shard_set *shards;
    stored_fights stored; /* a baseline file's, which stand in for its AI */
    rbk_game *merge_game;
    rbk_buffer merge_agents; /* those that a merge has looked for */
} fight_player;

typedef struct played_fight {
    gate_fight fight;
    const char *release; /* the AI's, or NULL */
    scorer score;
    rbk_buffer hashes; /* of uint64_t: for each frame from the first, that of all the states so far */
    rbk_buffer inputs; /* of rbk_input: a row for each frame */
} played_fight;

void fight_player_close(fight_player *self);

/* One of the plan's agents, ready to open. A merge has only their names, and gives NULL for one that it can't run. */
const rbk_agent_spec *fight_agent(fight_player *self, const rbk_agent_spec *planned);
/* Whether both sides' agents, or the inputs that stand in for one, are at hand. The next two need that. */
bool fight_can_be_played(fight_player *self, int32_t ai, gate_fight fight);

/* It stops early once the AI's inputs have changed so many times. Start from zeroes, and free it whatever this returns.
 */
rbk_status fight_play(fight_player *self, int32_t ai, gate_fight fight, int32_t most_changes, played_fight *played,
                      rbk_error *error);
/* Plays the stored inputs against the fight's opponent, whatever its hash. */
rbk_status fight_play_inputs(fight_player *self, const stored_fight *stored, played_fight *played, rbk_error *error);
rbk_status fight_record(fight_player *self, int32_t ai, gate_fight fight, const char *path, rbk_error *error);
void played_fight_free(played_fight *played);

/* Counts through the sides, and then the seeds. */
static inline gate_fight nth_fight(int32_t opponent, int32_t number) {
    return (gate_fight){opponent, number / RBK_SIDES, number % RBK_SIDES};
}

static inline bool is_same_fight(gate_fight a, gate_fight b) {
    return a.opponent == b.opponent && a.seed == b.seed && a.side == b.side;
}

static inline int32_t played_frames(const played_fight *played) {
    return RBK_LENGTH(played->hashes, uint64_t);
}

static inline const action_log *played_actions(const played_fight *played, move_owner owner) {
    return &played->score.cards[owner == MOVES_OWN ? played->fight.side : !played->fight.side].actions;
}

static inline input_columns side_columns(const rbk_game_info *info, int32_t side, rbk_input *rows, int32_t frames) {
    int32_t first = rbk_first_seat(info, side);
    return (input_columns){rows, frames, rbk_seat_count(info), first, first + info->seats[side]};
}

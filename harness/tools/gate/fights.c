#include "tools/gate/fights.h"

#include "platform/files.h"
#include "run/record_session.h"

typedef struct fight_recorder {
    const gate_plan *plan;
    const shard_set *shards;
    gate_result *result;
    int32_t counts[GATE_AIS]; /* of the files named so far */
} fight_recorder;

static const char *next_path(fight_recorder *self, int32_t ai) {
    const char *name = ai == CANDIDATE ? "worst-fight" : "baseline-fight";
    const char *stem = RESULT_TEXT(self->result, "%s/%s", self->plan->config->folder, name);
    if (++self->counts[ai] > 1)
        stem = RESULT_TEXT(self->result, "%s-%d", stem, self->counts[ai]);
    return rbk_path_unused(stem, ".rbk", self->result->arena);
}

/* A merge has no game and no agents, so it must find them again. */
static rbk_status play_in_merge(fight_recorder *self, record_config config, rbk_error *error) {
    const tournament_rules *rules = &self->plan->config->rules;
    const char *texts[RBK_SIDES] = {config.agents[0]->text, config.agents[1]->text};
    rbk_agent_spec specs[RBK_SIDES];
    rbk_game *game = shard_set_reopen(self->shards, rules->catalog, texts, self->result->arena, specs);
    if (!game) {
        rbk_buffer command = {0};
        add_record_command(rules, texts, config.seed, config.file.path, &command);
        gate_add_note(self->result,
                      RESULT_TEXT(self->result, "The merge can't play this fight itself. Record it first, with: %s",
                                  rbk_buffer_text(&command)));
        rbk_buffer_free(&command);
        return RBK_OK;
    }
    config.game = game;
    config.agents[0] = &specs[0];
    config.agents[1] = &specs[1];
    rbk_status status = record_session(&config, NULL, NULL, error);
    rbk_game_close(game);
    return status;
}

static rbk_status record_fight(fight_recorder *self, gate_fight fight, int32_t ai, const char **path,
                               rbk_error *error) {
    const gate_config *gate = self->plan->config;
    const planned_opponent *opponent = &self->plan->opponents[fight.opponent];
    RBK_TRY(rbk_folder_make(gate->folder, error));
    *path = next_path(self, ai);

    record_config config = {.game = gate->rules.game,
                            .seed = gate->rules.first_seed + (uint64_t)fight.seed,
                            .matches = gate->rules.matches,
                            .frames = INT32_MAX,
                            .file = {.path = *path},
                            .tags = {&(rbk_option){"gate", opponent->name}, 1}};
    config.agents[fight.side] = &gate->ais[ai];
    config.agents[!fight.side] = &opponent->spec;
    config.players[!fight.side] = opponent->name;
    return self->shards ? play_in_merge(self, config, error) : record_session(&config, NULL, NULL, error);
}

/* `pooled` may point at the same fight as one opponent's check. */
static const gate_check *first_with_same_opponent(const gate_result *result, const gate_check *later) {
    EACH_CHECK(check, result) {
        if (check->has_fight && check->fight.opponent == later->fight.opponent)
            return check;
    }
    return later;
}

void gate_record_fights(const gate_plan *plan, const shard_set *shards, gate_result *result) {
    fight_recorder self = {.plan = plan, .shards = shards, .result = result};
    int32_t ais = plan->config->exact ? ais_run(plan->config) : 1;
    EACH_CHECK(check, result) {
        for (int32_t ai = 0; check->has_fight && ai < ais; ai++) {
            check->recordings[ai] = first_with_same_opponent(result, check)->recordings[ai];
            rbk_error error;
            if (check->recordings[ai] ||
                record_fight(&self, check->fight, ai, &check->recordings[ai], &error) == RBK_OK)
                continue;
            check->recordings[ai] = NULL;
            gate_add_warning(result,
                             RESULT_TEXT(result, "the fight that shows the failure was not saved: %s", error.message));
            return;
        }
    }
}

/* Shadow and takeover. Both hold the recordings fixed and use the data embedded in each. */
#include "tools/gate/measure.h"

#include "platform/threads.h"
#include "tools/predict/predict.h"

#include <runback/fixed.h>

#include <assert.h>

/* The AIs on one recording, with some seeds in a row. */
typedef struct recorded_pass {
    const gate_config *config;
    const loaded_recording *recording;
    int32_t player;            /* the side */
    int32_t first_seed, seeds; /* counted from the rules' first */
    recording_scores *scores;  /* each AI's */
} recorded_pass;

/* A task is a run of seeds on one recording, which is decoded once for them all. */
typedef struct recorded_stage {
    gate_measurer *measurer;
    int32_t first_seed, end_seed;
    bool (*suits)(const planned_recording *recording); /* or NULL if all do */
    rbk_status (*run)(const recorded_pass *pass, rbk_error *error);
    int32_t seeds_a_task, tasks_a_recording;
    int64_t tasks_done;
} recorded_stage;

typedef struct worker {
    recorded_stage *stage;
    loaded_recording recording; /* its last, whose game may serve again */
} worker;

/* Shards are dealt the recordings in turn, seed after seed. */
static bool is_in_shard(const gate_config *config, int32_t recording, int32_t seed) {
    return shard_holds(config->rules.shard, (int64_t)seed * config->recordings.count + recording);
}

static rbk_status run_task(void *user, int64_t number, rbk_error *error) {
    worker *self = user;
    const recorded_stage *stage = self->stage;
    const gate_config *config = stage->measurer->plan->config;
    int32_t index = (int32_t)(number / stage->tasks_a_recording);
    const planned_recording *planned = &stage->measurer->plan->recordings[index];
    if (!planned->compared || (stage->suits && !stage->suits(planned)))
        return RBK_OK;

    int32_t seed = stage->first_seed + (int32_t)(number % stage->tasks_a_recording) * stage->seeds_a_task;
    int32_t end = rbk_min(seed + stage->seeds_a_task, stage->end_seed);
    recorded_pass pass = {config, .player = planned->entry->side,
                          .scores = stage->measurer->measured.recordings[index]};
    for (; seed < end; seed += pass.seeds + 1) {
        pass.first_seed = seed;
        pass.seeds = 0;
        while (seed + pass.seeds < end && is_in_shard(config, index, seed + pass.seeds))
            pass.seeds++;
        if (pass.seeds == 0)
            continue;
        if (!pass.recording)
            RBK_TRY(recording_load_to_reread(&self->recording, planned->entry->path, planned->entry->offered, error));
        pass.recording = &self->recording;
        RBK_TRY(stage->run(&pass, error));
    }
    return RBK_OK;
}

static void count_task(void *user, int64_t number) {
    (void)number;
    recorded_stage *stage = ((worker *)user)->stage;
    const gate_config *config = stage->measurer->plan->config;
    gate_show_progress(config, ++stage->tasks_done, (int64_t)config->recordings.count * stage->tasks_a_recording);
}

/* A recording's seeds are parted only if the jobs would otherwise be short of tasks. */
static void size_tasks(recorded_stage *stage, const gate_config *config) {
    enum { TASKS_A_JOB = 4 };
    int32_t seeds = stage->end_seed - stage->first_seed;
    int64_t wanted = config->rules.jobs > 1 ? (int64_t)TASKS_A_JOB * config->rules.jobs : 1;
    int64_t fair = (int64_t)seeds * config->recordings.count / wanted;
    stage->seeds_a_task = fair < seeds ? rbk_max((int32_t)fair, 1) : seeds;
    stage->tasks_a_recording = (seeds + stage->seeds_a_task - 1) / stage->seeds_a_task;
}

static rbk_status run_stage(recorded_stage stage, const char *name, rbk_error *error) {
    const gate_plan *plan = stage.measurer->plan;
    const gate_config *config = plan->config;
    if (config->recordings.count == 0)
        return RBK_OK;
    worker *workers = RBK_NEW(plan->findings.arena, worker, config->rules.jobs);
    void **pointers = RBK_NEW(plan->findings.arena, void *, config->rules.jobs);
    if (!workers || !pointers)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < config->rules.jobs; i++) {
        workers[i].stage = &stage;
        pointers[i] = &workers[i];
    }

    gate_begin_stage(config, name);
    size_tasks(&stage, config);
    rbk_batch batch = {
        pointers,         config->rules.jobs,   .end = (int64_t)config->recordings.count * stage.tasks_a_recording,
        .task = run_task, .gather = count_task, .finishes = true};
    rbk_status status = rbk_batch_run(&batch, &(int64_t){0}, error);
    for (int32_t i = 0; i < config->rules.jobs; i++)
        recording_unload(&workers[i].recording);
    return status;
}

static shadow_score shadow_score_of(const scorecard *card) {
    tally_unit surprise = unit_measure((unit){&card, 1}, LOG_LOSS);
    shadow_score score = {.actions = surprise.out_of, .surprise = surprise.amount};
    for (int32_t i = 0; i < RBK_LENGTH(card->guesses, scored_guess); i++) {
        const rbk_prediction *made = &RBK_ITEMS(card->guesses, scored_guess)[i].made;
        score.digest = digest_add(digest_add(score.digest, made->chance), made->guess);
    }
    return score;
}

static rbk_status run_shadow(const recorded_pass *pass, rbk_error *error) {
    const gate_config *config = pass->config;
    for (int32_t ai = 0; ai < ais_run(config); ai++) {
        scorecard card = {0};
        rbk_status status =
            shadow_loaded(&config->ais[ai], pass->recording, pass->player, config->rules.first_seed, &card, error);
        pass->scores[ai].shadow = shadow_score_of(&card);
        scorecard_free(&card);
        RBK_TRY(status);
    }
    return RBK_OK;
}

rbk_status measure_shadow(gate_measurer *measurer, rbk_error *error) {
    if (!measurer->plan->predicts)
        return RBK_OK;
    return run_stage((recorded_stage){measurer, .end_seed = 1, .run = run_shadow}, "shadow", error);
}

static bool suits_takeover(const planned_recording *recording) {
    return recording->playable && !recording->entry->is_crowd && !recording->refuses_takeover;
}

static rbk_status run_takeover(const recorded_pass *pass, rbk_error *error) {
    const gate_config *config = pass->config;
    uint64_t first_seed = config->rules.first_seed + (uint64_t)pass->first_seed;
    for (int32_t ai = 0; ai < ais_run(config); ai++)
        RBK_TRY(takeover_recording(&config->ais[ai], pass->recording, pass->player, first_seed, pass->seeds,
                                   &pass->scores[ai].takeover[pass->first_seed], error));
    return RBK_OK;
}

rbk_status measure_takeover(gate_measurer *measurer, int32_t seeds, rbk_error *error) {
    assert(seeds > measurer->measured.takeover_seeds && seeds <= TAKEOVER_SEEDS);
    recorded_stage stage = {measurer, measurer->measured.takeover_seeds, seeds, suits_takeover, .run = run_takeover};
    const char *name = rbk_arena_print(measurer->plan->findings.arena, "takeover, up to %d seeds", seeds);
    if (measurer->plan->takes_over)
        RBK_TRY(run_stage(stage, name, error));
    measurer->measured.takeover_seeds = seeds;
    return RBK_OK;
}

/* Shadow and takeover. Both hold the recordings fixed and use the data embedded in each. */
#include "tools/gate/measure.h"

#include "platform/threads.h"
#include "tools/predict/predict.h"

#include <runback/fixed.h>

#include <assert.h>

/* A task is some seeds in a row on one recording, which is decoded once for them all. Shadow goes with seed 0. */
typedef struct recorded_stage {
    gate_measurer *measurer;
    int32_t first_seed, end_seed; /* counted from the rules' first */
    int32_t seeds_a_task, tasks_a_recording;
    int64_t tasks_done;
} recorded_stage;

typedef struct worker {
    recorded_stage *stage;
    loaded_recording recording; /* its game may serve the next task too */
    const planned_recording *loaded;
} worker;

static shadow_score shadow_score_of(const scorecard *card) {
    tally_unit surprise = unit_measure((unit){&card, 1}, LOG_LOSS);
    shadow_score score = {.actions = surprise.out_of, .surprise = surprise.amount};
    for (int32_t i = 0; i < RBK_LENGTH(card->guesses, scored_guess); i++) {
        const rbk_prediction *made = &RBK_ITEMS(card->guesses, scored_guess)[i].made;
        score.digest = digest_add(digest_add(score.digest, made->chance), made->guess);
    }
    return score;
}

static rbk_status run_shadow(const worker *self, int32_t ai, shadow_score *score, rbk_error *error) {
    const gate_config *config = self->stage->measurer->plan->config;
    scorecard card = {0};
    rbk_status status = shadow_loaded(&config->ais[ai], &self->recording, self->loaded->entry->side,
                                      config->rules.first_seed, &card, error);
    *score = shadow_score_of(&card);
    scorecard_free(&card);
    return status;
}

static rbk_status run_seeds(worker *self, int32_t index, int32_t first, int32_t end, rbk_error *error) {
    const gate_plan *plan = self->stage->measurer->plan;
    const gate_config *config = plan->config;
    const planned_recording *planned = &plan->recordings[index];
    const corpus_entry *entry = planned->entry;
    bool shadows = plan->predicts && first == 0;
    bool takes_over = plan->takes_over && planned->playable && !entry->is_crowd && !planned->refuses_takeover;
    if (!planned->compared || (!shadows && !takes_over))
        return RBK_OK;
    if (self->loaded != planned) {
        self->loaded = NULL;
        RBK_TRY(recording_load_to_reread(&self->recording, entry->path, entry->offered, error));
        self->loaded = planned;
    }

    recording_scores *scores = self->stage->measurer->measured.recordings[index];
    for (int32_t ai = 0; shadows && ai < ais_run(config); ai++)
        RBK_TRY(run_shadow(self, ai, &scores[ai].shadow, error));
    for (int32_t ai = 0; takes_over && ai < ais_run(config); ai++)
        RBK_TRY(takeover_recording(&config->ais[ai], &self->recording, entry->side,
                                   config->rules.first_seed + (uint64_t)first, end - first, &scores[ai].takeover[first],
                                   error));
    return RBK_OK;
}

static rbk_status run_task(void *user, int64_t number, rbk_error *error) {
    worker *self = user;
    const recorded_stage *stage = self->stage;
    const gate_config *config = stage->measurer->plan->config;
    int32_t index = (int32_t)(number / stage->tasks_a_recording);
    int32_t first = stage->first_seed + (int32_t)(number % stage->tasks_a_recording) * stage->seeds_a_task;
    int32_t end = rbk_min(first + stage->seeds_a_task, stage->end_seed);
    if (config->rules.shard.count == 0)
        return run_seeds(self, index, first, end, error);

    /* Shards are dealt the recordings in turn, seed after seed. */
    for (int32_t seed = first; seed < end; seed++)
        if (shard_holds(config->rules.shard, (int64_t)seed * config->recordings.count + index))
            RBK_TRY(run_seeds(self, index, seed, seed + 1, error));
    return RBK_OK;
}

static int64_t task_count(const recorded_stage *stage) {
    return (int64_t)stage->measurer->plan->config->recordings.count * stage->tasks_a_recording;
}

static void count_task(void *user, int64_t number) {
    (void)number;
    recorded_stage *stage = ((worker *)user)->stage;
    gate_show_progress(stage->measurer->plan->config, ++stage->tasks_done, task_count(stage));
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

static rbk_status run_stage(recorded_stage *stage, rbk_error *error) {
    const gate_plan *plan = stage->measurer->plan;
    int32_t jobs = plan->config->rules.jobs;
    worker *workers = RBK_NEW(plan->findings.arena, worker, jobs);
    void **pointers = RBK_NEW(plan->findings.arena, void *, jobs);
    if (!workers || !pointers)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < jobs; i++) {
        workers[i].stage = stage;
        pointers[i] = &workers[i];
    }

    size_tasks(stage, plan->config);
    rbk_batch batch = {pointers,        jobs, .end = task_count(stage), .task = run_task, .gather = count_task,
                       .finishes = true};
    rbk_status status = rbk_batch_run(&batch, &(int64_t){0}, error);
    for (int32_t i = 0; i < jobs; i++)
        recording_unload(&workers[i].recording);
    return status;
}

rbk_status measure_recorded(gate_measurer *measurer, int32_t seeds, rbk_error *error) {
    const gate_plan *plan = measurer->plan;
    recorded_stage stage = {measurer, measurer->measured.takeover_seeds, .end_seed = seeds};
    assert(seeds > stage.first_seed && seeds <= TAKEOVER_SEEDS);
    bool shadows = plan->predicts && stage.first_seed == 0;
    if (plan->config->recordings.count > 0 && (shadows || plan->takes_over)) {
        const char *takeover =
            rbk_arena_print(plan->findings.arena, "%stakeover, up to %d seeds", shadows ? "shadow and " : "", seeds);
        gate_begin_stage(plan->config, plan->takes_over ? takeover : "shadow");
        RBK_TRY(run_stage(&stage, error));
    }
    measurer->measured.takeover_seeds = seeds;
    return RBK_OK;
}

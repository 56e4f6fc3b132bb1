/* Shadow and takeover. Both hold the recordings fixed and use the data embedded in each. */
#include "tools/gate/measure.h"

#include "platform/threads.h"
#include "tools/predict/predict.h"

#include <assert.h>

/* One AI on one recording with one seed. */
typedef struct recorded_task {
    const rbk_agent_spec *ai;
    const planned_recording *recording;
    int32_t seed;
    recording_scores *scores;
    bool wanted; /* of this run, or of this shard */
} recorded_task;

static int64_t tasks_a_seed(const gate_config *config) {
    return (int64_t)ais_run(config) * config->recordings.count;
}

/* Tasks count through the AIs, then the recordings, then the seeds. */
static recorded_task task_of(const gate_measurer *measurer, int64_t number) {
    const gate_config *config = measurer->plan->config;
    int64_t ai = number % ais_run(config), pair = number / ais_run(config), index = pair % config->recordings.count;
    const planned_recording *recording = &measurer->plan->recordings[index];
    return (recorded_task){.ai = &config->ais[ai],
                           .recording = recording,
                           .seed = (int32_t)(pair / config->recordings.count),
                           .scores = &measurer->measured.recordings[index][ai],
                           .wanted = recording->compared && shard_holds(config->rules.shard, pair)};
}

static void count_task(void *user, int64_t number) {
    (void)number;
    gate_measurer *measurer = user;
    gate_show_progress(measurer->plan->config, ++measurer->tasks_done, measurer->tasks_planned);
}

static rbk_status run_tasks(gate_measurer *measurer, const char *stage, int64_t count,
                            rbk_status (*task)(void *user, int64_t number, rbk_error *error), rbk_error *error) {
    const gate_config *config = measurer->plan->config;
    void **workers = RBK_NEW(measurer->plan->findings.arena, void *, config->rules.jobs);
    if (!workers || count == 0)
        return workers ? RBK_OK : rbk_fail_memory(error);
    for (int32_t i = 0; i < config->rules.jobs; i++)
        workers[i] = measurer;

    gate_begin_stage(config, stage);
    measurer->tasks_done = 0;
    measurer->tasks_planned = count;
    rbk_batch batch = {workers, config->rules.jobs, .end = count, .task = task, .gather = count_task, .finishes = true};
    return rbk_batch_run(&batch, &(int64_t){0}, error);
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

static rbk_status run_shadow(void *user, int64_t number, rbk_error *error) {
    const gate_measurer *measurer = user;
    recorded_task task = task_of(measurer, number);
    if (!task.wanted)
        return RBK_OK;
    scorecard card = {0};
    uint64_t seed = measurer->plan->config->rules.first_seed;
    rbk_status status = shadow_recording(task.ai, task.recording->entry, seed, &card, NULL, error);
    task.scores->shadow = shadow_score_of(&card);
    scorecard_free(&card);
    return status;
}

rbk_status measure_shadow(gate_measurer *measurer, rbk_error *error) {
    const gate_config *config = measurer->plan->config;
    if (!measurer->plan->predicts)
        return RBK_OK;
    return run_tasks(measurer, "shadow", tasks_a_seed(config), run_shadow, error);
}

static rbk_status run_takeover(void *user, int64_t number, rbk_error *error) {
    const gate_measurer *measurer = user;
    const gate_config *config = measurer->plan->config;
    recorded_task task = task_of(measurer, measurer->measured.takeover_seeds * tasks_a_seed(config) + number);
    if (!task.wanted || !task.recording->playable || task.recording->entry->is_crowd ||
        task.recording->refuses_takeover)
        return RBK_OK;
    uint64_t seed = config->rules.first_seed + (uint64_t)task.seed;
    return takeover_recording(task.ai, task.recording->entry, seed, &task.scores->takeover[task.seed], error);
}

rbk_status measure_takeover(gate_measurer *measurer, int32_t seeds, rbk_error *error) {
    const gate_config *config = measurer->plan->config;
    assert(seeds > measurer->measured.takeover_seeds && seeds <= TAKEOVER_SEEDS);
    int64_t tasks = (seeds - measurer->measured.takeover_seeds) * tasks_a_seed(config);
    if (measurer->plan->takes_over)
        RBK_TRY(run_tasks(measurer, rbk_arena_print(measurer->plan->findings.arena, "takeover, up to %d seeds", seeds),
                          tasks, run_takeover, error));
    measurer->measured.takeover_seeds = seeds;
    return RBK_OK;
}

#include "tools/scenario/scenario.h"

#include "platform/files.h"
#include "platform/signals.h"
#include "run/record_session.h"
#include "tools/scenario/scenario_file.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

enum { FRAMES_AFTER_FAILURE = 120 }; /* recorded after a failure, so that the fight doesn't stop dead */

/* How one expectation stands in one fight. */
typedef struct measurement {
    uint64_t seed;
    bool reached;
    int32_t value;
    int32_t frame;      /* where to look */
    int32_t seen, open; /* attacks so far, and counted ones that await their result */
} measurement;

typedef struct tracker {
    const expectation *expected;
    measurement now, first_failure;
    int32_t failures;
    bool *awaited; /* for each seat: whether its latest attack is open */
} tracker;

typedef struct runner {
    scenario plan;
    const char *path;
    const rbk_agent_spec *specs[RBK_SIDES];
    rbk_session_config setup;
    rbk_input *inputs;
    tracker *trackers;
    int32_t count;
    int32_t failure_end; /* the last frame of the longest fight that failed */
} runner;

/* A guess that is tied with others is no prediction. */
static bool was_predicted(const rbk_frame *frame, int32_t actor) {
    for (int32_t i = 0; i < frame->prediction_count; i++)
        if (frame->predictions[i].actor == actor)
            return frame->predictions[i].ties == 1;
    return false;
}

static void note_attack(tracker *tracked, const rbk_frame *frame, const rbk_event *event) {
    const expectation *expected = tracked->expected;
    measurement *now = &tracked->now;
    if (tracked->awaited[event->actor]) {
        tracked->awaited[event->actor] = false;
        assert(now->open > 0);
        now->open--;
        now->value += event->kind == RBK_EVENT_RESULT && event->result == expected->result;
    }

    bool action_fits = expected->action < 0 || event->action == expected->action;
    bool category_fits = expected->category < 0 || event->category == expected->category;
    if (event->kind != RBK_EVENT_ACTION || !action_fits || !category_fits)
        return;
    int32_t place = ++now->seen - expected->skipped;
    if (place < 1 || place > expected->counted)
        return;
    if (place == 1)
        now->frame = frame->number;
    if (expected->about == SUBJECT_PREDICTION) {
        now->value += was_predicted(frame, event->actor);
    } else {
        tracked->awaited[event->actor] = true;
        now->open++;
    }
}

static void note_frame(tracker *tracked, const scenario *plan, const rbk_frame *frame) {
    const expectation *expected = tracked->expected;
    measurement *now = &tracked->now;
    if (expected->about == SUBJECT_FIELD) {
        now->reached = frame->number == expected->frame;
        now->frame = frame->number;
        now->value = frame->state[expected->field];
        return;
    }
    for (int32_t i = 0; i < frame->event_count; i++) {
        const rbk_event *event = &frame->events[i];
        if ((event->kind == RBK_EVENT_ACTION || event->kind == RBK_EVENT_RESULT) &&
            rbk_seat_side(plan->game->info, event->actor) != plan->side)
            note_attack(tracked, frame, event);
    }
    now->reached = now->seen >= expected->skipped + expected->counted && now->open == 0;
}

/* Plays until every expectation is reached, or the frames run out. */
static rbk_status play(runner *self, rbk_session *session, rbk_error *error) {
    const scenario *plan = &self->plan;
    for (const rbk_frame *frame = rbk_session_frame(session);;) {
        bool done = true;
        for (int32_t i = 0; i < self->count; i++) {
            if (!self->trackers[i].now.reached)
                note_frame(&self->trackers[i], plan, frame);
            done &= self->trackers[i].now.reached;
        }
        if (done || frame->number == plan->frames)
            return RBK_OK;
        for (int32_t seat = 0; !plan->opponent && seat < rbk_seat_count(plan->game->info); seat++)
            self->inputs[seat] = rbk_script_input(&plan->script, frame->number);
        RBK_TRY(rbk_session_step(session, self->inputs, error));
    }
}

static rbk_status play_seed(runner *self, uint64_t seed, rbk_error *error) {
    for (int32_t i = 0; i < self->count; i++) {
        self->trackers[i].now = (measurement){.seed = seed};
        memset(self->trackers[i].awaited, 0, (size_t)rbk_seat_count(self->plan.game->info) * sizeof(bool));
    }
    rbk_session *session = NULL;
    self->setup.seed = seed;
    RBK_TRY(rbk_session_create(&self->setup, &session, error));
    rbk_session_allow_long_matches(session);
    rbk_status status = play(self, session, error);
    int32_t end = rbk_session_frame(session)->number;
    if (status == RBK_OK)
        status = rbk_session_check_game(session, error);
    rbk_session_destroy(session);
    for (int32_t i = 0; i < self->count; i++) {
        tracker *tracked = &self->trackers[i];
        const measurement *now = &tracked->now;
        int32_t rank = tracked->expected->is_float ? float_rank(now->value) : now->value;
        bool holds = now->reached && rank >= tracked->expected->low && rank <= tracked->expected->high;
        if (holds || tracked->failures++ > 0)
            continue;
        tracked->first_failure = *now;
        self->failure_end = end > self->failure_end ? end : self->failure_end;
    }
    return status;
}

static rbk_status prepare(runner *self, const rbk_agent_spec *ai, rbk_error *error) {
    scenario *plan = &self->plan;
    int32_t seats = rbk_seat_count(plan->game->info);
    self->count = RBK_LENGTH(plan->expectations, expectation);
    self->inputs = RBK_NEW(&plan->arena, rbk_input, seats);
    self->trackers = RBK_NEW(&plan->arena, tracker, self->count);
    for (int32_t i = 0; self->trackers && i < self->count; i++)
        self->trackers[i] = (tracker){.expected = &RBK_ITEMS(plan->expectations, expectation)[i],
                                      .awaited = RBK_NEW(&plan->arena, bool, seats)};
    if (!self->trackers || !self->inputs || plan->arena.failed)
        return rbk_fail_memory(error);
    self->setup.game = plan->game;
    self->specs[plan->side] = ai;
    self->specs[!plan->side] = plan->opponent;
    for (int32_t side = 0; side < RBK_SIDES; side++)
        if (self->specs[side])
            RBK_TRY(rbk_agent_spec_open(self->specs[side], plan->game, &self->setup.agents[side], error));
    return RBK_OK;
}

static const char *describe_field(const rbk_field *field, int32_t value, rbk_arena *arena) {
    rbk_buffer text = {0};
    rbk_field_describe(field, value, &text);
    const char *described = rbk_arena_print(arena, "it was %s", rbk_buffer_text(&text));
    rbk_buffer_free(&text);
    return described;
}

static const char *describe_failure(const runner *self, const tracker *tracked, rbk_arena *arena) {
    const expectation *expected = tracked->expected;
    const measurement *failure = &tracked->first_failure;
    const char *cause = NULL;
    if (failure->reached && expected->about == SUBJECT_FIELD)
        cause = describe_field(&self->plan.game->info->state.items[expected->field], failure->value, arena);
    else if (failure->reached)
        cause = rbk_arena_print(arena, "it was %d of %d", failure->value, expected->counted);
    else if (expected->about == SUBJECT_FIELD)
        cause = rbk_arena_print(arena, "it was never reached: the fight ends at frame %d", self->plan.frames);
    else
        cause = rbk_arena_print(arena, "it was never reached: %d frames held only %d of the %d %s needed",
                                self->plan.frames, failure->seen - failure->open, expected->skipped + expected->counted,
                                expected->noun);
    return rbk_arena_print(arena, "%s:%d: '%s' held on %d of %d seeds; on seed %" PRIu64 " %s", self->path,
                           expected->line, expected->text, self->plan.seeds - tracked->failures, self->plan.seeds,
                           failure->seed, cause);
}

/* An inline script is saved beside the recording, which can then name an agent for each side. */
static rbk_status record_failure(runner *self, const rbk_catalog *catalog, uint64_t seed, const char *stem,
                                 const char *path, rbk_error *error) {
    scenario *plan = &self->plan;
    rbk_agent_spec scripted;
    const rbk_agent_spec *specs[] = {self->specs[0], self->specs[1]};
    if (!plan->opponent) {
        const char *script = rbk_arena_print(&plan->arena, "%s.inputs", stem);
        RBK_TRY(rbk_file_write(script, &plan->script_text, true, error));
        RBK_TRY(rbk_agent_spec_make(catalog, "script", script, (rbk_options){0}, &plan->arena, &scripted, error));
        specs[!plan->side] = &scripted;
    }
    record_config config = {.game = plan->game,
                            .agents = {specs[0], specs[1]},
                            .seed = seed,
                            .matches = INT32_MAX,
                            .frames = self->failure_end + FRAMES_AFTER_FAILURE,
                            .file = {.path = path, .replace = true}};
    return record_session(&config, NULL, NULL, error);
}

static rbk_status judge(runner *self, const rbk_catalog *catalog, const char *folder, rbk_arena *arena,
                        scenario_outcome *outcome, rbk_error *error) {
    const scenario *plan = &self->plan;
    *outcome = (scenario_outcome){.name = rbk_arena_print(arena, "%s", plan->name), .holds = true, .message = ""};
    for (int32_t i = 0; i < self->count; i++) {
        const tracker *tracked = &self->trackers[i];
        int32_t held = plan->seeds - tracked->failures;
        if (held * 100 >= tracked->expected->percent * plan->seeds) {
            outcome->message = rbk_arena_print(arena, "%s%s'%s' held on %d of %d seeds", outcome->message,
                                               i > 0 ? "; " : "", tracked->expected->text, held, plan->seeds);
            continue;
        }
        /* The hash keeps apart files of one name in different folders. */
        uint64_t hash = rbk_bytes_hash((rbk_bytes){self->path, strlen(self->path)}, 0);
        const char *name = rbk_path_name(self->path);
        const char *stem = rbk_arena_print(arena, "%s/scenario-%.*s-%04x", folder, (int)strcspn(name, ".,"), name,
                                           (unsigned)(hash & UINT16_MAX));
        outcome->holds = false;
        outcome->message = describe_failure(self, tracked, arena);
        outcome->frame = tracked->first_failure.reached ? tracked->first_failure.frame : 0;
        outcome->recording = rbk_arena_print(arena, "%s.rbk", stem);
        rbk_folder_lock lock = {0};
        rbk_status status = rbk_folder_make(folder, error);
        rbk_folder_lock_take(&lock, folder);
        if (status == RBK_OK)
            status = record_failure(self, catalog, tracked->first_failure.seed, stem, outcome->recording, error);
        rbk_folder_lock_release(&lock);
        if (status != RBK_OK) {
            outcome->message =
                rbk_arena_print(arena, "%s; the fight was not saved: %s", outcome->message, error->message);
            outcome->recording = NULL;
        }
        break;
    }
    return rbk_arena_check(arena, error);
}

static rbk_status run(runner *self, const tournament_rules *rules, const rbk_agent_spec *ai, rbk_error *error) {
    rbk_buffer contents = {0};
    rbk_status status = rbk_file_read(self->path, &contents, error);
    rbk_file file = {self->path, rbk_buffer_bytes(&contents)};
    if (status == RBK_OK)
        status = scenario_load(&self->plan, file, rules->catalog, rules->game, error);
    rbk_buffer_free(&contents);
    RBK_TRY(status);
    RBK_TRY(prepare(self, ai, error));
    for (int32_t i = 0; i < self->plan.seeds; i++) {
        if (rbk_interrupted())
            return rbk_fail(error, RBK_ERROR_SYSTEM, "%s: interrupted after %d seeds", self->path, i);
        if (play_seed(self, rules->first_seed + (uint64_t)i, error) != RBK_OK)
            return rbk_error_at(error, "%s", self->path);
    }
    return RBK_OK;
}

rbk_status scenario_run(const char *path, const tournament_rules *rules, const rbk_agent_spec *ai, const char *folder,
                        rbk_arena *arena, scenario_outcome *outcome, rbk_error *error) {
    runner self = {.path = path};
    rbk_status status = run(&self, rules, ai, error);
    if (status == RBK_OK)
        status = judge(&self, rules->catalog, folder, arena, outcome, error);
    rbk_agent_close(self.setup.agents[0]);
    rbk_agent_close(self.setup.agents[1]);
    scenario_free(&self.plan);
    return status;
}

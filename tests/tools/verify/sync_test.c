/* `verify --sync` passes sound agents, and catches each planted fault. */
#include "support.h"

#include "tools/verify/json.h"

#include <stdlib.h>
#include <string.h>

TestSuite(sync, IN_SCRATCH);

static void record_fight(const char *second) {
    shell_exits(0, "runback record --p1 random --p2 '%s' --max-frames 600 -o fight.rbk", second);
}

static const json_t *sync_of(const json_t *results) {
    return json_object_get(get_item(results, "files", 0), "sync");
}

Test(sync, the_built_in_agents_pass) {
    record_fight("adaptive");
    for (int32_t i = 0; i < built_in_catalog.count; i++) {
        const char *name = built_in_catalog.kinds[i]->name;
        const char *more = rbk_word_is(name, "persona") ? ":baiter"
                           : rbk_word_is(name, "rival") ? ":student"
                           : rbk_word_is(name, "ghost") ? ":fight.rbk"
                                                        : ":salt=1";
        const json_t *sync = sync_of(shell_json(0, "runback verify fight.rbk --sync --ai %s%s --json", name, more));
        cr_assert_eq(json_array_size(json_object_get(sync, "agents")), 3);
    }
    must_hold(shell_exits(0, "runback verify fight.rbk --sync").out, "adaptive on side 2 is deterministic");
    must_hold(shell_exits(2, "runback verify fight.rbk --ai random").err, "--sync");
}

Test(sync, rock_paper_scissors_passes_with_each_agent_that_plays_it) {
    const char *game = TEST_PLUGINS "/rps.so";
    const char *const agents[] = {"yomi", "frequent", "repeat", "match", "adaptive:predictor=mix", "ghost:fight.rbk"};
    shell_exits(0, "runback record --game '%s' --p1 random --p2 adaptive --matches 2 -o fight.rbk", game);
    for (int32_t i = 0; i < RBK_COUNT(agents); i++) {
        const json_t *sync =
            sync_of(shell_json(0, "runback verify fight.rbk --game '%s' --sync --ai %s --json", game, agents[i]));
        cr_assert(json_is_true(json_object_get(sync, "game_ok")));
        cr_assert_eq(json_array_size(json_object_get(sync, "agents")), 3);
    }
}

Test(sync, a_recorded_agent_that_names_a_file_is_not_opened) {
    write_text("walk.inputs", "50 forward\n");
    record_fight("script:walk.inputs");
    const json_t *sync = sync_of(shell_json(0, "runback verify fight.rbk --sync --json"));
    must_hold(get_text(get_item(sync, "skipped", 0), "reason"), "--ai");
    shell_exits(0, "runback verify fight.rbk --sync --ai script:walk.inputs");
}

typedef enum flaw { SOUND, GLOBAL_COUNTER, UNSAVED_COUNTER, UNSAVED_LATCH, LOSSY_MEMORY } flaw;

typedef struct walker {
    int32_t steps;
    bool late;
} walker;

static flaw planted;
static int32_t global_steps;

static rbk_status create(void *shared, const rbk_agent_start *start, void **self, rbk_error *failure) {
    (void)shared, (void)start;
    *self = calloc(1, sizeof(walker));
    return *self ? RBK_OK : rbk_fail_memory(failure);
}

static rbk_status act(void *agent, int32_t seat, rbk_input *input, rbk_error *failure) {
    (void)seat, (void)failure;
    walker *self = agent;
    *input = (planted == GLOBAL_COUNTER ? global_steps++ : self->steps++) % 7 == 0;
    if (planted == UNSAVED_LATCH) {
        self->late |= self->steps > 500;
        *input = self->late;
    }
    return RBK_OK;
}

static rbk_status save(const void *agent, rbk_save_kind kind, rbk_buffer *out, rbk_error *failure) {
    (void)kind;
    rbk_buffer_add(out, &((const walker *)agent)->steps, sizeof(int32_t));
    return rbk_buffer_check(out, failure);
}

static rbk_status load(void *agent, rbk_save_kind kind, rbk_bytes bytes, rbk_error *failure) {
    (void)failure;
    if (planted != UNSAVED_COUNTER && (planted != LOSSY_MEMORY || kind == RBK_SAVE_SNAPSHOT))
        memcpy(&((walker *)agent)->steps, bytes.data, sizeof(int32_t));
    return RBK_OK;
}

static const rbk_agent_api walker_agent = {.size = sizeof(rbk_agent_api),
                                           .version = RBK_AGENT_VERSION,
                                           .name = "walker",
                                           .create = create,
                                           .destroy = free,
                                           .act = act,
                                           .save = save,
                                           .load = load};

static const rbk_game_api *duel;

static void step_with_a_global(const void *rules, int32_t *state, const rbk_input *inputs, rbk_events *events) {
    duel->step(rules, state, inputs, events);
    state[0] += ++global_steps == 20;
}

/* The results last until the next call. */
static const json_t *check(flaw which, bool spoil_game) {
    static json_t *results;
    const rbk_agent_api *const kinds[] = {&walker_agent};
    rbk_catalog only_walker = {kinds, 1, NULL};
    loaded_recording recording = {0};
    planted = which;
    json_decref(results);
    must(recording_load(&recording, "fight.rbk", NULL, false, &error));
    duel = recording.game->api;
    rbk_game_api spoiled = *duel;
    spoiled.step = step_with_a_global;
    recording.game->api = spoil_game ? &spoiled : duel;
    rbk_arena arena = {0};
    rbk_agent_spec ai;
    sync_result result;
    must(rbk_agent_spec_parse(&only_walker, "walker", &arena, &ai, &error));
    must(sync_check(&(sync_config){&only_walker, &ai, RBK_NOBODY}, &recording, &arena, &result, &error));
    results = sync_json(&result);
    rbk_arena_free(&arena);
    recording.game->api = duel;
    recording_unload(&recording);
    cr_assert_eq(json_is_true(json_object_get(results, "ok")), which == SOUND && !spoil_game);
    return spoil_game ? results : get_item(results, "agents", 0);
}

static const char *save_fault_of(flaw which) {
    const json_t *row = check(which, false);
    cr_assert(json_is_true(json_object_get(row, "deterministic")));
    return get_text(json_object_get(row, "save_fault"), "message");
}

Test(sync, planted_agents_are_caught) {
    record_fight("random");
    cr_assert_str_empty(save_fault_of(SOUND));
    must_hold(get_text(json_object_get(check(GLOBAL_COUNTER, false), "determinism_fault"), "message"),
              "frame 1: p2.input");
    must_hold(save_fault_of(UNSAVED_COUNTER), "frame 1: p2.input");
    must_hold(save_fault_of(UNSAVED_LATCH), "rewind to frame 300");
    must_hold(save_fault_of(LOSSY_MEMORY), "its memory");
}

Test(sync, a_game_with_a_global_is_caught) {
    record_fight("random");
    const json_t *fault = json_object_get(check(SOUND, true), "game_fault");
    cr_assert_eq((int32_t)get_number(fault, "frame"), 10);
    cr_assert_str_eq(get_text(fault, "field"), open_duel("")->info->state.items[0].name);
}

#include "tools/bench/workloads.h"

#include "games/duel/duel.h"
#include "platform/files.h"
#include "run/record_session.h"
#include "tools/compare/compare.h"
#include "tools/verify/verify.h"

#include <runback/script.h>

enum { STEP_PASSES = 4, REFERENCE_FRAMES = 6000, COMPARE_SEEDS = 16, BRAWL_FRAMES = 2400, AVOID_PASSES = 50 };
enum { GHOST_PLAYERS = 3, GHOST_SESSIONS = 8, GHOST_FRAMES = 18000 };

#define TEXT(bench, ...) rbk_arena_print(&(bench)->arena, __VA_ARGS__)

static rbk_status make_spec(bench_data *bench, const char *name, const char *path, rbk_agent_spec *spec,
                            rbk_error *error) {
    return rbk_agent_spec_make(bench->config->rules.catalog, name, path, (rbk_options){0}, &bench->arena, spec, error);
}

/* A script that ran out would flatter every figure, so each is written out again as a loop. */
static rbk_status loop_script(const bench_data *bench, const rbk_script *script, bench_script *made, rbk_error *error) {
    rbk_buffer text = {0};
    int32_t length = rbk_min(rbk_max(rbk_script_length(script), 1), BENCH_FRAMES);
    for (int32_t frame = 0; frame < BENCH_FRAMES; frame++)
        made->inputs[frame] = rbk_script_input(script, frame % length);
    for (int32_t start = 0, end = 0; start < length; start = end) {
        while (++end < length && made->inputs[end] == made->inputs[start]) {
        }
        rbk_buffer_print(&text, "%d ", end - start);
        if (made->inputs[start])
            rbk_input_describe(bench->config->rules.game->info, made->inputs[start], &text);
        rbk_buffer_print(&text, "\n");
    }
    rbk_buffer_print(&text, "repeat\n");
    rbk_status status = rbk_file_write(made->agent.path, &text, false, error);
    rbk_buffer_free(&text);
    return status;
}

static rbk_status prepare_script(bench_data *bench, int32_t index, const char *path, rbk_error *error) {
    bench_script *made = &bench->scripts[index];
    *made = (bench_script){
        .paths = {TEXT(bench, "%s/%d.rbk", bench->folder, index), TEXT(bench, "%s/%d-lean.rbk", bench->folder, index)},
        .inputs = RBK_NEW(&bench->arena, rbk_input, BENCH_FRAMES)};
    const char *looped = TEXT(bench, "%s/%d.inputs", bench->folder, index);
    RBK_TRY(make_spec(bench, "script", looped, &made->agent, error));
    RBK_TRY(rbk_arena_check(&bench->arena, error));

    rbk_data *data = NULL;
    rbk_script script = {0};
    RBK_TRY(rbk_data_open(NULL, &data, error));
    rbk_status status = rbk_script_load(&script, data, path, bench->config->rules.game->info->buttons, error);
    if (status == RBK_OK)
        status = loop_script(bench, &script, made, error);
    rbk_script_free(&script);
    rbk_data_close(data);
    return status;
}

static rbk_status write_synthetic_script(bench_data *bench, rbk_error *error) {
    rbk_buffer text = {0};
    make_input_script(&text);
    bench->synthetic_script = TEXT(bench, "%s/made-up.inputs", bench->folder);
    rbk_status status = rbk_file_write(bench->synthetic_script, &text, false, error);
    rbk_buffer_free(&text);
    return status;
}

static rbk_status open_brawl(const char *battle, rbk_game **game, rbk_error *error) {
    const rbk_game_api *api = NULL;
    rbk_data *data = NULL;
    RBK_TRY(rbk_game_find("brawl", 0, &api, error));
    RBK_TRY(rbk_data_open(NULL, &data, error));
    return rbk_game_open(api, (rbk_options){&(rbk_option){"battle", battle}, 1}, data, game, error);
}

rbk_status bench_data_open(bench_data *bench, rbk_error *error) {
    rbk_names scripts = bench->config->scripts;
    RBK_TRY(rbk_folder_make_temporary(&bench->arena, &bench->folder, error));
    if (scripts.count == 0)
        RBK_TRY(write_synthetic_script(bench, error));
    int32_t count = rbk_max(scripts.count, BENCH_SCRIPTS);
    bench->scripts = RBK_NEW(&bench->arena, bench_script, count);
    bench->queries = RBK_NEW(&bench->arena, rbk_avoidance, BENCH_QUERIES);
    RBK_TRY(rbk_arena_check(&bench->arena, error));
    for (int32_t i = 0; i < count; i++) {
        const char *path = scripts.count > 0 ? scripts.items[i % scripts.count] : bench->synthetic_script;
        RBK_TRY(prepare_script(bench, i, path, error));
        bench->script_count++;
    }

    RBK_TRY(make_spec(bench, "adaptive", NULL, &bench->adaptive, error));
    RBK_TRY(make_spec(bench, "random", NULL, &bench->random, error));
    make_avoidance_queries(bench->queries, BENCH_QUERIES);
    RBK_TRY(open_brawl("field", &bench->brawls[0], error));
    return open_brawl("horde", &bench->brawls[1], error);
}

void bench_data_close(bench_data *bench) {
    for (int32_t i = 0; i < bench->script_count; i++) {
        rbk_file_remove(bench->scripts[i].agent.path);
        rbk_file_remove(bench->scripts[i].paths[0]);
        rbk_file_remove(bench->scripts[i].paths[1]);
    }
    if (bench->synthetic_script)
        rbk_file_remove(bench->synthetic_script);
    if (bench->folder)
        rbk_file_remove(bench->folder);
    ghost_model_free(bench->ghost);
    rbk_game_close(bench->brawls[0]);
    rbk_game_close(bench->brawls[1]);
    rbk_arena_free(&bench->arena);
}

static rbk_part_set touch_all_pairs(const rbk_duel_rules *rules, const rbk_duel_state *state) {
    rbk_figure first = rbk_duellist_figure(&state->duellists[0], rules->corners[0].fighter),
               second = rbk_duellist_figure(&state->duellists[1], rules->corners[1].fighter);
    return rbk_parts_touched_by_all_pairs(&first, UINT32_MAX, &second);
}

/* Each script fights the next, which is a third of the way through. */
rbk_status work_step(bench_data *bench, int32_t all_pairs, int64_t *done, rbk_error *error) {
    const rbk_game *game = bench->config->rules.game;
    for (int32_t i = 0; i < bench->script_count * (all_pairs ? 1 : STEP_PASSES); i++) {
        const rbk_input *first = bench->scripts[i % bench->script_count].inputs,
                        *second = bench->scripts[(i + 1) % bench->script_count].inputs;
        rbk_duel_state state;
        rbk_event items[16];
        RBK_TRY(rbk_game_start(game, (uint64_t)i, (int32_t *)&state, error));
        for (int32_t frame = 0; frame < (all_pairs ? REFERENCE_FRAMES : BENCH_FRAMES); frame++, ++*done) {
            rbk_input inputs[] = {first[frame], second[(frame + BENCH_FRAMES / 3) % BENCH_FRAMES]};
            game->api->step(game->rules, (int32_t *)&state, inputs, &(rbk_events){items, 0, RBK_COUNT(items)});
            if (all_pairs)
                bench->sink = touch_all_pairs(game->rules, &state);
        }
    }
    return RBK_OK;
}

/* The whole of `compare`, but for drawing its report. */
rbk_status work_compare(bench_data *bench, int32_t variant, int64_t *done, rbk_error *error) {
    (void)variant;
    compare_config config = {.rules = bench->config->rules,
                             .ais = {&bench->adaptive, 1},
                             .opponents = bench->config->personas,
                             .seeds = COMPARE_SEEDS};
    config.rules.jobs = 1;
    config.rules.progress = NULL;
    json_t *results = json_object();
    compare_result result;
    rbk_status status = compare_run(&config, &result, error);
    if (status == RBK_OK)
        status = compare_put_json(&result, results, error);
    *done += result.frames;
    compare_result_free(&result);
    json_decref(results);
    return status;
}

rbk_status work_record(bench_data *bench, int32_t lean, int64_t *done, rbk_error *error) {
    for (bench_script *each = bench->scripts; each < bench->scripts + bench->script_count; each++) {
        record_config config = {.game = bench->config->rules.game,
                                .agents = {&each->agent, &bench->adaptive},
                                .seed = 1 + (uint64_t)(each - bench->scripts),
                                .matches = INT32_MAX,
                                .frames = BENCH_FRAMES,
                                .file = {.path = each->paths[lean]},
                                .lean = lean};
        rbk_ending ending = {0};
        rbk_file_remove(each->paths[lean]);
        RBK_TRY(record_session(&config, &ending, NULL, error));
        each->bytes[lean] = ending.bytes;
        *done += ending.frames;
    }
    return RBK_OK;
}

rbk_status work_verify(bench_data *bench, int32_t lean, int64_t *done, rbk_error *error) {
    for (const bench_script *each = bench->scripts; each < bench->scripts + bench->script_count; each++) {
        verify_result verified;
        rbk_status status = verify_file(each->paths[lean], NULL, &verified, error);
        if (status == RBK_OK && !verified.ok)
            status = rbk_fail(error, RBK_ERROR_MISMATCH, "a fresh recording fails to verify: %s", verified.message);
        *done += verified.frames;
        verify_result_free(&verified);
        RBK_TRY(status);
    }
    return RBK_OK;
}

static rbk_status play_session(const rbk_game *game, const rbk_agent_spec *const *agents, uint64_t seed, int32_t frames,
                               int64_t *done, rbk_error *error) {
    rbk_session_config config = {.game = game, .seed = seed};
    rbk_session *session = NULL;
    rbk_status status = RBK_OK;
    for (int32_t side = 0; status == RBK_OK && side < RBK_SIDES; side++)
        status = rbk_agent_spec_open(agents[side], config.game, &config.agents[side], error);
    if (status == RBK_OK)
        status = rbk_session_create(&config, &session, error);
    for (int32_t frame = 0; status == RBK_OK && frame < frames; frame++, ++*done)
        status = rbk_session_step(session, NULL, error);
    rbk_session_destroy(session);
    rbk_agent_close(config.agents[0]);
    rbk_agent_close(config.agents[1]);
    return status;
}

/* Each of the first few full recordings is one player's. */
rbk_status work_fit_ghost(bench_data *bench, int32_t variant, int64_t *done, rbk_error *error) {
    (void)variant;
    ghost_source sources[GHOST_PLAYERS];
    for (int32_t i = 0; i < GHOST_PLAYERS; i++)
        sources[i] = (ghost_source){.path = bench->scripts[i].paths[0], .player = bench->scripts[i].paths[0]};
    ghost_fit_config config = {.game = bench->config->rules.game, .sources = sources, .source_count = GHOST_PLAYERS};

    ghost_model_free(bench->ghost);
    *done += (int64_t)GHOST_PLAYERS * BENCH_FRAMES;
    return ghost_fit(&config, &bench->ghost, error);
}

rbk_status work_play_ghost(bench_data *bench, int32_t variant, int64_t *done, rbk_error *error) {
    (void)variant;
    fitted_ghost ghost;
    fitted_ghost_start(&ghost, bench->ghost, RBK_NOBODY);
    rbk_agent_spec opponent = {.text = "ghost", .kind = &ghost.api, .path = bench->folder};
    const rbk_agent_spec *agents[RBK_SIDES] = {&opponent, &bench->adaptive};
    for (uint64_t seed = 1; seed <= GHOST_SESSIONS; seed++)
        RBK_TRY(play_session(bench->config->rules.game, agents, seed, GHOST_FRAMES, done, error));
    return RBK_OK;
}

/* The march and the clash, which cost the most. */
rbk_status work_brawl(bench_data *bench, int32_t horde, int64_t *done, rbk_error *error) {
    const rbk_agent_spec *agents[RBK_SIDES] = {&bench->adaptive, &bench->random};
    return play_session(bench->brawls[horde], agents, 1, BRAWL_FRAMES, done, error);
}

rbk_status work_avoid(bench_data *bench, int32_t variant, int64_t *done, rbk_error *error) {
    (void)variant, (void)error;
    for (int32_t i = 0; i < AVOID_PASSES * BENCH_QUERIES; i++, ++*done)
        bench->sink = (uint32_t)rbk_avoid(&bench->queries[i % BENCH_QUERIES]).velocity.x;
    return RBK_OK;
}

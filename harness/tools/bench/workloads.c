#include "tools/bench/workloads.h"

#include "games/duel/duel.h"
#include "platform/files.h"
#include "platform/output.h"
#include "run/record_session.h"
#include "tools/compare/compare.h"
#include "tools/verify/verify.h"

#include <runback/script.h>

enum { STEP_PASSES = 4, REFERENCE_FRAMES = 6000, COMPARE_SEEDS = 16, BRAWL_FRAMES = 2400, AVOID_PASSES = 50 };

#define TEXT(shop, ...) rbk_arena_print(&(shop)->arena, __VA_ARGS__)

/* A script that ran out would flatter every figure, so each is written out again as a loop. */
static rbk_status loop_script(const workshop *shop, const rbk_script *script, take *made, rbk_error *error) {
    rbk_buffer text = {0};
    int32_t length = rbk_min(rbk_max(rbk_script_length(script), 1), BENCH_FRAMES);
    for (int32_t frame = 0; frame < BENCH_FRAMES; frame++)
        made->inputs[frame] = rbk_script_input(script, frame % length);
    for (int32_t start = 0, end = 0; start < length; start = end) {
        while (++end < length && made->inputs[end] == made->inputs[start]) {
        }
        rbk_buffer_print(&text, "%d ", end - start);
        if (made->inputs[start])
            rbk_input_describe(shop->config->rules.game->info, made->inputs[start], &text);
        rbk_buffer_print(&text, "\n");
    }
    rbk_buffer_print(&text, "repeat\n");
    rbk_status status = rbk_file_write(made->script, &text, false, error);
    rbk_buffer_free(&text);
    return status;
}

static rbk_status prepare_take(workshop *shop, int32_t index, const char *path, rbk_error *error) {
    take *made = &shop->takes[index];
    *made = (take){
        .script = TEXT(shop, "%s/%d.inputs", shop->folder, index),
        .paths = {TEXT(shop, "%s/%d.rbk", shop->folder, index), TEXT(shop, "%s/%d-lean.rbk", shop->folder, index)},
        .inputs = RBK_NEW(&shop->arena, rbk_input, BENCH_FRAMES)};
    made->agent = TEXT(shop, "script:%s", made->script);
    RBK_TRY(rbk_arena_check(&shop->arena, error));
    rbk_data *data = NULL;
    rbk_script script = {0};
    RBK_TRY(rbk_data_open(NULL, &data, error));
    rbk_status status = rbk_script_load(&script, data, path, shop->config->rules.game->info->buttons, error);
    if (status == RBK_OK)
        status = loop_script(shop, &script, made, error);
    rbk_script_free(&script);
    rbk_data_close(data);
    return status;
}

static rbk_status make_up_script(workshop *shop, rbk_error *error) {
    rbk_buffer text = {0};
    situations_write_script(&text);
    shop->made_up_script = TEXT(shop, "%s/made-up.inputs", shop->folder);
    rbk_status status = rbk_file_write(shop->made_up_script, &text, false, error);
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

rbk_status workshop_open(workshop *shop, rbk_error *error) {
    rbk_names scripts = shop->config->scripts;
    RBK_TRY(rbk_folder_make_temporary(&shop->arena, &shop->folder, error));
    if (scripts.count == 0)
        RBK_TRY(make_up_script(shop, error));
    int32_t count = rbk_max(scripts.count, BENCH_TAKES);
    shop->takes = RBK_NEW(&shop->arena, take, count);
    shop->situations = RBK_NEW(&shop->arena, rbk_avoidance, BENCH_SITUATIONS);
    RBK_TRY(rbk_arena_check(&shop->arena, error));
    for (int32_t i = 0; i < count; shop->take_count = ++i)
        RBK_TRY(
            prepare_take(shop, i, scripts.count > 0 ? scripts.items[i % scripts.count] : shop->made_up_script, error));
    situations_make(shop->situations, BENCH_SITUATIONS);
    RBK_TRY(open_brawl("field", &shop->brawls[0], error));
    return open_brawl("horde", &shop->brawls[1], error);
}

void workshop_close(workshop *shop) {
    for (int32_t i = 0; i < shop->take_count; i++) {
        rbk_file_remove(shop->takes[i].script);
        rbk_file_remove(shop->takes[i].paths[0]);
        rbk_file_remove(shop->takes[i].paths[1]);
    }
    if (shop->made_up_script)
        rbk_file_remove(shop->made_up_script);
    if (shop->folder)
        rbk_file_remove(shop->folder);
    rbk_game_close(shop->brawls[0]);
    rbk_game_close(shop->brawls[1]);
    rbk_arena_free(&shop->arena);
}

static rbk_part_set touch_all_pairs(const rbk_duel_rules *rules, const rbk_duel_state *state) {
    rbk_figure first = rbk_duellist_figure(&state->duellists[0], rules->corners[0].fighter),
               second = rbk_duellist_figure(&state->duellists[1], rules->corners[1].fighter);
    return rbk_parts_touched_by_all_pairs(&first, UINT32_MAX, &second);
}

/* Each script fights the next, which is a third of the way through. */
rbk_status work_step(workshop *shop, int32_t all_pairs, int64_t *done, rbk_error *error) {
    const rbk_game *game = shop->config->rules.game;
    for (int32_t i = 0; i < shop->take_count * (all_pairs ? 1 : STEP_PASSES); i++) {
        const rbk_input *first = shop->takes[i % shop->take_count].inputs,
                        *second = shop->takes[(i + 1) % shop->take_count].inputs;
        rbk_duel_state state;
        rbk_event items[16];
        RBK_TRY(rbk_game_start(game, (uint64_t)i, (int32_t *)&state, error));
        for (int32_t frame = 0; frame < (all_pairs ? REFERENCE_FRAMES : BENCH_FRAMES); frame++, ++*done) {
            rbk_input inputs[] = {first[frame], second[(frame + BENCH_FRAMES / 3) % BENCH_FRAMES]};
            game->api->step(game->rules, (int32_t *)&state, inputs, &(rbk_events){items, 0, RBK_COUNT(items)});
            if (all_pairs)
                shop->kept = touch_all_pairs(game->rules, &state);
        }
    }
    return RBK_OK;
}

/* The whole of `compare`, but for drawing its report. */
rbk_status work_compare(workshop *shop, int32_t variant, int64_t *done, rbk_error *error) {
    (void)variant;
    compare_config config = {.rules = shop->config->rules, .seeds = COMPARE_SEEDS};
    RBK_TRY(rbk_agent_specs_parse(config.rules.catalog, (rbk_names){(const char *[]){"adaptive"}, 1}, &shop->arena,
                                  &config.ais, error));
    RBK_TRY(
        rbk_agent_specs_parse(config.rules.catalog, shop->config->personas, &shop->arena, &config.opponents, error));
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

rbk_status work_record(workshop *shop, int32_t lean, int64_t *done, rbk_error *error) {
    for (take *each = shop->takes; each < shop->takes + shop->take_count; each++) {
        record_config config = {.catalog = shop->config->rules.catalog,
                                .game = shop->config->rules.game,
                                .agents = {each->agent, "adaptive"},
                                .seed = 1 + (uint64_t)(each - shop->takes),
                                .matches = INT32_MAX,
                                .frames = BENCH_FRAMES,
                                .file = {.path = each->paths[lean]},
                                .lean = lean};
        rbk_ending ending = {0};
        scorer score = {0};
        rbk_file_remove(each->paths[lean]);
        rbk_status status = record_session(&config, &ending, &score, error);
        scorer_free(&score);
        RBK_TRY(status);
        each->bytes[lean] = ending.bytes;
        *done += ending.frames;
    }
    return RBK_OK;
}

rbk_status work_verify(workshop *shop, int32_t lean, int64_t *done, rbk_error *error) {
    for (const take *each = shop->takes; each < shop->takes + shop->take_count; each++) {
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

/* The march and the clash, which cost the most. */
rbk_status work_brawl(workshop *shop, int32_t horde, int64_t *done, rbk_error *error) {
    static const char *const agents[RBK_SIDES] = {"adaptive", "random"};
    rbk_session_config config = {.game = shop->brawls[horde], .seed = 1};
    rbk_session *session = NULL;
    rbk_status status = RBK_OK;
    for (int32_t side = 0; status == RBK_OK && side < RBK_SIDES; side++)
        status = rbk_agent_open(shop->config->rules.catalog, agents[side], config.game, &config.agents[side], error);
    if (status == RBK_OK)
        status = rbk_session_create(&config, &session, error);
    for (int32_t frame = 0; status == RBK_OK && frame < BRAWL_FRAMES; frame++, ++*done)
        status = rbk_session_step(session, NULL, error);
    rbk_session_destroy(session);
    rbk_agent_close(config.agents[0]);
    rbk_agent_close(config.agents[1]);
    return status;
}

rbk_status work_avoid(workshop *shop, int32_t variant, int64_t *done, rbk_error *error) {
    (void)variant, (void)error;
    for (int32_t i = 0; i < AVOID_PASSES * BENCH_SITUATIONS; i++, ++*done)
        shop->kept = (uint32_t)rbk_avoid(&shop->situations[i % BENCH_SITUATIONS]).velocity.x;
    return RBK_OK;
}

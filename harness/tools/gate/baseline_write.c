/* Writes a baseline file. */
#include "tools/gate/baseline_file.h"

#include "built_in_agents.h"
#include "platform/files.h"
#include "run/fingerprint.h"
#include "run/saved_files.h"
#include "tools/gate/plan.h"
#include "tools/gate/saved_check.h"
#include "tools/gate/stored_fights.h"

#include <runback/fixed.h>

#include <inttypes.h>

enum { SEEDS_A_LINE = 64, MATCHES_A_LINE = 32 };

static json_t *recording_json(const planned_recording *recording, const recording_scores *scores) {
    rbk_buffer advantages = {0};
    for (int32_t seed = 0; seed < TAKEOVER_SEEDS; seed++)
        rbk_buffer_print(&advantages, "%s%" PRId64, seed > 0 ? " " : "", scores->takeover[seed].advantage);
    json_t *saved =
        json_pack("{s:o,s:i,s:i,s:o}", "file", results_text(rbk_path_name(recording->entry->path)), "side",
                  recording->entry->side + 1, "frames", recording->frames, "hash", results_hash(recording->hash));
    put(saved, "shadow",
        json_pack("{s:I,s:I,s:o}", "actions", (json_int_t)scores->shadow.actions, "surprise",
                  (json_int_t)scores->shadow.surprise, "digest", results_hash(scores->shadow.digest)));
    put(saved, "takeover",
        json_pack("{s:i,s:s,s:o}", "exchanges", scores->takeover->exchanges, "advantages", rbk_buffer_text(&advantages),
                  "digest", results_hash(scores->takeover->digest)));
    rbk_buffer_free(&advantages);
    return saved;
}

/* Adds a line to each of the opponent's lists. */
static void put_seeds(const live_seed *seeds, int32_t first, int32_t end, json_t *saved) {
    enum { POINTS, DEALT, TAKEN, DIGESTS, LISTS };
    static const char *const keys[LISTS] = {"points", "dealt", "taken", "digests"};
    rbk_buffer lines[LISTS] = {0};
    for (int32_t i = first; i < end; i++) {
        const seed_score *score = &seeds[i].scores[CANDIDATE];
        const char *space = i > first ? " " : "";
        rbk_buffer_print(&lines[POINTS], "%c", POINT_DIGITS[score->points]);
        rbk_buffer_print(&lines[DEALT], "%s%" PRId64, space, score->dealt);
        rbk_buffer_print(&lines[TAKEN], "%s%" PRId64, space, score->taken);
        if (i < GATE_EXACT_SEEDS)
            rbk_buffer_print(&lines[DIGESTS], "%s%08" PRIx32, space, score->digest);
    }
    for (int32_t list = 0; list < LISTS; list++) {
        if (lines[list].size > 0)
            put_item(saved, keys[list], json_string(lines[list].data));
        rbk_buffer_free(&lines[list]);
    }
}

static void put_forecast(const match_result *matches, int32_t count, json_t *saved) {
    for (int32_t first = 0; first < count; first += MATCHES_A_LINE) {
        rbk_buffer line = {0};
        for (int32_t i = first; i < rbk_min(first + MATCHES_A_LINE, count); i++)
            rbk_buffer_print(&line, "%s%d %" PRId64 " %" PRId64, i > first ? " " : "", matches[i].points,
                             matches[i].balance, matches[i].damage);
        put_item(saved, "forecast", json_string(rbk_buffer_text(&line)));
        rbk_buffer_free(&line);
    }
}

/* A line for each look. */
static void put_moves(const reason_sums *moves, int32_t opponent, int32_t seeds, json_t *saved) {
    for (int32_t look = 0; look < looks_within(seeds); look++) {
        const int64_t *table = reason_sums_total(moves, opponent, CANDIDATE, look);
        rbk_buffer line = {0};
        for (int32_t i = 0; i < table_length(moves->shape); i++)
            rbk_buffer_print(&line, "%s%" PRId64, i > 0 ? " " : "", table[i]);
        put_item(saved, "moves", json_string(rbk_buffer_text(&line)));
        rbk_buffer_free(&line);
    }
}

static json_t *ghosts_json(const gate_plan *plan) {
    return json_pack("{s:s,s:i,s:o,s:o}", "release", ghost_agent.release, "seeds", plan->forecast_seeds, "recorded_ais",
                     results_names(plan->config->recorded_ais), "check", saved_check_json(plan->ghost_check));
}

/* A persona's or a script's file is data too, and may be retuned. */
static rbk_status put_own_file(const rbk_agent_spec *spec, json_t *saved, rbk_error *error) {
    rbk_data *data = NULL;
    if (!rbk_agent_traits_of(spec->kind).path_fixtures.folder)
        return RBK_OK;
    RBK_TRY(rbk_data_open(spec->data_folder, &data, error));
    rbk_status status =
        rbk_data_read(data, rbk_agent_traits_of(spec->kind).path_fixtures, spec->path, &(rbk_file){0}, error);
    put(saved, "data", saved_files_json(rbk_data_used(data)));
    rbk_data_close(data);
    return status;
}

static rbk_status put_opponent(const gate_plan *plan, const gate_measurements *measured, int32_t index,
                               json_t *opponents, rbk_error *error) {
    const planned_opponent *opponent = &plan->opponents[index];
    const live_results *live = &measured->opponents[index];
    json_t *saved = json_pack("{s:o}", "fingerprint", results_hash(opponent->fingerprint));
    if (opponent->recording_ids.count > 0)
        put(saved, "recordings", results_name_set(opponent->recording_ids));
    for (int32_t first = 0; first < live->count; first += SEEDS_A_LINE)
        put_seeds(live->seeds, first, rbk_min(first + SEEDS_A_LINE, live->count), saved);
    put_moves(&measured->moves, index, live->count, saved);
    put_forecast(live->forecast[CANDIDATE], plan->forecast_seeds * opponent->forecast_matches, saved);
    rbk_status status = put_own_file(&opponent->spec, saved, error);
    put(opponents, opponent->name, saved);
    return status;
}

static rbk_status put_contents(const gate_plan *plan, const gate_measurements *measured, json_t *file,
                               rbk_error *error) {
    const gate_config *config = plan->config;
    json_t *game = NULL;
    RBK_TRY(game_fingerprint(&config->rules, &game, error));
    put(file, "game", game);

    put(file, "scenarios", json_array());
    for (int32_t i = 0; i < config->scenarios.count; i++)
        put_item(file, "scenarios", results_text(rbk_path_name(config->scenarios.items[i])));
    put(file, "recordings", json_object());
    for (int32_t i = 0; i < config->recordings.count; i++)
        put(json_object_get(file, "recordings"), plan->recordings[i].id,
            recording_json(&plan->recordings[i], &measured->recordings[i][CANDIDATE]));
    put(file, "opponents", json_object());
    for (int32_t i = 0; i < plan->opponent_count; i++)
        RBK_TRY(put_opponent(plan, measured, i, json_object_get(file, "opponents"), error));
    const int32_t *rows = measured->moves.shape.rows;
    if (plan->opponent_count > 0)
        put(file, "moves", json_pack("{s:i,s:i}", "actions", rows[BY_ACTION], "contexts", rows[BY_CONTEXT]));
    if (plan->ghost_check)
        put(file, "ghosts", ghosts_json(plan));
    if (plan->opponent_count > 0)
        put(file, "data", saved_files_json(config->rules.game->files));
    return stored_fights_put(plan, file, error);
}

rbk_status baseline_file_write(const gate_plan *plan, const gate_measurements *measured, const gate_result *result,
                               rbk_error *error) {
    json_t *file = json_pack("{s:i,s:o,s:{}}", "runback_baseline", BASELINE_VERSION, "ai",
                             results_text(result->ais[CANDIDATE]), "summary");
    for (int32_t i = 0; i < RBK_LENGTH(result->accepted, accepted_figure); i++) {
        const accepted_figure *figure = &RBK_ITEMS(result->accepted, accepted_figure)[i];
        put(json_object_get(file, "summary"), figure->name, json_real(figure->after));
    }

    rbk_buffer text = {0};
    rbk_status status = put_contents(plan, measured, file, error);
    results_print(file, &text);
    if (status == RBK_OK)
        status = rbk_file_write(plan->config->baseline_path, &text, true, error);
    rbk_buffer_free(&text);
    json_decref(file);
    return status;
}

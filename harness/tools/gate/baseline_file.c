#include "tools/gate/baseline_file.h"

#include "platform/files.h"
#include "run/fingerprint.h"
#include "tools/gate/plan.h"

#include <runback/fixed.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { BASELINE_VERSION = 1, SEEDS_A_LINE = 64 };

static const char point_digits[] = "0123456789abcdefghijklmnopqrstuvw";
_Static_assert(sizeof point_digits == RBK_SIDES * WIN_POINTS * GATE_MAX_MATCHES + 2, "a digit for each score");

rbk_status baseline_file_open(const char *path, bool may_be_absent, baseline_file *file, rbk_error *error) {
    if (!rbk_path_exists(path) && may_be_absent)
        return RBK_OK;
    if (!rbk_path_exists(path))
        return rbk_fail(error, RBK_ERROR_USAGE, "%s: there is no such baseline; write it with --accept", path);

    rbk_buffer bytes = {0}, text = {0};
    json_error_t fault = {0};
    rbk_status status = rbk_file_read(path, &bytes, error);
    if (status == RBK_OK)
        status = rbk_text_decode((rbk_file){path, rbk_buffer_bytes(&bytes)}, &text, error);
    file->json = status == RBK_OK ? json_loads(text.data, 0, &fault) : NULL;
    rbk_buffer_free(&bytes);
    rbk_buffer_free(&text);
    RBK_TRY(status);

    double version = get_number(file->json, "runback_baseline");
    if (!file->json)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "%s:%d: this is not a baseline file (%s); restore it, or delete it and --accept again", path,
                        fault.line, fault.text);
    if (version < 1)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "%s: this JSON is not a baseline file; name one that --accept wrote, or a new file", path);
    if (version > BASELINE_VERSION)
        return rbk_fail(error, RBK_ERROR_VERSION,
                        "%s: the baseline is of version %.0f, and this build reads up to %d; use a newer Runback", path,
                        version, BASELINE_VERSION);
    return RBK_OK;
}

void baseline_file_close(baseline_file *file) {
    json_decref(file->json);
    file->json = NULL;
}

static const json_t *entry_of(const baseline_file *file, const char *section, const char *key) {
    return json_object_get(json_object_get(file->json, section), key);
}

static uint64_t get_hash(const json_t *object, const char *key) {
    return strtoull(get_text(object, key), NULL, 16);
}

/* Bounded, so that sums of an edited file's numbers can't overflow. */
static int64_t bounded(int64_t number) {
    const int64_t bound = (int64_t)1 << 46;
    if (number < -bound)
        return -bound;
    return number > bound ? bound : number;
}

static int64_t get_whole(const json_t *object, const char *key) {
    return bounded(json_integer_value(json_object_get(object, key)));
}

static int32_t get_count(const json_t *object, const char *key) {
    return (int32_t)(get_whole(object, key) & INT32_MAX);
}

bool baseline_file_recording(const baseline_file *file, const char *id, stored_recording *recording) {
    const json_t *saved = entry_of(file, "recordings", id);
    const json_t *shadow = json_object_get(saved, "shadow"), *takeover = json_object_get(saved, "takeover");
    recording->side = get_count(saved, "side") - 1;
    recording->frames = get_count(saved, "frames");
    recording->scores.shadow =
        (shadow_score){get_whole(shadow, "actions"), get_whole(shadow, "surprise"), get_hash(shadow, "digest")};
    char *numbers = (char *)get_text(takeover, "advantages");
    for (int32_t seed = 0; seed < TAKEOVER_SEEDS; seed++)
        recording->scores.takeover[seed] = (takeover_score){.advantage = bounded(strtoll(numbers, &numbers, 10)),
                                                            .exchanges = get_count(takeover, "exchanges"),
                                                            .digest = get_hash(takeover, "digest")};
    return saved != NULL;
}

int32_t baseline_file_recording_count(const baseline_file *file) {
    return (int32_t)json_object_size(json_object_get(file->json, "recordings"));
}

static const char *digits_of(const json_t *line) {
    return json_is_string(line) ? json_string_value(line) : "?";
}

bool baseline_file_opponent(const baseline_file *file, const char *name, stored_opponent *opponent) {
    const json_t *saved = entry_of(file, "opponents", name);
    *opponent = (stored_opponent){get_hash(saved, "fingerprint"), 0, json_object_get(saved, "recordings")};
    EACH(line, saved, "points") {
        opponent->seeds += (int32_t)strlen(digits_of(line));
    }
    return saved != NULL;
}

bool stored_ghost_is_made_of(const stored_opponent *ghost, rbk_names recording_ids) {
    for (int32_t i = 0; i < recording_ids.count; i++)
        if (!json_object_get(ghost->recordings, recording_ids.items[i]))
            return false;
    return json_object_size(ghost->recordings) == (size_t)recording_ids.count;
}

bool baseline_file_figure(const baseline_file *file, const char *name, double *value) {
    *value = json_number_value(entry_of(file, "summary", name));
    return json_is_number(entry_of(file, "summary", name));
}

rbk_status baseline_file_seeds(const baseline_file *file, const gate_config *config, const char *name, live_seed *seeds,
                               rbk_error *error) {
    const json_t *saved = entry_of(file, "opponents", name);
    char *digests = (char *)get_text(saved, "digests");
    int32_t count = 0;
    EACH(line, saved, "points") {
        for (const char *digit = digits_of(line); *digit && count < config->max_seeds; digit++, count++) {
            const char *found = strchr(point_digits, *digit);
            if (!found || found - point_digits > points_a_seed(config))
                return rbk_fail(error, RBK_ERROR_FORMAT,
                                "%s: the points of '%s' are damaged; restore the file, or --accept again",
                                config->baseline_path, name);
            uint32_t digest = count < GATE_FIRST_LOOK ? (uint32_t)strtoul(digests, &digests, 16) : 0;
            seeds[count].scores[BASELINE] = (seed_score){(int32_t)(found - point_digits), digest};
        }
    }
    return RBK_OK;
}

rbk_status baseline_file_game_change(const baseline_file *file, const tournament_rules *rules, rbk_arena *arena,
                                     const char **changed, rbk_error *error) {
    json_t *game = NULL;
    RBK_TRY(game_fingerprint(rules, &game, error));
    const char *key = changed_key(game, json_object_get(file->json, "game"));
    *changed = key ? rbk_arena_print(arena, "%s", key) : NULL;
    json_decref(game);
    return RBK_OK;
}

static json_t *recording_json(const planned_recording *recording, const recording_scores *scores) {
    rbk_buffer advantages = {0};
    for (int32_t seed = 0; seed < TAKEOVER_SEEDS; seed++)
        rbk_buffer_print(&advantages, "%s%" PRId64, seed > 0 ? " " : "", scores->takeover[seed].advantage);
    json_t *saved = json_pack("{s:o,s:i,s:i}", "file", results_text(rbk_path_name(recording->entry->path)), "side",
                              recording->entry->side + 1, "frames", recording->frames);
    put(saved, "shadow",
        json_pack("{s:I,s:I,s:o}", "actions", (json_int_t)scores->shadow.actions, "surprise",
                  (json_int_t)scores->shadow.surprise, "digest", results_hash(scores->shadow.digest)));
    put(saved, "takeover",
        json_pack("{s:i,s:s,s:o}", "exchanges", scores->takeover->exchanges, "advantages", rbk_buffer_text(&advantages),
                  "digest", results_hash(scores->takeover->digest)));
    rbk_buffer_free(&advantages);
    return saved;
}

static json_t *opponent_json(const planned_opponent *opponent, const live_results *live) {
    json_t *saved = json_pack("{s:o}", "fingerprint", results_hash(opponent->fingerprint));
    if (opponent->recording_ids.count > 0)
        put(saved, "recordings", results_name_set(opponent->recording_ids));

    rbk_buffer digests = {0};
    for (int32_t seed = 0; seed < rbk_min(live->count, GATE_FIRST_LOOK); seed++)
        rbk_buffer_print(&digests, "%s%08" PRIx32, seed > 0 ? " " : "", live->seeds[seed].scores[CANDIDATE].digest);
    put_text(saved, "digests", rbk_buffer_text(&digests));
    rbk_buffer_free(&digests);

    for (int32_t first = 0; first < live->count; first += SEEDS_A_LINE) {
        char line[SEEDS_A_LINE + 1] = "";
        for (int32_t seed = first; seed < rbk_min(first + SEEDS_A_LINE, live->count); seed++)
            line[seed - first] = point_digits[live->seeds[seed].scores[CANDIDATE].points];
        put_item(saved, "points", json_string(line));
    }
    return saved;
}

rbk_status baseline_file_write(const gate_plan *plan, const gate_measurements *measured, const gate_result *result,
                               rbk_error *error) {
    json_t *game = NULL;
    RBK_TRY(game_fingerprint(&plan->config->rules, &game, error));
    json_t *figures = json_object(), *recordings = json_object(), *opponents = json_object();
    json_t *file = json_pack("{s:i,s:o,s:o,s:o,s:o,s:o}", "runback_baseline", BASELINE_VERSION, "ai",
                             results_text(result->ais[CANDIDATE]), "summary", figures, "game", game, "recordings",
                             recordings, "opponents", opponents);
    if (!file)
        return rbk_fail_memory(error);

    for (int32_t i = 0; i < RBK_LENGTH(result->accepted, accepted_figure); i++) {
        const accepted_figure *figure = &RBK_ITEMS(result->accepted, accepted_figure)[i];
        put(figures, figure->name, json_real(figure->after));
    }
    for (int32_t i = 0; i < plan->config->recordings.count; i++)
        put(recordings, plan->recordings[i].entry->id,
            recording_json(&plan->recordings[i], &measured->recordings[i][CANDIDATE]));
    for (int32_t i = 0; i < plan->opponent_count; i++)
        put(opponents, plan->opponents[i].name, opponent_json(&plan->opponents[i], &measured->opponents[i]));

    rbk_buffer text = {0};
    results_print(file, &text);
    rbk_status status = rbk_file_write(plan->config->baseline_path, &text, true, error);
    rbk_buffer_free(&text);
    json_decref(file);
    return status;
}

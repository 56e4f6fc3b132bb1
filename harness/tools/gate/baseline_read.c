/* Reads a baseline file. People and tools edit these, so every value is checked, and none is ever taken as 0. */
#include "tools/gate/baseline_file.h"

#include "built_in_agents.h"
#include "platform/files.h"
#include "reports/seed.h"
#include "run/saved_files.h"
#include "run/text_list.h"
#include "tools/gate/saved_check.h"

#include <runback/fixed.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_SUM ((int64_t)1 << 46) /* so that sums of a file's numbers can't overflow */

/* Getters note the first fault and give a harmless value, so a whole file is read before one check. */
typedef struct reader {
    rbk_arena *arena;
    const char *place; /* what is being read, for the message */
    const char *fault;
} reader;

static void note_fault(reader *in, const char *key, const char *expected) {
    if (!in->fault)
        in->fault = rbk_arena_print(in->arena, "'%s' of %s should be %s", key, in->place, expected);
}

static json_t *read_member(reader *in, const json_t *object, const char *key, json_type type, const char *expected) {
    json_t *value = json_object_get(object, key);
    if (value && json_typeof(value) == type)
        return value;
    note_fault(in, key, expected);
    return NULL;
}

static json_t *read_object(reader *in, const json_t *object, const char *key) {
    return read_member(in, object, key, JSON_OBJECT, "an object");
}

static const char *read_text(reader *in, const json_t *object, const char *key) {
    const json_t *value = read_member(in, object, key, JSON_STRING, "text");
    return value ? json_string_value(value) : "";
}

/* Some JSON tools write 7 as 7.0. */
static int64_t read_whole(reader *in, const json_t *object, const char *key, int64_t low, int64_t high) {
    const json_t *value = json_object_get(object, key);
    double real = json_real_value(value);
    bool is_whole = json_is_integer(value) || (json_is_real(value) && real == trunc(real) && fabs(real) < 0x1p53);
    int64_t number = json_is_real(value) && is_whole ? (int64_t)real : json_integer_value(value);
    if (is_whole && number >= low && number <= high)
        return number;
    note_fault(in, key, rbk_arena_print(in->arena, "a whole number from %.0f to %.0f", (double)low, (double)high));
    return low;
}

static uint64_t read_hash(reader *in, const json_t *object, const char *key) {
    const char *text = read_text(in, object, key);
    if (strlen(text) != 16 || text[strspn(text, "0123456789abcdefABCDEF")])
        note_fault(in, key, "16 hexadecimal digits");
    return strtoull(text, NULL, 16);
}

/* A text, or a list of texts joined by the separator. */
static char *read_lines(reader *in, const json_t *object, const char *key, const char *separator) {
    if (!json_is_array(json_object_get(object, key)))
        return (char *)read_text(in, object, key);
    rbk_buffer text = {0};
    EACH(line, object, key) {
        if (!json_is_string(line))
            note_fault(in, key, "a list of texts");
        rbk_buffer_print(&text, "%s%s", json_is_string(line) ? json_string_value(line) : "", separator);
    }
    char *joined = (char *)rbk_arena_copy(in->arena, text.data, text.size);
    in->arena->failed |= text.failed;
    rbk_buffer_free(&text);
    return joined;
}

/* Takes the next of the numbers in a text. */
static int64_t next_number(reader *in, const char *key, char **text, int base) {
    const char *start = *text;
    int64_t number = strtoll(start, text, base);
    if (*text != start && (**text == ' ' || !**text) && number >= -MOST_SUM && number <= MOST_SUM)
        return number;
    note_fault(in, key, "a whole number for each seed");
    return 0;
}

static void read_recording(reader *in, const json_t *saved, stored_recording *recording) {
    recording->file = read_text(in, saved, "file");
    in->place = rbk_arena_print(in->arena, "the recording '%s'", recording->file);
    recording->side = (int32_t)read_whole(in, saved, "side", 1, RBK_SIDES) - 1;
    recording->frames = (int32_t)read_whole(in, saved, "frames", 0, INT32_MAX);
    recording->hash = json_object_get(saved, "hash") ? read_hash(in, saved, "hash") : 0;

    const json_t *shadow = read_object(in, saved, "shadow"), *takeover = read_object(in, saved, "takeover");
    recording->scores.shadow.actions = read_whole(in, shadow, "actions", 0, MOST_SUM);
    recording->scores.shadow.surprise = read_whole(in, shadow, "surprise", 0, MOST_SUM);
    recording->scores.shadow.digest = read_hash(in, shadow, "digest");

    takeover_score score = {.exchanges = (int32_t)read_whole(in, takeover, "exchanges", 0, INT32_MAX),
                            .digest = read_hash(in, takeover, "digest")};
    char *advantages = read_lines(in, takeover, "advantages", " ");
    for (int32_t seed = 0; seed < TAKEOVER_SEEDS; seed++) {
        score.advantage = next_number(in, "advantages", &advantages, 10);
        recording->scores.takeover[seed] = score;
    }
}

static void read_seeds(reader *in, const baseline_file *file, const json_t *saved, stored_opponent *opponent) {
    static const char digits[] = POINT_DIGITS;
    bool has_damage = file->version > 1;
    const char *points = read_lines(in, saved, "points", "");
    char *digests = read_lines(in, saved, "digests", " ");
    char *dealt = has_damage ? read_lines(in, saved, "dealt", " ") : NULL;
    char *taken = has_damage ? read_lines(in, saved, "taken", " ") : NULL;
    opponent->seed_count = rbk_min((int32_t)strlen(points), GATE_MAX_SEEDS);
    opponent->seeds = RBK_NEW(in->arena, seed_score, opponent->seed_count);

    for (int32_t i = 0; opponent->seeds && !in->fault && i < opponent->seed_count; i++) {
        seed_score *seed = &opponent->seeds[i];
        seed->points = (int32_t)strcspn(digits, (char[]){points[i], '\0'});
        if (seed->points > RBK_SIDES * WIN_POINTS * file->matches)
            note_fault(in, "points", "a score for each seed");
        if (i < digested_seeds(has_damage))
            seed->digest = (uint32_t)next_number(in, "digests", &digests, 16);
        seed->dealt = has_damage ? next_number(in, "dealt", &dealt, 10) : 0;
        seed->taken = has_damage ? next_number(in, "taken", &taken, 10) : 0;
    }
    if (has_damage && !in->fault && (dealt[strspn(dealt, " ")] || taken[strspn(taken, " ")]))
        note_fault(in, "points", "a score for each seed");
}

static void read_forecast(reader *in, const baseline_file *file, const json_t *saved, stored_opponent *ghost) {
    int32_t most = file->ghosts.seeds * RBK_SIDES * file->matches;
    char *text = read_lines(in, saved, "forecast", " ");
    ghost->forecast = RBK_NEW(in->arena, match_result, most);
    while (ghost->forecast && !in->fault && text[strspn(text, " ")] && ghost->forecast_count < most) {
        int64_t points = next_number(in, "forecast", &text, 10);
        match_result *match = &ghost->forecast[ghost->forecast_count++];
        match->points = (int32_t)points;
        match->balance = next_number(in, "forecast", &text, 10);
        match->damage = next_number(in, "forecast", &text, 10);
        if (points < 0 || points > WIN_POINTS || match->damage < 0)
            note_fault(in, "forecast", "the points, balance and damage of each match");
    }
    bool is_whole = ghost->forecast_count == most || ghost->forecast_count == most / RBK_SIDES;
    if (!is_whole || text[strspn(text, " ")])
        note_fault(in, "forecast", "the points, balance and damage of each match");
}

static void read_moves_shape(reader *in, baseline_file *file) {
    const json_t *saved = json_object_get(file->json, "moves");
    if (!saved)
        return;
    in->place = "'moves'";
    int32_t actions = (int32_t)read_whole(in, saved, "actions", 0, REASON_MOST_ROWS);
    int32_t contexts = (int32_t)read_whole(in, saved, "contexts", 0, REASON_MOST_ROWS);
    file->moves_shape = table_shape_of(actions, contexts, file->matches);
}

static void read_moves(reader *in, const baseline_file *file, const json_t *saved, stored_opponent *opponent) {
    int32_t count = looks_within(opponent->seed_count) * table_length(file->moves_shape), read = 0;
    if (count == 0)
        return;
    char *text = read_lines(in, saved, "moves", " ");
    opponent->moves = RBK_NEW(in->arena, int64_t, count);
    while (opponent->moves && !in->fault && read < count && text[strspn(text, " ")])
        opponent->moves[read++] = next_number(in, "moves", &text, 10);
    bool is_whole = read == count && !text[strspn(text, " ")];
    for (int32_t at = 0; is_whole && at < count; at += table_length(file->moves_shape))
        is_whole = table_is_possible(file->moves_shape, opponent->moves + at);
    if (!is_whole)
        note_fault(in, "moves", "the sums that --accept wrote");
}

static void read_ghosts(reader *in, baseline_file *file) {
    const json_t *saved = json_object_get(file->json, "ghosts");
    if (!saved)
        return;
    in->place = "'ghosts'";
    file->ghosts.release = read_text(in, saved, "release");
    if (!baseline_has_todays_ghosts(file))
        return;
    file->ghosts.seeds = (int32_t)read_whole(in, saved, "seeds", 1, GATE_MAX_FORECAST_SEEDS);
    file->ghosts.recorded_ais = saved_texts_read(saved, "recorded_ais", in->arena);
    file->ghosts.check = saved_check_read(json_object_get(saved, "check"), in->arena);
    if (!file->ghosts.check)
        note_fault(in, "check", "the check that --accept wrote");
}

static rbk_files read_files(reader *in, const json_t *object, const char *key) {
    rbk_files files = {0};
    if (json_object_get(object, key) && !saved_files_read(json_object_get(object, key), in->arena, &files))
        note_fault(in, key, "the files that --accept wrote");
    return files;
}

static void read_opponent(reader *in, const baseline_file *file, const json_t *saved, stored_opponent *opponent) {
    in->place = rbk_arena_print(in->arena, "the opponent '%s'", opponent->name);
    opponent->fingerprint = read_hash(in, saved, "fingerprint");
    opponent->recording_ids = get_name_set(saved, "recordings", in->arena);
    opponent->files = read_files(in, saved, "data");
    read_seeds(in, file, saved, opponent);
    if (file->moves_shape.rows[BY_MATCH] > 0)
        read_moves(in, file, saved, opponent);
    if (opponent->recording_ids.count > 0 && baseline_has_todays_ghosts(file))
        read_forecast(in, file, saved, opponent);
}

/* Beside the settings, `game` has a hash for each data file. */
static void read_game(reader *in, baseline_file *file) {
    const json_t *game = read_object(in, file->json, "game");
    rbk_names keys = get_name_set(file->json, "game", in->arena);
    rbk_option *settings = RBK_NEW(in->arena, rbk_option, keys.count);
    in->place = "'game'";
    file->game = read_text(in, game, "game");
    file->revision = (int32_t)read_whole(in, game, "revision", 0, INT32_MAX);
    if (!seed_from_json(json_object_get(game, "--seed"), &file->first_seed))
        note_fault(in, "--seed", "a whole number from 0, with all its digits");
    file->matches = (int32_t)read_whole(in, game, "--matches", 1, GATE_MAX_MATCHES);
    file->settings.items = settings;
    for (int32_t i = 0; settings && i < keys.count; i++) {
        const char *key = keys.items[i];
        if (!strpbrk(key, "/:") && rbk_choices_find("game revision --seed --matches", key) < 0)
            settings[file->settings.count++] = (rbk_option){key, read_text(in, game, key)};
    }
}

static void read_contents(reader *in, baseline_file *file) {
    const json_t *recordings = read_object(in, file->json, "recordings");
    const json_t *opponents = read_object(in, file->json, "opponents");
    file->data = read_files(in, file->json, "data");
    if (file->version > 1)
        read_member(in, file->json, "scenarios", JSON_ARRAY, "a list");
    EACH(name, file->json, "scenarios") {
        text_list_add(&file->scenarios, json_is_string(name) ? json_string_value(name) : "?", in->arena);
    }
    read_game(in, file);
    read_ghosts(in, file);
    read_moves_shape(in, file);

    rbk_names ids = get_name_set(file->json, "recordings", in->arena);
    file->recordings = RBK_NEW(in->arena, stored_recording, ids.count);
    for (int32_t i = 0; file->recordings && i < ids.count; file->recording_count = ++i) {
        file->recordings[i].id = ids.items[i];
        in->place = ids.items[i];
        read_recording(in, json_object_get(recordings, ids.items[i]), &file->recordings[i]);
    }
    rbk_names names = get_name_set(file->json, "opponents", in->arena);
    file->opponents = RBK_NEW(in->arena, stored_opponent, names.count);
    for (int32_t i = 0; file->opponents && i < names.count; file->opponent_count = ++i) {
        file->opponents[i].name = names.items[i];
        read_opponent(in, file, json_object_get(opponents, names.items[i]), &file->opponents[i]);
    }
}

static rbk_status load_json(const char *path, json_t **json, rbk_error *error) {
    rbk_buffer bytes = {0}, text = {0};
    json_error_t fault = {0};
    rbk_status status = rbk_file_read(path, &bytes, error);
    if (status == RBK_OK)
        status = rbk_text_decode((rbk_file){path, rbk_buffer_bytes(&bytes)}, &text, error);
    *json = status == RBK_OK ? json_loads(text.data, JSON_REJECT_DUPLICATES, &fault) : NULL;
    rbk_buffer_free(&bytes);
    rbk_buffer_free(&text);
    if (status != RBK_OK || *json)
        return status;
    return rbk_fail(error, RBK_ERROR_FORMAT,
                    "%s:%d: this is not a baseline file (%s); restore it, or delete it and --accept again", path,
                    fault.line, fault.text);
}

rbk_status baseline_file_open(const char *path, rbk_arena *arena, baseline_file *file, rbk_error *error) {
    if (!rbk_path_exists(path))
        return rbk_fail(error, RBK_ERROR_USAGE, "%s: there is no such baseline; write it with --accept", path);
    RBK_TRY(load_json(path, &file->json, error));
    if (!json_object_get(file->json, "runback_baseline"))
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "%s: this JSON is not a baseline file; name one that --accept wrote, or a new file", path);

    reader in = {.arena = arena, .place = "the baseline"};
    file->version = (int32_t)read_whole(&in, file->json, "runback_baseline", 1, INT32_MAX);
    if (file->version > BASELINE_VERSION)
        return rbk_fail(error, RBK_ERROR_VERSION,
                        "%s: the baseline is of version %d, and this build reads up to %d; use a newer Runback", path,
                        file->version, BASELINE_VERSION);
    read_contents(&in, file);
    if (in.fault)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: it is damaged: %s; restore it, or delete it and --accept again",
                        path, in.fault);
    return rbk_arena_check(arena, error);
}

void baseline_file_close(baseline_file *file) {
    json_decref(file->json);
    file->json = NULL;
}

const stored_opponent *baseline_file_opponent(const baseline_file *file, const char *name) {
    for (int32_t i = 0; i < file->opponent_count; i++)
        if (strcmp(file->opponents[i].name, name) == 0)
            return &file->opponents[i];
    return NULL;
}

bool baseline_has_todays_ghosts(const baseline_file *file) {
    return file->ghosts.release && strcmp(file->ghosts.release, ghost_agent.release) == 0;
}

bool baseline_file_figure(const baseline_file *file, const char *name, double *value) {
    const json_t *figure = json_object_get(json_object_get(file->json, "summary"), name);
    *value = json_number_value(figure);
    return json_is_number(figure);
}

/* The baseline as a file: an AI's results, seed by seed, so that no old build need be kept. docs/gate.md describes it.
 */
#include "tools/gate/trial.h"

#include "platform/files.h"
#include "platform/output.h"
#include "run/fingerprint.h"

#include <runback/fixed.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    BASELINE_VERSION = 1,
    SEEDS_A_LINE = 64,
    USUAL_SESSIONS = 8192 /* enough, over all opponents, for the usual margins */
};

static const char point_digits[] = "0123456789abcdefghijklmnopqrstuvw";
_Static_assert(sizeof point_digits == RBK_SIDES * WIN_POINTS * GATE_MAX_MATCHES + 2, "a digit for each score");

rbk_status baseline_open(trial *self, rbk_error *error) {
    const char *path = self->config->baseline;
    if (!rbk_path_exists(path))
        return self->config->accept
                   ? RBK_OK
                   : rbk_fail(error, RBK_ERROR_USAGE, "%s: there is no such baseline; write it with --accept", path);
    rbk_buffer bytes = {0}, text = {0};
    json_error_t fault = {0};
    rbk_status status = rbk_file_read(path, &bytes, error);
    if (status == RBK_OK)
        status = rbk_text_decode((rbk_file){path, rbk_buffer_bytes(&bytes)}, &text, error);
    self->stored = status == RBK_OK ? json_loads(text.data, 0, &fault) : NULL;
    rbk_buffer_free(&bytes);
    rbk_buffer_free(&text);
    RBK_TRY(status);
    double version = get_number(self->stored, "runback_baseline");
    if (!self->stored)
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

static uint64_t get_hash(const json_t *object, const char *key) {
    return strtoull(get_text(object, key), NULL, 16);
}

/* Bounded, so that sums of an edited file's numbers can't overflow. */
static int64_t bounded(int64_t number) {
    const int64_t bound = (int64_t)1 << 46;
    return number < -bound ? -bound : number > bound ? bound : number;
}

static int64_t get_whole(const json_t *object, const char *key) {
    return bounded(json_integer_value(json_object_get(object, key)));
}

static void read_recording(const json_t *saved, exhibit *item) {
    const json_t *shadow = json_object_get(saved, "shadow"), *takeover = json_object_get(saved, "takeover");
    item->shadow[BASELINE] =
        (shadow_score){get_whole(shadow, "actions"), get_whole(shadow, "surprise"), get_hash(shadow, "digest")};
    char *numbers = (char *)get_text(takeover, "advantages");
    for (int32_t seed = 0; seed < TAKEOVER_SEEDS; seed++)
        item->takeover[BASELINE][seed] =
            (takeover_score){bounded(strtoll(numbers, &numbers, 10)),
                             (int32_t)(get_whole(takeover, "exchanges") & INT32_MAX), 0, get_hash(takeover, "digest")};
}

void baseline_read_recordings(trial *self) {
    const json_t *all = json_object_get(self->stored, "recordings");
    int32_t known = 0, count = self->config->recordings.count;
    bool lost = false;
    for (exhibit *item = self->exhibits; item < self->exhibits + count; item++) {
        const json_t *saved = json_object_get(all, item->entry->id);
        item->known = saved != NULL;
        known += item->known;
        if (!saved)
            continue;
        read_recording(saved, item);
        lost |= (item->shadow[BASELINE].actions > 0 && !self->predicts) ||
                (item->takeover[BASELINE][0].exchanges > 0 && !self->plays);
        if (get_whole(saved, "side") == item->entry->side + 1 &&
            (!item->playable || get_whole(saved, "frames") == item->frames))
            continue;
        item->known = false;
        put(trial_add_check(
                self, WORDS(self, "recording:%s", item->entry->path), "shadow", INCONCLUSIVE,
                "stale: its length or --side is not what the baseline measured; run --accept to renew the baseline"),
            "stale", json_true());
    }
    if (lost)
        trial_add_check(self, "abilities", "abilities", INCONCLUSIVE, ABILITIES_DIFFER);
    if (known < count)
        trial_note(
            self,
            WORDS(self,
                  "New since the baseline, and so verified but not compared: %d of the recordings. --accept adds them.",
                  count - known));
    if ((size_t)known < json_object_size(all))
        trial_note(self, WORDS(self, "The baseline also holds %d recordings that are not on these paths.",
                               (int32_t)json_object_size(all) - known));
}

static rbk_status read_points(trial *self, const json_t *saved, opponent *rival, rbk_error *error) {
    int32_t *seeds = &rival->stored_seeds, most = RBK_SIDES * WIN_POINTS * self->config->rules.matches;
    EACH(line, saved, "points") {
        for (const char *digit = json_is_string(line) ? json_string_value(line) : "?";
             *digit && *seeds < self->config->max_seeds; digit++) {
            const char *found = strchr(point_digits, *digit);
            if (!found || found - point_digits > most)
                return rbk_fail(error, RBK_ERROR_FORMAT,
                                "%s: the points of '%s' are damaged; restore the file, or --accept again",
                                self->config->baseline, rival->name);
            rival->points[BASELINE][(*seeds)++] = (uint8_t)(found - point_digits);
        }
    }
    char *digests = (char *)get_text(saved, "digests");
    for (int32_t seed = 0; seed < GATE_FIRST_LOOK; seed++)
        rival->digests[BASELINE][seed] = (uint32_t)strtoul(digests, &digests, 16);
    rival->stale = *seeds == 0 ? "the baseline holds no matches against it" : NULL;
    return RBK_OK;
}

rbk_status baseline_read_opponents(trial *self, rbk_error *error) {
    json_t *game = NULL;
    RBK_TRY(game_fingerprint(&self->config->rules, &game, error));
    const char *key = changed_key(game, json_object_get(self->stored, "game"));
    const char *game_change = key ? WORDS(self, "%s has changed since the baseline", key) : NULL;
    json_decref(game);
    for (opponent *rival = self->opponents; rival < self->opponents + self->opponent_count; rival++) {
        const json_t *saved = json_object_get(json_object_get(self->stored, "opponents"), rival->name);
        if (!saved)
            rival->stale = "the baseline never met this opponent";
        else if (game_change)
            rival->stale = game_change;
        else if (rival->sources && !json_equal(rival->sources, json_object_get(saved, "recordings")))
            rival->stale = "some of this player's recordings are gone";
        else if (get_hash(saved, "fingerprint") != rival->fingerprint)
            rival->stale = "this opponent fights differently now";
        else
            RBK_TRY(read_points(self, saved, rival, error));
    }
    return RBK_OK;
}

static json_t *recording_json(trial *self, const exhibit *item) {
    const shadow_score *shadow = &item->shadow[CANDIDATE];
    const takeover_score *takeover = item->takeover[CANDIDATE];
    json_t *saved = json_pack("{s:o,s:i,s:i}", "file", results_text(rbk_path_name(item->entry->path)), "side",
                              item->entry->side + 1, "frames", item->frames);
    put(saved, "shadow",
        json_pack("{s:I,s:I,s:o}", "actions", (json_int_t)shadow->actions, "surprise", (json_int_t)shadow->bits,
                  "digest", results_hash(shadow->digest)));
    const char *advantages = "";
    for (int32_t seed = 0; seed < TAKEOVER_SEEDS; seed++)
        advantages = WORDS(self, "%s%s%" PRId64, advantages, seed > 0 ? " " : "", takeover[seed].advantage);
    put(saved, "takeover",
        json_pack("{s:i,s:s,s:o}", "exchanges", takeover->exchanges, "advantages", advantages, "digest",
                  results_hash(takeover->digest)));
    return saved;
}

static json_t *opponent_json(trial *self, const opponent *rival) {
    int32_t seeds = rival->seeds;
    const char *digests = "";
    for (int32_t seed = 0; seed < rbk_min(seeds, GATE_FIRST_LOOK); seed++)
        digests = WORDS(self, "%s%s%08" PRIx32, digests, seed > 0 ? " " : "", rival->digests[CANDIDATE][seed]);
    json_t *saved = json_pack("{s:o,s:O*,s:s}", "fingerprint", results_hash(rival->fingerprint), "recordings",
                              rival->sources, "digests", digests);
    for (int32_t first = 0; first < seeds; first += SEEDS_A_LINE) {
        char line[SEEDS_A_LINE + 1] = "";
        for (int32_t seed = first; seed < rbk_min(first + SEEDS_A_LINE, seeds); seed++)
            line[seed - first] = point_digits[rival->points[CANDIDATE][seed]];
        put_item(saved, "points", json_string(line));
    }
    return saved;
}

/* Adds one figure to the file's summary, and to the results beside what the old file had. */
static void summarise(trial *self, json_t *summary_figures, const char *name, const char *measured_in, double value) {
    enum { KEPT_DIGITS = 10000 };
    value = (double)(int64_t)(value * KEPT_DIGITS + (value < 0 ? -0.5 : 0.5)) / KEPT_DIGITS;
    put(summary_figures, name, json_real(value));
    put_item(self->results, "accepted",
             json_pack("{s:o,s:s,s:O?,s:f}", "name", results_text(name), "unit", measured_in, "before",
                       json_object_get(json_object_get(self->stored, "summary"), name), "after", value));
    self->comparisons++;
}

static json_t *summary_json(trial *self) {
    json_t *figures = json_object();
    double bits = 0, actions = 0, advantage = 0, exchanges = 0, pooled = 0;
    for (const exhibit *item = self->exhibits; item < self->exhibits + self->config->recordings.count; item++) {
        bits += (double)item->shadow[CANDIDATE].bits / RBK_ONE;
        actions += (double)item->shadow[CANDIDATE].actions;
        for (int32_t seed = 0; seed < TAKEOVER_SEEDS; seed++) {
            advantage += (double)item->takeover[CANDIDATE][seed].advantage;
            exchanges += item->takeover[CANDIDATE][seed].exchanges;
        }
    }
    if (actions > 0)
        summarise(self, figures, "shadow", "bits", bits / actions);
    if (exchanges > 0)
        summarise(self, figures, "takeover", "damage", advantage / exchanges);
    for (const opponent *rival = self->opponents; rival < self->opponents + self->opponent_count; rival++) {
        double rate = opponent_win_rate(self, rival, CANDIDATE, rival->seeds);
        summarise(self, figures, rival->name, "win_rate", rate);
        pooled += rate / self->opponent_count;
    }
    if (self->opponent_count > 0)
        summarise(self, figures, "pooled", "win_rate", pooled);
    return figures;
}

/* A usual --max-seeds is cut down to what this many opponents need; any other is taken at its word. */
static int32_t seeds_to_store(const trial *self) {
    enum { FEWEST = 256 };
    int32_t seeds = self->config->max_seeds;
    while (self->config->max_seeds == GATE_USUAL_MAX_SEEDS && seeds > FEWEST &&
           (int64_t)seeds * self->opponent_count >= USUAL_SESSIONS)
        seeds /= 2;
    return seeds;
}

rbk_status baseline_accept(trial *self, rbk_error *error) {
    json_t *game = NULL;
    RBK_TRY(measure_shadow(self, error));
    RBK_TRY(measure_takeover(self, 0, TAKEOVER_SEEDS, error));
    if (self->opponent_count > 0)
        RBK_TRY(measure_live(self, seeds_to_store(self), error));
    RBK_TRY(game_fingerprint(&self->config->rules, &game, error));
    json_t *recordings = json_object(), *opponents = json_object();
    json_t *file = json_pack("{s:i,s:o,s:o,s:o,s:o,s:o}", "runback_baseline", BASELINE_VERSION, "ai",
                             results_text(self->config->ai), "summary", summary_json(self), "game", game, "recordings",
                             recordings, "opponents", opponents);
    if (!file)
        return rbk_fail_memory(error);
    for (int32_t i = 0; i < self->config->recordings.count; i++)
        put(recordings, self->exhibits[i].entry->id, recording_json(self, &self->exhibits[i]));
    for (int32_t i = 0; i < self->opponent_count; i++)
        put(opponents, self->opponents[i].name, opponent_json(self, &self->opponents[i]));
    rbk_buffer text = {0};
    results_print(file, &text);
    rbk_status status = self->comparisons > 0 ? rbk_file_write(self->config->baseline, &text, true, error) : RBK_OK;
    rbk_buffer_free(&text);
    json_decref(file);
    return status;
}

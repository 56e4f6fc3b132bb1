/* The JSON files that commands read back: results, shards and baselines. */
#include "fuzz.h"

#include "run/shard.h"
#include "tools/gate/baseline_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHORT_ROUNDS " --set round_seconds=4 --jobs 1"
#define COMPARE "compare adaptive random --seeds 2" SHORT_ROUNDS
#define LIVE_GATE "gate --vs persona:rushdown --max-seeds 2" SHORT_ROUNDS
#define WHOLE_GATE LIVE_GATE " sam.rbk"

enum { GATED_SHARE = 16 }; /* one baseline in this many is also used in a gate, which is slow */

static void write_json(const char *path, const json_t *json) {
    char *text = json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY);
    write_file(path, (rbk_bytes){text, strlen(text)});
    free(text);
}

static void add_json_seed(const char *path) {
    json_t *json = json_load_file(path, 0, NULL);
    require(json != NULL, "a command leaves its results");
    char *text = json_dumps(json, JSON_COMPACT);
    add_seed((rbk_bytes){text, strlen(text)});
    free(text);
    json_decref(json);
}

static void must_run(const char *line) {
    rbk_error_print(&error, "runback %s", line);
    require(run_command(line) != 2, "the command runs");
}

static void add_results_of(const char *line) {
    must_run(rbk_arena_print(&texts, "%s --out seed", line));
    add_json_seed("seed/results.json");
}

static void record_player(void) {
    must_run("record --p1 persona:rushdown --p2 random --player Sam --matches 2 --set round_seconds=4 -o sam.rbk");
}

void run_results(const target *self, rbk_bytes input) {
    (void)input;
    run_command(rbk_arena_print(&texts, "report %s --plot --out out", self->file));
    run_command(rbk_arena_print(&texts, "report earlier.json %s %s --trend --out trend", self->file, self->file));
}

void seed_results(void) {
    record_player();
    add_results_of("predict sam.rbk --ai match --jobs 1");
    add_results_of("compare --recorded sam.rbk");
    add_results_of("compare adaptive random --sprt 0,50 --seeds 2" SHORT_ROUNDS);
    add_results_of("replay sam.rbk --ai random --seeds 1" SHORT_ROUNDS);
    add_results_of("ghost sam.rbk" SHORT_ROUNDS);
    add_results_of(WHOLE_GATE " --ai idle --baseline random");
    add_results_of(LIVE_GATE " --ai random --band 40,60");
    add_results_of(COMPARE " --vs idle --matches 2 --tag v1");
    require(rename("seed/results.json", "earlier.json") == 0, "the results can be kept");
    must_run("report earlier.json earlier.json --trend --out seed-trend");
    add_json_seed("seed-trend/results.json");
}

/* Sealed afresh, since no edited shard gets past its seal. */
void run_shard(const target *self, rbk_bytes input) {
    json_t *results = json_loadb(input.data, input.size, 0, NULL), *part = json_object_get(results, "shard");
    if (json_is_object(part)) {
        json_object_set_new(part, "seal", shard_seal(part));
        write_json(self->file, results);
    }
    json_decref(results);
    run_command(rbk_arena_print(&texts, "report %s --out out", self->file));
}

void seed_shard(void) {
    record_player();
    must_run(LIVE_GATE " --ai random --baseline accepted.json --accept");
    add_results_of(COMPARE " --shard 1/1");
    add_results_of(COMPARE " --vs idle --matches 2 --shard 1/1");
    add_results_of(WHOLE_GATE " --ai idle --baseline random --shard 1/1");
    add_results_of(LIVE_GATE " --ai idle --baseline accepted.json --shard 1/1");
    add_results_of(LIVE_GATE " --ai random --band 40,60 --shard 1/1");
}

void run_baseline(const target *self, rbk_bytes input) {
    baseline_file file = {0};
    bool opens = accepted(baseline_file_open(self->file, &texts, &file, &error));
    bool has_recordings = file.recording_count > 0;
    baseline_file_close(&file);
    if (opens && rbk_bytes_hash(input, 0) % GATED_SHARE == 0)
        run_command(rbk_arena_print(&texts, "%s --ai idle --baseline %s --out out",
                                    has_recordings ? WHOLE_GATE : LIVE_GATE, self->file));
}

void seed_baseline(void) {
    record_player();
    must_run(LIVE_GATE " --ai random --baseline live.json --accept");
    must_run(WHOLE_GATE " --ai random --baseline whole.json --accept");
    add_json_seed("live.json");
    add_json_seed("whole.json");
}

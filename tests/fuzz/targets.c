/* One program holds every target. libFuzzer passes over flags that start with two dashes, so these are ours:
 *   --list           prints each target's name and the runs of its short pass
 *   --target=NAME    picks one
 *   --seeds=FOLDER   first writes its seeds there
 *   --cpu=SECONDS    stops once the process has had that much CPU time */
#include "fuzz.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const target targets[] = {
    {"recording", RAW, 1000, run_recording, seed_recording, "tests/data/*.rbk", "input.rbk", NULL},
    {"records", PACKED, 1000, run_records, seed_records, NULL, NULL, NULL},
    {"fighter", TEXT, 700, run_setting, NULL, "fixtures/fighters/*", "input.fgt", "p1.fighter="},
    {"stage", TEXT, 500, run_setting, NULL, "fixtures/stages/*", "input.stage", "stage="},
    {"battle", TEXT, 150, run_battle, NULL, "fixtures/battles/skirmish.*", "input.battle", NULL},
    {"brawl", RAW, 500, run_brawl, seed_brawl, NULL, NULL, NULL},
    {"tactics", TEXT, 2000, run_agent, NULL, "fixtures/tactics/*", "input.tactics", "adaptive:tactics="},
    {"persona", TEXT, 2000, run_agent, NULL, "fixtures/personas/*", "input.persona", "persona:"},
    {"rival", TEXT, 2000, run_agent, NULL, "fixtures/rivals/*", "input.rival", "rival:"},
    {"script", TEXT, 1000, run_agent, NULL, "fixtures/scripts/*", "input.inputs", "script:"},
    {"scenario", TEXT, 1000, run_scenario, NULL, "fixtures/scenarios/*", "input.scenario", NULL},
    {"profile", TEXT, 1000, run_profile, NULL, "fixtures/profiles/*", NULL, NULL},
    {"table", TEXT, 3000, run_table, NULL, NULL, "input.csv", NULL},
    {"slippi", RAW, 2000, run_slippi, seed_slippi, NULL, "input.slp", NULL},
    {"memory", PACKED, 3000, run_memory, seed_memory, NULL, NULL, NULL},
    {"snapshot", RAW, 1000, run_snapshot, seed_snapshot, NULL, NULL, NULL},
    {"ghost", PACKED, 1000, run_ghost, seed_ghost, NULL, "input.ghost", NULL},
    {"child", PACKED, 3000, run_child, seed_child, NULL, NULL, NULL},
    {"child_game", PACKED, 3000, run_child_game, seed_child_game, NULL, NULL, NULL},
    {"results", JSON, 100, run_results, seed_results, "tests/compat/1/results.json", "input.json", NULL},
    {"shard", JSON, 100, run_shard, seed_shard, NULL, "input.json", NULL},
    {"baseline", JSON, 200, run_baseline, seed_baseline, "tests/compat/*/baseline.json", "input.json", NULL},
    {"config", TEXT, 2000, run_config, seed_config, NULL, "runback.ini", NULL},
    {"controls", TEXT, 1000, run_controls, seed_controls, NULL, NULL, NULL},
    {"journal", TEXT, 3000, run_journal, seed_journal, NULL, NULL, NULL},
    {"upload", PACKED, 500, run_upload, seed_upload, NULL, NULL, NULL},
    {"zip", RAW, 500, run_zip, NULL, NULL, "input.zip", NULL},
    {"library", RAW, 2000, run_library, seed_library, NULL, "input.so", NULL},
    {"core_option", TEXT, 3000, run_core_option, seed_core_option, NULL, NULL, NULL},
    {"policy", RAW, 2000, run_policy, seed_policy, NULL, NULL, NULL},
};

static const target *chosen;

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

/* What follows the flag, or NULL if it isn't given. */
static const char *flag_value(char **arguments, const char *flag) {
    for (; *arguments; arguments++)
        if (strncmp(*arguments, flag, strlen(flag)) == 0)
            return *arguments + strlen(flag);
    return NULL;
}

static void copy_samples(const char *pattern) {
    glob_t found;
    require(glob(rbk_arena_print(&texts, "%s/%s", SOURCE_ROOT, pattern), 0, NULL, &found) == 0, "there are samples");
    for (size_t i = 0; i < found.gl_pathc; i++)
        add_file_seed(found.gl_pathv[i]);
    globfree(&found);
}

/* libFuzzer's own limit is of wall time. On SIGUSR1 it finishes the input, prints its totals and exits with 0. */
static void limit_cpu(const char *text) {
    int64_t seconds = 0;
    timer_t timer;
    must(rbk_word_number(text, "--cpu", 1, INT32_MAX, &seconds, &error));
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGUSR1};
    struct itimerspec limit = {.it_value.tv_sec = (time_t)seconds};
    require(timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) == 0 && timer_settime(timer, 0, &limit, NULL) == 0,
            "the CPU timer starts");
}

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    (void)count;
    const char *name = flag_value(*arguments, "--target="), *seconds = flag_value(*arguments, "--cpu=");
    bool lists = flag_value(*arguments, "--list") != NULL;
    for (const target *each = targets; each < targets + RBK_COUNT(targets); each++)
        if (lists)
            printf("%s %d\n", each->name, each->runs);
        else if (name && strcmp(name, each->name) == 0)
            chosen = each;
    if (lists)
        exit(0);
    if (!chosen) {
        fprintf(stderr, "runback-fuzz: give --target=NAME, with a name from --list\n");
        exit(2);
    }
    support_start();
    seeds = flag_value(*arguments, "--seeds=");
    if (seeds && chosen->samples)
        copy_samples(chosen->samples);
    if (chosen->make_seeds)
        chosen->make_seeds();
    rbk_arena_free(&texts);
    if (seconds)
        limit_cpu(seconds);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    rbk_bytes input = {data, size};
    if (chosen->file)
        write_file(scratch(chosen->file), input);
    chosen->run(chosen, input);
    rbk_arena_free(&texts);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    size_t changed = 0;
    if (chosen->numbers == JSON)
        changed = seed % 32 != 0 ? change_json_value(data, size, most, seed) : 0;
    else if (seed % 3 == 0)
        changed = change_number(chosen->numbers, data, size, most, seed);
    return changed > 0 ? changed : LLVMFuzzerMutate(data, size, most);
}

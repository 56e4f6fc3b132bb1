/* What the gate's suites share. */
#pragma once

#include "support.h"

#include <stdlib.h>
#include <string.h>

/* Margins so wide that a few seeds can pass. */
#define FEW_SEEDS " --max-seeds 8 --margin pooled=90 --margin opponent=90 --margin balance=90"
#define STORED "runback gate replays --baseline base.json --vs script:sweeps" FEW_SEEDS

/* The tests may themselves be running under GitHub Actions. */
static inline void enter(void) {
    unsetenv("GITHUB_ACTIONS");
    unsetenv("GITHUB_STEP_SUMMARY");
    scratch_enter();
}

#define GATE_SUITE .init = enter, .fini = scratch_leave

static inline void record(const char *player, int seed) {
    shell_exits(0,
                "mkdir -p replays && runback record --p1 script:combo --p2 random --max-frames 1500 --player %s "
                "--seed %d -o replays/%s-%d.rbk",
                player, seed, player, seed);
}

static inline const json_t *check_named(const json_t *results, const char *name) {
    EACH(check, results, "checks") {
        if (strcmp(get_text(check, "name"), name) == 0)
            return check;
    }
    cr_assert_fail("there is no check called %s", name);
    return NULL;
}

static inline void expect(const json_t *results, const char *name, const char *verdict) {
    const json_t *check = check_named(results, name);
    cr_assert_str_eq(get_text(check, "verdict"), verdict, "%s: %s", name, get_text(check, "message"));
}

static inline void retune(const char *old, const char *new) {
    shell_exits(0, "mkdir -p data/fighters");
    write_text("data/fighters/ash.fgt", replaced(read_text(source_path("fixtures/fighters/ash.fgt")), old, new));
}

/* What the libFuzzer targets share. docs/internals/fuzzing.md describes them. */
#pragma once

#include "built_in_agents.h"
#include "run/record_session.h"

typedef enum form { RAW, TEXT, PACKED, JSON } form; /* how an input writes its numbers */

typedef struct target target;
struct target {
    const char *name;
    form numbers;
    int32_t runs; /* in the short pass */
    void (*run)(const target *self, rbk_bytes input);
    void (*make_seeds)(void); /* or NULL; it also makes any files that `run` needs */
    const char *samples;      /* a pattern for the project's files that are seeds as they stand; or NULL */
    const char *file;         /* the name under which the input is saved before `run`; or NULL */
    const char *use;          /* for text: what goes before its path to make a setting or an agent */
};

/* support.c */

extern rbk_error error;
extern rbk_game *duel;    /* with its default settings */
extern rbk_arena texts;   /* freed after each input */
extern const char *seeds; /* the folder that add_seed writes to; or NULL */

/* A broken promise is a finding, just as a crash is. */
void require(bool holds, const char *promise);
void must(rbk_status status);
/* Whether the status is RBK_OK. A refusal must say why. */
bool accepted(rbk_status status);

void support_start(void);
/* A path in this process's own folder, which is also its working folder. */
const char *scratch(const char *name);
void write_file(const char *path, rbk_bytes bytes);
void add_seed(rbk_bytes bytes);
void add_file_seed(const char *path);

rbk_status open_game(const char *name, rbk_options settings, rbk_game **game);
/* Records to scratch("fight.rbk"). */
rbk_status record(const char *first, const char *second, record_config config);
/* If the fight can be played at all, its recording must verify. */
void fight(const rbk_game *game, const char *first, const char *second, int32_t frames, rbk_bytes input);
/* Returns whether all the frames were played. */
bool play(rbk_session *session, int32_t frames);
/* As `runback predict` does, with a recording or else a table. */
void predict(const char *path, bool is_recording);

/* numbers.c */
/* Puts an extreme in place of one of the input's numbers. Returns the new size, or 0 if it changed nothing. */
size_t change_number(form numbers, uint8_t *data, size_t size, size_t most, uint64_t seed);

/* json_values.c */
/* Likewise for one value of a JSON object, at any depth. */
size_t change_json_value(uint8_t *data, size_t size, size_t most, uint64_t seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

/* commands.c */
/* The words after `runback`, parted by spaces. Returns the exit code. */
int run_command(const char *line);

/* recordings.c */
/* Gives each record a sound member. What isn't msgpack, or is past a limit, shares the last. */
void wrap_records(rbk_bytes records, bool compresses, rbk_buffer *file);
/* Adds the file's records, but for the one at `skipped`. The random id becomes zeroes, so that runs repeat. */
void unwrap_records(const char *path, int32_t skipped, rbk_buffer *records);
void run_recording(const target *self, rbk_bytes input);
void run_records(const target *self, rbk_bytes input);
void seed_recording(void);
void seed_records(void);

/* text.c */
void run_setting(const target *self, rbk_bytes input);
void run_agent(const target *self, rbk_bytes input);
void run_scenario(const target *self, rbk_bytes input);

/* profile.c */
void run_profile(const target *self, rbk_bytes input);

/* brawl.c */
void run_battle(const target *self, rbk_bytes input);
void run_brawl(const target *self, rbk_bytes input);
void seed_brawl(void);

/* tables.c */
void run_table(const target *self, rbk_bytes input);
void run_slippi(const target *self, rbk_bytes input);
void seed_slippi(void);

/* memory.c */
void run_memory(const target *self, rbk_bytes input);
void run_snapshot(const target *self, rbk_bytes input);
void seed_memory(void);
void seed_snapshot(void);

/* ghosts.c */
void run_ghost(const target *self, rbk_bytes input);
void seed_ghost(void);

/* child.c */
void run_child(const target *self, rbk_bytes input);
void seed_child(void);
/* Until child_forget, every child process answers with these replies. */
void child_prepare(rbk_bytes input);
void child_forget(void);

/* child_game.c */
void run_child_game(const target *self, rbk_bytes input);
void seed_child_game(void);

/* results.c */
void run_results(const target *self, rbk_bytes input);
void run_shard(const target *self, rbk_bytes input);
void run_baseline(const target *self, rbk_bytes input);
void seed_results(void);
void seed_shard(void);
void seed_baseline(void);

/* settings.c */
void run_config(const target *self, rbk_bytes input);
void run_controls(const target *self, rbk_bytes input);
void run_journal(const target *self, rbk_bytes input);
void seed_config(void);
void seed_controls(void);
void seed_journal(void);

/* uploads.c */
void run_upload(const target *self, rbk_bytes input);
void run_zip(const target *self, rbk_bytes input);
void seed_upload(void);

/* libraries.c */
void run_library(const target *self, rbk_bytes input);
void run_core_option(const target *self, rbk_bytes input);
void seed_library(void);
void seed_core_option(void);

/* policy.c */
void run_policy(const target *self, rbk_bytes input);
void seed_policy(void);

/* What the libFuzzer targets share. docs/internals/fuzzing.md describes them. */
#pragma once

#include "built_in_agents.h"
#include "run/record_session.h"

typedef enum form { RAW, TEXT, PACKED } form; /* how an input writes its numbers */

typedef struct target target;
struct target {
    const char *name;
    form numbers;
    int32_t runs; /* in the short pass */
    void (*run)(const target *self, rbk_bytes input);
    void (*make_seeds)(void); /* or NULL */
    const char *samples;      /* a pattern for the project's files that are seeds as they stand; or NULL */
    const char *file;         /* the name under which the input is saved before `run`; or NULL */
    const char *use;          /* for text: what goes before its path to make a setting or an agent */
};

/* support.c */

extern rbk_error error;
extern rbk_game *duel;    /* with its default settings */
extern rbk_arena texts;   /* freed after each input */
extern const char *seeds; /* the folder that add_seed writes to */

/* A broken promise is a finding, just as a crash is. */
void require(bool holds, const char *promise);
void must(rbk_status status);
/* Whether the status is RBK_OK. A refusal must say why. */
bool accepted(rbk_status status);

void support_start(void);
/* A path in this process's own folder. */
const char *scratch(const char *name);
void write_file(const char *path, rbk_bytes bytes);
void add_seed(rbk_bytes bytes);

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

/* recordings.c */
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

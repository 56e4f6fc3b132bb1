/* What the commands share. Each command is one file that defines a `command`. */
#pragma once

#include "platform/search.h"
#include "tools/gate/gate.h"

enum { EXIT_DONE = 0, EXIT_FAULT = 1, EXIT_UNUSABLE = 2, EXIT_INCONCLUSIVE = 3 };

typedef struct invocation invocation;

typedef struct command {
    const char *name;
    const char *usage; /* what follows the name */
    const char *summary, *example;
    const char *flags;           /* parted by spaces; flags.c describes each */
    const char *repeating_flags; /* those that repeat here, but not in every command; or NULL */
    int32_t least_words, most_words;
    bool takes_only_local_settings; /* the other settings are those of the files that it reads */
    rbk_status (*run)(invocation *call, rbk_error *error);
    /* Unless NULL, called if the command fails, even for wrong usage. It gets the flags that could be read. */
    void (*on_failure)(invocation *call, const char *message);
} command;

/* One run of one command. main.c frees all that it holds. */
struct invocation {
    const command *command;
    rbk_names words;   /* what isn't a flag */
    rbk_options flags; /* by long name, dashes included; a switch's value is "" */
    rbk_catalog catalog;
    const rbk_game_api *offered; /* from --game, or NULL */
    rbk_game *game;
    loaded_recording foreign; /* a recording that lends its game's outline */
    json_t *results;
    rbk_buffer output;       /* for standard output, unless --json or --quiet */
    bool is_presented;       /* it holds results, which are printed even if the command then fails */
    bool has_partial_report; /* in --out */
    int exit_code;
    struct {
        const char *stage;      /* or NULL */
        int64_t started, shown; /* nanoseconds */
        int64_t done_before;    /* the stage started, or RBK_NOBODY until that is known */
    } progress;
    rbk_arena arena;
};

extern const command bench_command, compare_command, demo_command, diff_command, exploit_command, export_command,
    gate_command, ghost_command, info_command, lint_command, play_command, watch_command, predict_command, ram_command,
    record_command, recover_command, replay_command, report_command, serve_command, verify_command;

#define GAME_FLAGS "--game --data --set"
#define REPORT_FLAGS "--out --tag"
#define OUTPUT_FLAGS "--json --quiet"

/* flags.c */
rbk_status flags_parse(invocation *call, int count, char **arguments, rbk_error *error);
void flags_describe(const command *which, rbk_buffer *help);
const char *flag_text(const invocation *call, const char *flag);
bool flag_given(const invocation *call, const char *flag);
/* Of a flag that exists, in any letter case; `*name` gets its usual spelling. */
bool flag_is_switch(const char *flag, const char **name);
rbk_status flag_required(const invocation *call, const char *flag, const char **text, rbk_error *error);
/* Every value of a flag that may repeat. */
rbk_names flag_values(invocation *call, const char *flag);
/* The same, each split as KEY=VALUE. */
rbk_status flag_options(invocation *call, const char *flag, rbk_options *options, rbk_error *error);
/* These leave the output alone when the flag is absent. */
rbk_status flag_number(const invocation *call, const char *flag, int32_t low, int32_t high, int32_t *value,
                       rbk_error *error);
rbk_status flag_seed(const invocation *call, uint64_t *seed, rbk_error *error);

/* unused_input.c */
/* Of each of these flags, which are parted by spaces, that was given. */
void warn_of_unused_flags(invocation *call, const char *flags, const char *reason);
/* Of each value that a later use of its flag replaces. */
void warn_of_replaced_flags(invocation *call);
/* Before the run. It returns how many files in --data could be loaded, which the check after the run takes. */
int32_t warn_of_stray_data(invocation *call);
void warn_of_unread_data(invocation *call, int32_t loadable);

/* config_file.c */
/* Adds the flags and paths of runback.ini, or of --config's file, that the command line doesn't override. */
rbk_status config_file_apply(invocation *call, rbk_error *error);

/* compare.c */
struct compare_result;
void compare_put_conditions(invocation *call, const struct compare_result *result, const shard_set *merged);
/* Given how the run or merge went: sets the exit code and presents the result, which it frees either way. `merged` is
 * NULL unless it is a merge. */
rbk_status compare_conclude(invocation *call, rbk_status status, struct compare_result *result, const shard_set *merged,
                            rbk_error *error);

/* gate.c */
/* Where failing fights are left. */
const char *gate_folder(const invocation *call);
/* The exit code, as `git bisect run` wants it if this was `gate --bisect`. */
int gate_bisect_code(const invocation *call);

/* verdict.c */
/* Checks before the work that the outputs can be written, and takes any earlier verdict out of them. */
rbk_status gate_prepare_outputs(const invocation *call, rbk_error *error);
void gate_note_failure(invocation *call, const char *message);
/* Sets the exit code, presents the results, and tells the CI service. */
rbk_status gate_deliver(invocation *call, const gate_result *result, rbk_error *error);

/* ghost.c */
/* `info`, for a `.ghost` file. */
rbk_status ghost_file_info(invocation *call, rbk_error *error);

/* slippi.c */
/* `info` and `export --actions`, for a Slippi file. */
rbk_status slippi_info(invocation *call, rbk_error *error);
rbk_status slippi_export(invocation *call, const char *path, rbk_error *error);
/* `info` for an archive's games. One that can't be read is named, and doesn't stop the rest. */
void slippi_info_each(invocation *call, rbk_names paths);
/* The path itself, if it is a Slippi file's; that of an archive's game, if it holds one and no recording; or NULL. */
const char *slippi_game_at(invocation *call, const char *path);

/* play.c */
struct play_page_config;
/* From the flags that `play` and `serve` share. */
rbk_status play_page_setup(invocation *call, struct play_page_config *page, rbk_error *error);

/* report.c and report_trend.c */
rbk_status report_load(const char *path, json_t **results, rbk_error *error);
/* `loaded` has the results that each of the call's words names. */
rbk_status report_trend(invocation *call, json_t *const *loaded, rbk_error *error);

/* report_fights.c */
struct document;
/* Gives the document's fights their viewer or their pictures, and warns of any whose recordings are gone. */
rbk_status report_include_fights(invocation *call, struct document *doc, const char *folder, rbk_error *error);

/* tags.c */
/* Adds the saved results' tags to `tags`. */
void tags_inherit(invocation *call, const json_t *saved, json_t *tags);
/* Gives the results their tags: those of --tag, over any that are `inherited`, which it takes over. */
rbk_status tags_put(invocation *call, json_t *inherited, rbk_error *error);

/* setup.c */
/* The built-in agents, and the game that --game offers. */
rbk_status setup_catalog(invocation *call, rbk_error *error);
rbk_status setup_agent(invocation *call, const char *text, rbk_agent_spec *spec, rbk_error *error);
rbk_status setup_agents(invocation *call, rbk_names texts, rbk_agent_specs *specs, rbk_error *error);
/* Opens `call->game` from --game, --data and --set. */
rbk_status setup_game(invocation *call, rbk_error *error);
/* --jobs, or all cores. */
rbk_status setup_jobs(const invocation *call, int32_t *jobs, rbk_error *error);
/* The game, with --seed, --matches, --jobs and --shard. */
rbk_status setup_tournament(invocation *call, tournament_rules *rules, rbk_error *error);
/* Makes --out's folder now, so that a long run can't end in nowhere to put it. */
rbk_status setup_out_folder(const invocation *call, rbk_error *error);
/* The agents, with `personas` or `rivals` replaced by every one that ships or is in --data. */
rbk_status setup_opponents(invocation *call, rbk_names given, rbk_agent_specs *opponents, rbk_error *error);
/* The sides' names from --player. */
rbk_status setup_players(invocation *call, const char *players[RBK_SIDES], rbk_error *error);
/* Without --game, recordings that are all of one built-in game choose it. Call it before setup_game. */
void setup_game_of(invocation *call, corpus recordings);
/* When every recording is of a game that keeps its own loop, agents are opened on its outline and not on the duel. */
rbk_status setup_outline(invocation *call, corpus recordings, tournament_rules *rules, rbk_error *error);

/* paths.c */
/* Prints each message, and lists it under `skipped`. */
void note_skipped(invocation *call, rbk_names messages);
/* Searches the words, and tells of what was passed over. */
rbk_status setup_files(invocation *call, const char *endings, rbk_search *found, rbk_error *error);
/* The recordings on those paths, with --side's player. `others`, unless NULL, gets the search without them. Anything
 * that can't be read is an error, as befits a verdict on them all. */
rbk_status setup_corpus(invocation *call, const char *other_endings, corpus *recordings, rbk_search *others,
                        rbk_error *error);
/* Likewise, but what can't be read in a folder or an archive is left out and named, and the exit code is 1. */
rbk_status setup_readable_corpus(invocation *call, const char *other_endings, corpus *recordings, rbk_names *others,
                                 rbk_error *error);

/* output.c */
#define TEXT_OF(call, ...) rbk_arena_print(&(call)->arena, __VA_ARGS__)
/* Adds a line to the output, with anything unsafe for a terminal replaced. */
void say(invocation *call, const char *line);
void warn(const char *message);
/* Warns of an incomplete recording, and sets the exit code for it. */
void note_ending(invocation *call, const rbk_ending *ending);
/* Starts the count, and the estimate of the time left, afresh. */
void show_stage(void *call, const char *stage);
void show_progress(void *call, int64_t done, int64_t total);
/* Describes the results in the output, and writes the report into the folder unless that is NULL. */
rbk_status present(invocation *call, const char *folder, rbk_error *error);
/* Marks the results as what was `finished` before an agent's `failure`, and presents them. The command still fails. */
void present_partial(invocation *call, const char *finished, const rbk_error *failure);
/* Prints the output, or the results under --json. */
rbk_status finish_output(invocation *call, rbk_error *error);

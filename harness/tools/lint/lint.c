#include "tools/lint/lint.h"

#include "games/brawl/battle.h"
#include "games/duel/duel.h"
#include "platform/files.h"
#include "tools/lint/profile.h"
#include "tools/lint/replaced_lines.h"
#include "tools/scenario/scenario_file.h"

typedef struct lint_context {
    rbk_file file;
    const rbk_catalog *catalog;
    const rbk_game *game;
    rbk_options settings;
    rbk_buffer faults, notes; /* a line each */
    rbk_arena arena;
} lint_context;

static rbk_status lint_fighter(lint_context *self, rbk_error *error) {
    const rbk_fighter *fighter = NULL;
    RBK_TRY(rbk_fighter_load(self->file, &self->arena, &fighter, error));
    rbk_fighter_lint(fighter, fighter, &self->faults);
    if (self->faults.size > 0 || self->game->api->open != rbk_duel.open)
        return RBK_OK;
    /* Then against the fighter that it would meet. */
    const rbk_fighter *opponent = ((const rbk_duel_rules *)self->game->rules)->corners[1].fighter;
    rbk_fighter_lint(fighter, opponent, &self->faults);
    return RBK_OK;
}

static rbk_status lint_stage(lint_context *self, rbk_error *error) {
    return rbk_stage_load(self->file, &self->arena, &(rbk_stage){0}, error);
}

static rbk_status lint_battle(lint_context *self, rbk_error *error) {
    return rbk_battle_load(self->file, &self->arena, &(rbk_battle){0}, error);
}

/* The agent that reads a file finds its faults. */
static rbk_status lint_by_opening(lint_context *self, const char *kind, const char *path, rbk_options options,
                                  rbk_error *error) {
    rbk_agent_spec spec;
    rbk_agent *agent = NULL;
    RBK_TRY(rbk_agent_spec_make(self->catalog, kind, path, options, &self->arena, &spec, error));
    if (rbk_agent_spec_open(&spec, self->game, &agent, error) == RBK_OK) {
        rbk_agent_close(agent);
        return RBK_OK;
    }
    const char *place = strstr(error->message, "': "); /* after the agent's name */
    return rbk_fail(error, RBK_ERROR_FORMAT, "%s", place ? place + 3 : error->message);
}

static rbk_status lint_tactics(lint_context *self, rbk_error *error) {
    rbk_option tactics = {"tactics", self->file.name};
    return lint_by_opening(self, "adaptive", NULL, (rbk_options){&tactics, 1}, error);
}

static rbk_status lint_script(lint_context *self, rbk_error *error) {
    return lint_by_opening(self, "script", self->file.name, (rbk_options){0}, error);
}

static rbk_status lint_persona(lint_context *self, rbk_error *error) {
    return lint_by_opening(self, "persona", self->file.name, (rbk_options){0}, error);
}

static rbk_status lint_rival(lint_context *self, rbk_error *error) {
    return lint_by_opening(self, "rival", self->file.name, (rbk_options){0}, error);
}

static rbk_status lint_scenario(lint_context *self, rbk_error *error) {
    scenario plan = {0};
    rbk_status status = scenario_load(&plan, self->file, self->catalog, self->game, error);
    for (int32_t i = 0; status == RBK_OK && i < RBK_LENGTH(plan.expectations, expectation); i++) {
        const expectation *expected = &RBK_ITEMS(plan.expectations, expectation)[i];
        if (expected->frame > plan.frames)
            rbk_buffer_print(&self->faults, "%s:%d: frame %d is never reached: the fight ends at frame %d\n",
                             self->file.name, expected->line, expected->frame, plan.frames);
    }
    scenario_free(&plan);
    return status;
}

static rbk_status lint_retro(lint_context *self, rbk_error *error) {
    return lint_profile(self->file, self->settings, &self->faults, &self->notes, error);
}

const char lint_endings[] = ".fgt .stage .tactics .inputs .persona .rival .scenario .battle .retro";
static rbk_status (*const checks[])(lint_context *self, rbk_error *error) = {lint_fighter,  lint_stage,   lint_tactics,
                                                                             lint_script,   lint_persona, lint_rival,
                                                                             lint_scenario, lint_battle,  lint_retro};

static rbk_status find_faults(lint_context *self, const char *text, rbk_error *error) {
    const char *ending = strrchr(rbk_path_name(self->file.name), '.');
    int32_t kind = ending ? rbk_choices_find(lint_endings, ending) : -1;
    if (kind < 0 && strstr(text, "_TACTIC")) /* tactics often come in a .txt */
        kind = rbk_choices_find(lint_endings, ".tactics");
    if (kind < 0)
        return rbk_fail(error, RBK_ERROR_USAGE,
                        "%s: its name doesn't say what kind of file it is; end it with one of: %s", self->file.name,
                        lint_endings);
    if (checks[kind](self, error) != RBK_OK)
        rbk_buffer_print(&self->faults, "%s\n", error->message);
    else
        RBK_TRY(lint_replaced_lines(self->file, &self->notes, error));
    return rbk_buffer_check(&self->faults, error);
}

static rbk_names split_lines(rbk_buffer *text, rbk_arena *arena) {
    const char **lines = RBK_NEW(arena, const char *, text->size / 2);
    int32_t count = 0;
    for (char *line = lines && text->size > 0 ? strtok(text->data, "\n") : NULL; line; line = strtok(NULL, "\n"))
        lines[count++] = rbk_arena_print(arena, "%s", line);
    return (rbk_names){lines, count};
}

rbk_status lint_file(const lint_config *config, rbk_arena *arena, lint_result *result, rbk_error *error) {
    rbk_buffer contents = {0};
    rbk_status status = rbk_file_read(config->path, &contents, error);
    lint_context self = {
        {config->path, rbk_buffer_bytes(&contents)}, config->catalog, config->game, .settings = config->settings};
    if (status == RBK_OK)
        status = find_faults(&self, rbk_buffer_text(&contents), error);
    *result = (lint_result){config->path, split_lines(&self.faults, arena), split_lines(&self.notes, arena)};

    rbk_arena_free(&self.arena);
    rbk_buffer_free(&self.faults);
    rbk_buffer_free(&self.notes);
    rbk_buffer_free(&contents);
    return status;
}

json_t *lint_json(const lint_result *result) {
    return json_pack("{s:o,s:b,s:o,s:o}", "path", results_text(result->path), "ok", result->faults.count == 0, "faults",
                     results_names(result->faults), "notes", results_names(result->notes));
}

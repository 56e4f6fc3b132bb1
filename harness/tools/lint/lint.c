#include "tools/lint/lint.h"

#include "games/brawl/battle.h"
#include "games/duel/duel.h"
#include "platform/files.h"
#include "tools/scenario/scenario_file.h"

typedef struct linter {
    rbk_file file;
    const rbk_catalog *catalog;
    const rbk_game *game;
    rbk_buffer *faults;
    rbk_arena arena;
} linter;

static rbk_status lint_fighter(linter *self, rbk_error *error) {
    const rbk_fighter *fighter = NULL;
    RBK_TRY(rbk_fighter_load(self->file, &self->arena, &fighter, error));
    size_t before = self->faults->size;
    rbk_fighter_lint(fighter, fighter, self->faults);
    if (self->faults->size > before || self->game->api->open != rbk_duel.open)
        return RBK_OK;
    /* Then against the fighter that it would meet. */
    const rbk_fighter *rival = ((const rbk_duel_rules *)self->game->rules)->corners[1].fighter;
    rbk_fighter_lint(fighter, rival, self->faults);
    return RBK_OK;
}

static rbk_status lint_stage(linter *self, rbk_error *error) {
    return rbk_stage_load(self->file, &self->arena, &(rbk_stage){0}, error);
}

static rbk_status lint_battle(linter *self, rbk_error *error) {
    return rbk_battle_load(self->file, &self->arena, &(rbk_battle){0}, error);
}

/* The agent that reads a file is its judge. */
static rbk_status lint_through(linter *self, const char *prefix, rbk_error *error) {
    rbk_agent *agent = NULL;
    if (rbk_agent_open(self->catalog, rbk_arena_print(&self->arena, "%s%s", prefix, self->file.name), self->game,
                       &agent, error) == RBK_OK) {
        rbk_agent_close(agent);
        return RBK_OK;
    }
    const char *place = strstr(error->message, "': "); /* after the agent's name */
    return rbk_fail(error, RBK_ERROR_FORMAT, "%s", place ? place + 3 : error->message);
}

static rbk_status lint_tactics(linter *self, rbk_error *error) {
    return lint_through(self, "adaptive:tactics=", error);
}

static rbk_status lint_script(linter *self, rbk_error *error) {
    return lint_through(self, "script:", error);
}

static rbk_status lint_persona(linter *self, rbk_error *error) {
    return lint_through(self, "persona:", error);
}

static rbk_status lint_scenario(linter *self, rbk_error *error) {
    scenario plan = {0};
    rbk_status status = scenario_load(&plan, self->file, self->catalog, self->game, error);
    for (int32_t i = 0; status == RBK_OK && i < RBK_LENGTH(plan.expectations, expectation); i++) {
        const expectation *expected = &RBK_ITEMS(plan.expectations, expectation)[i];
        if (expected->frame > plan.frames)
            rbk_buffer_print(self->faults, "%s:%d: frame %d is never reached: the fight ends at frame %d\n",
                             self->file.name, expected->line, expected->frame, plan.frames);
    }
    scenario_free(&plan);
    return status;
}

const char lint_endings[] = ".fgt .stage .tactics .inputs .persona .scenario .battle";
static rbk_status (*const linters[])(linter *self, rbk_error *error) = {
    lint_fighter, lint_stage, lint_tactics, lint_script, lint_persona, lint_scenario, lint_battle};

rbk_status lint_file(const char *path, const rbk_catalog *catalog, const rbk_game *game, rbk_buffer *faults,
                     rbk_error *error) {
    rbk_buffer contents = {0};
    rbk_status status = rbk_file_read(path, &contents, error);
    linter self = {{path, rbk_buffer_bytes(&contents)}, catalog, game, faults, {0}};
    const char *ending = strrchr(rbk_path_name(path), '.');
    int32_t kind = ending ? rbk_choices_find(lint_endings, ending) : -1;
    if (kind < 0 && strstr(rbk_buffer_text(&contents), "_TACTIC")) /* tactics often come in a .txt */
        kind = rbk_choices_find(lint_endings, ".tactics");
    if (status == RBK_OK && kind < 0)
        status =
            rbk_fail(error, RBK_ERROR_USAGE, "%s: its name doesn't say what kind of file it is; end it with one of: %s",
                     path, lint_endings);
    else if (status == RBK_OK && linters[kind](&self, error) != RBK_OK)
        rbk_buffer_print(faults, "%s\n", error->message);
    rbk_arena_free(&self.arena);
    rbk_buffer_free(&contents);
    return status;
}

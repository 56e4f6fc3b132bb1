/* Text formats. Each is linted, and then played with if it is accepted. */
#include "fuzz.h"

#include "tools/lint/lint.h"
#include "tools/scenario/scenario.h"
#include "tools/scenario/scenario_file.h"

#include <string.h>

enum { FRAMES = 300, MOST_SCENARIO_FRAMES = 1000 };

static const char *lint(const target *self) {
    const char *path = scratch(self->file);
    must(lint_file(&(lint_config){path, &built_in_catalog, .game = duel}, &texts, &(lint_result){0}, &error));
    return path;
}

void run_setting(const target *self, rbk_bytes input) {
    rbk_option setting = {0};
    rbk_game *game = NULL;
    must(rbk_option_parse(rbk_arena_print(&texts, "%s%s", self->use, lint(self)), &texts, &setting, &error));
    if (!accepted(open_game("duel", (rbk_options){&setting, 1}, &game)))
        return;
    fight(game, input.size % 2 ? "adaptive" : "persona:masher", "persona:rushdown", FRAMES, input);
    rbk_game_close(game);
}

void run_agent(const target *self, rbk_bytes input) {
    fight(duel, rbk_arena_print(&texts, "%s%s", self->use, lint(self)), "persona:rushdown", FRAMES, input);
}

/* A scenario may name files, and a made-up one must not reach any outside the scratch folder. */
static bool stays_in_folder(rbk_file file) {
    rbk_buffer text = {0};
    bool decodes = accepted(rbk_text_decode(file, &text, &error));
    bool stays = !decodes || (!strchr(rbk_buffer_text(&text), '/') && !strstr(rbk_buffer_text(&text), ".."));
    rbk_buffer_free(&text);
    return stays;
}

void run_scenario(const target *self, rbk_bytes input) {
    rbk_file file = {scratch(self->file), input};
    if (!stays_in_folder(file))
        return;
    scenario plan = {0};
    bool is_short = accepted(scenario_load(&plan, file, &built_in_catalog, duel, &error)) &&
                    (int64_t)plan.seeds * plan.frames <= MOST_SCENARIO_FRAMES;
    scenario_free(&plan);
    tournament_rules rules = {.catalog = &built_in_catalog, .game = duel, .first_seed = 1};
    rbk_agent_spec ai;
    must(rbk_agent_spec_parse(&built_in_catalog, "adaptive", &texts, &ai, &error));
    if (is_short)
        accepted(scenario_run(lint(self), &rules, &ai, scratch("out"), &texts, &(scenario_outcome){0}, &error));
}

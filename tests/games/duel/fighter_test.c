#include "games/duel/duel.h"
#include "support.h"

static rbk_arena arena;
static const rbk_fighter *fighter;

static const char *ash(void) {
    return read_text(source_path("fixtures/fighters/ash.fgt"));
}

static rbk_status load(const char *text) {
    return rbk_fighter_load((rbk_file){"my.fgt", {text, strlen(text)}}, &arena, &fighter, &error);
}

static const char *faults_of(const rbk_fighter *attacker, const rbk_fighter *defender) {
    rbk_buffer faults = {0};
    rbk_fighter_lint(attacker, defender, &faults);
    const char *text = text_of("%s", rbk_buffer_text(&faults));
    rbk_buffer_free(&faults);
    return text;
}

Test(fighter, the_fixtures_pass_lint_in_every_pairing) {
    const rbk_duel_rules *rules = open_duel("p2.fighter=bruno")->rules;
    for (int32_t pair = 0; pair < 4; pair++)
        cr_assert_str_empty(faults_of(rules->corners[pair / 2].fighter, rules->corners[pair % 2].fighter));
}

Test(fighter, lint_catches_a_low_punch_that_lands_high) {
    must(load(replaced(ash(), "poses low_ready low_jab", "poses jab_ready jab")));
    must_hold(faults_of(fighter, fighter), "'low_jab' is declared low, but");
}

Test(fighter, typos_give_the_line_and_the_cause) {
    static const struct {
        const char *old, *new, *cause;
    } typos[] = {
        {"\nhealth ", "\nhelth ", "health"},
        {"\nhealth ", "\nhealth x", "health"},
        {"poses jab_ready jab", "poses jab_redy jab", "jab_ready"},
        {"poses jab_ready jab", "poses jab_ready", "missing"},
        {"attack cross", "attack jab", "already"},
        {"buttons punch", "buttons jump", "punch or kick"},
    };
    for (int32_t i = 0; i < RBK_COUNT(typos); i++) {
        const char *text = ash(), *place = strstr(text, typos[i].old);
        int32_t line = 1;
        for (const char *at = text; place && at <= place; at++)
            line += *at == '\n';
        must_fail(load(replaced(text, typos[i].old, typos[i].new)), text_of("my.fgt:%d: ", line));
        must_hold(error.message, typos[i].cause);
    }
}

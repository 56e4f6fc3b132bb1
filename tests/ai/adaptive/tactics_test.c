#include "adaptive/tactics.h"
#include "support.h"

static rbk_arena arena;
static tactic_book book;

static rbk_status load(const char *text) {
    return tactic_book_read((rbk_file){"my.tactics", {text, strlen(text)}}, RBK_DUEL_RATE, &arena, &book, &error);
}

Test(tactics, reads_steps_and_skips_prose) {
    must(load("Some prose.\r\nBEGIN_TACTIC duck 1 0\r\nblock 0,5\r\nWalk B 1\r\nEND_TACTIC"));
    const tactic *duck = &book.tactics[0];
    cr_assert(book.count == 1 && duck->counter && duck->points == MIN_POINTS && duck->step_count == 2);
    cr_assert(duck->steps[0].kind == STEP_BLOCK && duck->steps[0].frames == RBK_DUEL_RATE / 2);
    cr_assert(duck->steps[1].kind == STEP_WALK && duck->steps[1].direction == RBK_DUEL_BACK);
}

Test(tactics, errors_give_the_line_and_the_cause) {
    must_fail(load("BEGIN_TACTIC a 0 50\nAtack\n"), "my.tactics:2: ");
    must_hold(error.message, "Attack");
    must_fail(load("BEGIN_TACTIC a 0 50\nBlock\n"), "Block SECONDS");
    must_fail(load("BEGIN_TACTIC a 0 50\nAttack\n"), "my.tactics:1: 'a' never ends");
    must_fail(load("BEGIN_TACTIC a 0 50\nEND_TACTIC\n"), "my.tactics:2: 'a' has no steps");
    must_fail(load("BEGIN_TACTIC a 0 50\nAttack\nEND_TACTIC\nBEGIN_TACTIC A 0 50\n"), "my.tactics:4: there is already");
    must_fail(load("BEGIN_TACTC a 0 50\nAttack\nEND_TACTIC\n"), "my.tactics:3: END_TACTIC has no BEGIN_TACTIC");
    must_fail(load(""), "no tactics");
}

#include "adaptive/tactics.h"

#include <runback/fixed.h>

typedef struct parser {
    tactic_book *book;
    rbk_arena *arena;
    tactic *open; /* the tactic being read, or NULL between tactics */
    int32_t open_line;
    int32_t frame_rate;
} parser;

/* In the order of step_kind. */
static const char step_names[] = "MoveToRange Attack Punish Block Dodge Wait Walk Jump JumpAttack END_TACTIC";

static const struct step_form {
    const char *form;
    bool range, direction, seconds;
} step_forms[] = {
    [STEP_MOVE_TO_RANGE] = {"MoveToRange RANGE", .range = true},
    [STEP_ATTACK] = {.form = "Attack"},
    [STEP_PUNISH] = {.form = "Punish"},
    [STEP_BLOCK] = {"Block SECONDS", .seconds = true},
    [STEP_DODGE] = {"Dodge SECONDS", .seconds = true},
    [STEP_WAIT] = {"Wait SECONDS", .seconds = true},
    [STEP_WALK] = {"Walk F|B|L|R SECONDS", .direction = true, .seconds = true},
    [STEP_JUMP] = {"Jump F|B|L|R", .direction = true},
    [STEP_JUMP_ATTACK] = {"JumpAttack F|B|L|R", .direction = true},
};

int32_t tactic_book_find(const tactic_book *book, const char *name) {
    for (int32_t i = 0; i < book->count; i++)
        if (rbk_word_is(book->tactics[i].name, name))
            return i;
    return RBK_NOBODY;
}

static rbk_status begin_tactic(parser *in, const rbk_line *line, rbk_error *error) {
    if (in->open)
        return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' from line %d is still open; put END_TACTIC before this line",
                        in->open->name, in->open_line);
    RBK_TRY(rbk_line_expect(line, 3, 3, "BEGIN_TACTIC NAME 0|1 POINTS", error));
    if (in->book->count == MAX_TACTICS)
        return rbk_fail(error, RBK_ERROR_LIMIT, "a file holds at most %d tactics", MAX_TACTICS);
    if (tactic_book_find(in->book, line->words[1]) != RBK_NOBODY)
        return rbk_fail(error, RBK_ERROR_FORMAT, "there is already a tactic called '%s'; rename one", line->words[1]);
    tactic *added = in->open = &in->book->tactics[in->book->count++];
    in->open_line = line->number;
    int32_t counter = 0;
    RBK_TRY(rbk_line_name(line, 1, in->arena, &added->name, error));
    RBK_TRY(rbk_line_number(line, 2, "the counter flag", 0, 1, &counter, error));
    RBK_TRY(rbk_line_number(line, 3, "the starting points", 0, INT32_MAX, &added->points, error));
    added->counter = counter;
    added->points = rbk_clamp(added->points, MIN_POINTS, MAX_POINTS);
    return RBK_OK;
}

static rbk_status end_tactic(parser *in, const rbk_line *line, rbk_error *error) {
    if (!in->open)
        return rbk_fail(error, RBK_ERROR_FORMAT, "END_TACTIC has no BEGIN_TACTIC above it; is that misspelt?");
    if (in->open->step_count == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' has no steps; add one or remove it", in->open->name);
    in->open = NULL;
    return rbk_line_expect(line, 0, 0, "END_TACTIC", error);
}

static rbk_status add_step(parser *in, const rbk_line *line, rbk_error *error) {
    static const rbk_input directions[] = {RBK_DUEL_FORWARD, RBK_DUEL_BACK, RBK_DUEL_LEFT, RBK_DUEL_RIGHT};
    if (in->open->step_count == MAX_STEPS)
        return rbk_fail(error, RBK_ERROR_LIMIT, "a tactic has at most %d steps", MAX_STEPS);
    int32_t kind = 0, direction = 0, thousandths = 0;
    RBK_TRY(rbk_choices_pick(step_names, "step", line->words[0], &kind, error));
    const struct step_form *form = &step_forms[kind];
    int32_t words = form->range + form->direction + form->seconds;
    RBK_TRY(rbk_line_expect(line, words, words, form->form, error));
    tactic_step *step = &in->open->steps[in->open->step_count++];
    if (form->range)
        RBK_TRY(rbk_line_number(line, 1, "a range", 0, RBK_DUEL_RANGES - 1, &step->range, error));
    if (form->direction)
        RBK_TRY(rbk_choices_pick("F B L R", "direction", line->words[1], &direction, error));
    if (form->seconds)
        RBK_TRY(rbk_word_thousandths(line->words[words], "the seconds", 0, 60000, &thousandths, error));
    step->kind = (step_kind)kind;
    step->direction = directions[direction];
    step->frames = (thousandths * in->frame_rate + 500) / 1000;
    step->text =
        rbk_arena_print(in->arena, "%.20s%s%.20s%s%.20s", line->words[0], words > 0 ? " " : "",
                        words > 0 ? line->words[1] : "", words > 1 ? " " : "", words > 1 ? line->words[2] : "");
    return rbk_arena_check(in->arena, error);
}

static rbk_status read_line(void *user, const rbk_line *line, rbk_error *error) {
    parser *in = user;
    if (rbk_word_is(line->words[0], "BEGIN_TACTIC"))
        return begin_tactic(in, line, error);
    if (rbk_word_is(line->words[0], "END_TACTIC"))
        return end_tactic(in, line, error);
    return in->open ? add_step(in, line, error) : RBK_OK;
}

rbk_status tactic_book_read(rbk_file file, int32_t frame_rate, rbk_arena *arena, tactic_book *book, rbk_error *error) {
    parser in = {.book = book, .arena = arena, .frame_rate = frame_rate};
    memset(book, 0, sizeof *book);
    RBK_TRY(rbk_text_check_definition(file, error));
    RBK_TRY(rbk_text_lines(file, read_line, &in, error));
    if (in.open)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s:%d: '%s' never ends; add END_TACTIC after its steps", file.name,
                        in.open_line, in.open->name);
    if (book->count == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "%s: there are no tactics; each starts with: BEGIN_TACTIC NAME 0|1 POINTS", file.name);
    return RBK_OK;
}

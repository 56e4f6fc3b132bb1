/* Reads `.rival` files. */
#include "rival/rival_file.h"

#include "built_in_agents.h"

enum { MAX_WEIGHT = 100 };

const char *const rival_plan_names[PLAN_COUNT] = {"attack", "poke", "bait", "guard", "retreat", "circle", "jump"};
const char *const rival_answer_names[ANSWER_COUNT] = {"guard", "retreat", "sidestep", "strike"};

/* Buttons joined by `+`, such as down+kick. */
static rbk_status read_buttons(const rival_design *self, const char *word, rbk_input *buttons, rbk_error *error) {
    for (;;) {
        char name[RBK_MAX_NAME_BYTES] = "";
        size_t size = strcspn(word, "+");
        memcpy(name, word, size < sizeof name ? size : sizeof name - 1);
        int32_t button = 0;
        RBK_TRY(rbk_names_pick(self->info->buttons, "button", name, &button, error));
        *buttons |= 1 << button;
        if (word[size] != '+')
            return RBK_OK;
        word += size + 1;
    }
}

static rbk_status read_weight(const rbk_line *line, int32_t index, int32_t *weight, rbk_error *error) {
    return rbk_line_number(line, index, "a weight", 0, MAX_WEIGHT, weight, error);
}

static rbk_status read_plan(rival_design *self, const rbk_line *line, rbk_error *error) {
    int32_t plan = 0;
    RBK_TRY(
        rbk_line_expect(line, 1 + SITUATION_COUNT, 1 + SITUATION_COUNT, "plan NAME CLOSE MID FAR AHEAD BEHIND", error));
    RBK_TRY(rbk_names_pick((rbk_names){rival_plan_names, PLAN_COUNT}, "plan", line->words[1], &plan, error));
    for (int32_t situation = 0; situation < SITUATION_COUNT; situation++)
        RBK_TRY(read_weight(line, 2 + situation, &self->plans[situation][plan], error));
    return RBK_OK;
}

static rbk_status read_answer(rival_design *self, const rbk_line *line, rbk_error *error) {
    int32_t answer = 0;
    RBK_TRY(rbk_line_expect(line, 2, 2, "answer NAME WEIGHT", error));
    RBK_TRY(rbk_names_pick((rbk_names){rival_answer_names, ANSWER_COUNT}, "answer", line->words[1], &answer, error));
    return read_weight(line, 2, &self->answers[answer], error);
}

static rbk_status read_move(rival_design *self, const rbk_line *line, rbk_error *error) {
    RBK_TRY(rbk_line_expect(line, 1 + RIVAL_RANGES, 1 + RIVAL_RANGES, "move BUTTONS CLOSE MID FAR", error));
    if (self->favourite_count == MAX_FAVOURITES)
        return rbk_fail(error, RBK_ERROR_LIMIT, "a rival has at most %d 'move' lines", MAX_FAVOURITES);
    rival_favourite *made = &self->favourites[self->favourite_count++];
    RBK_TRY(read_buttons(self, line->words[1], &made->buttons, error));
    for (int32_t range = 0; range < RIVAL_RANGES; range++)
        RBK_TRY(read_weight(line, 2 + range, &made->weights[range], error));
    return RBK_OK;
}

static rbk_status read_string(rival_design *self, const rbk_line *line, rbk_error *error) {
    RBK_TRY(rbk_line_expect(line, 2, MAX_STRING_LENGTH, "string BUTTONS BUTTONS [BUTTONS [BUTTONS]]", error));
    if (self->string_count == MAX_STRINGS)
        return rbk_fail(error, RBK_ERROR_LIMIT, "a rival has at most %d strings", MAX_STRINGS);
    rival_string *made = &self->strings[self->string_count++];
    made->count = line->count - 1;
    for (int32_t i = 0; i < made->count; i++)
        RBK_TRY(read_buttons(self, line->words[1 + i], &made->buttons[i], error));
    return RBK_OK;
}

static rbk_status read_line(void *user, const rbk_line *line, rbk_error *error) {
    enum { PLAN, ANSWER, MOVE, STRING, DELAY, SPREAD };
    rival_design *self = user;
    int32_t keyword = 0;
    RBK_TRY(rbk_choices_pick("plan answer move string delay spread fumble punish guard_low repeat learn forget "
                             "other_moves curiosity",
                             "keyword", line->words[0], &keyword, error));
    switch (keyword) {
    case PLAN: return read_plan(self, line, error);
    case ANSWER: return read_answer(self, line, error);
    case MOVE: return read_move(self, line, error);
    case STRING: return read_string(self, line, error);
    default: break;
    }

    int32_t *const traits[] = {&self->delay,  &self->spread, &self->fumble, &self->punish,      &self->guard_low,
                               &self->repeat, &self->learn,  &self->forget, &self->other_moves, &self->curiosity};
    int32_t most = keyword <= SPREAD ? RBK_MAX_DELAY : 100;
    RBK_TRY(rbk_line_expect(line, 1, 1, "TRAIT NUMBER", error));
    return rbk_line_number(line, 1, line->words[0], 0, most, traits[keyword - DELAY], error);
}

static bool any_weight(const int32_t *weights, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (weights[i] > 0)
            return true;
    return false;
}

static rbk_status check_weights(const rival_design *self, const char *file, rbk_error *error) {
    static const char *const columns[SITUATION_COUNT] = {"CLOSE", "MID", "FAR", "AHEAD", "BEHIND"};
    for (int32_t situation = 0; situation < SITUATION_COUNT; situation++)
        if (!any_weight(self->plans[situation], PLAN_COUNT))
            return rbk_fail(error, RBK_ERROR_FORMAT,
                            "%s: no plan has a weight under %s; write 'plan NAME CLOSE MID FAR AHEAD BEHIND'", file,
                            columns[situation]);
    if (!any_weight(self->answers, ANSWER_COUNT))
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: no answer has a weight; write 'answer NAME WEIGHT'", file);
    return RBK_OK;
}

rbk_status rival_design_read(rival_design *self, rbk_data *data, const char *name, rbk_error *error) {
    self->delay = 15;
    self->spread = 4;
    self->fumble = 5;
    self->punish = 80;
    self->guard_low = 50;
    self->forget = 15;
    self->other_moves = 1;

    rbk_file file = {0};
    RBK_TRY(rbk_data_read(data, rbk_agent_traits_of(&rival_agent).path_fixtures, name, &file, error));
    RBK_TRY(rbk_text_check_definition(file, error));
    RBK_TRY(rbk_text_lines(file, read_line, self, error));
    return check_weights(self, file.name, error);
}

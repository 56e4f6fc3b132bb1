/* Reads `.persona` files. */
#include "persona/persona_file.h"

#include "built_in_agents.h"

/* In the order of their enums. */
static const char sensor_names[] = "threat punch kick air opening airborne guarding down distance wall centre health "
                                   "lead time attacks blocked foiled since_hit heat luck nerve";
static const char action_names[] = "done hold approach strike attack punish guard mash switch use script";
static const char thing_names[] = "opponent wall centre ally";

enum { FAR = 1000000 };

typedef struct parser {
    persona_design *into;
    rbk_data *data;
    const char *file;
    behaviour *open; /* the behaviour whose rules are being read */
    bool strikes;    /* some rule needs a pattern */
    const rbk_line *line;
    int32_t at; /* the next word */
    rbk_error *error;
} parser;

static bool more(const parser *in) {
    return in->at < in->line->count;
}

/* Takes the next word if it is this one. */
static bool accept(parser *in, const char *word) {
    bool found = more(in) && rbk_word_is(in->line->words[in->at], word);
    in->at += found;
    return found;
}

static rbk_status take_word(parser *in, const char *what, const char **word) {
    if (!more(in))
        return rbk_fail(in->error, RBK_ERROR_FORMAT, "the line stops where a %s should come", what);
    *word = in->line->words[in->at++];
    return RBK_OK;
}

static rbk_status take_choice(parser *in, const char *choices, const char *what, int32_t *index) {
    const char *word = NULL;
    RBK_TRY(take_word(in, what, &word));
    return rbk_choices_pick(choices, what, word, index, in->error);
}

static rbk_status take_number(parser *in, int32_t low, int32_t high, int32_t *value) {
    const char *what = rbk_arena_print(&in->into->arena, "the number after '%.40s'", in->line->words[in->at - 1]);
    return rbk_line_number(in->line, in->at++, what, low, high, value, in->error);
}

static rbk_names behaviour_names(const persona_design *self, int32_t count, const char *names[MAX_BEHAVIOURS]) {
    for (int32_t i = 0; i < count; i++)
        names[i] = self->behaviours[i].name;
    return (rbk_names){names, count};
}

/* Only those that are finished can be named, so none can use itself. */
static rbk_status take_behaviour(parser *in, int32_t *index) {
    const char *names[MAX_BEHAVIOURS], *word = NULL;
    RBK_TRY(take_word(in, "behaviour", &word));
    return rbk_names_pick(behaviour_names(in->into, in->into->behaviour_count - (in->open != NULL), names),
                          "behaviour (it must come earlier in the file)", word, index, in->error);
}

/* Attacks are named by their buttons, so a persona outlives a move being renamed and suits any fighter. */
static rbk_status take_chords(parser *in, chords *list) {
    do {
        const char *word = NULL;
        RBK_TRY(take_word(in, "set of buttons, such as down+kick,", &word));
        if (list->count == MAX_CHORDS)
            return rbk_fail(in->error, RBK_ERROR_LIMIT, "a line holds at most %d sets of buttons", MAX_CHORDS);
        for (size_t size = 0; *word; word += size + (word[size] == '+')) {
            int32_t button = 0;
            size = strcspn(word, "+");
            RBK_TRY(rbk_names_pick(in->into->info->buttons, "button", rbk_arena_copy(&in->into->arena, word, size),
                                   &button, in->error));
            list->items[list->count] |= 1 << button;
        }
        list->count++;
    } while (more(in));
    return RBK_OK;
}

static rbk_status take_test(parser *in, test *made) {
    enum { BELOW, AT_MOST, EQUAL, AT_LEAST, ABOVE };
    int32_t which = 0, number = 0;
    bool negated = accept(in, "not");
    RBK_TRY(take_choice(in, sensor_names, "sense", &which));
    *made = (test){(sensor)which, 1, INT32_MAX, negated};
    int32_t comparison = more(in) ? rbk_choices_find("< <= = >= >", in->line->words[in->at]) : -1;
    if (comparison < 0)
        return RBK_OK;
    in->at++;
    RBK_TRY(take_number(in, -FAR, FAR, &number));
    made->low = comparison <= AT_MOST ? INT32_MIN : number + (comparison == ABOVE);
    made->high = comparison >= AT_LEAST ? INT32_MAX : number - (comparison == BELOW);
    return RBK_OK;
}

static rbk_status take_condition(parser *in, condition *made) {
    do {
        if (made->count == MAX_TESTS)
            return rbk_fail(in->error, RBK_ERROR_LIMIT, "a condition has at most %d parts", MAX_TESTS);
        RBK_TRY(take_test(in, &made->tests[made->count++]));
    } while (accept(in, "and"));
    return RBK_OK;
}

/* A script's path is taken from the persona's own folder. */
static rbk_status take_script(parser *in, int32_t *index) {
    persona_design *self = in->into;
    const char *name = NULL, *slash = strrchr(in->file, '/');
    RBK_TRY(take_word(in, "script", &name));
    if (self->script_count == MAX_SCRIPTS)
        return rbk_fail(in->error, RBK_ERROR_LIMIT, "a persona has at most %d scripts", MAX_SCRIPTS);
    if (slash && *name != '/' && strpbrk(name, "./"))
        name = rbk_arena_print(&self->arena, "%.*s/%s", (int)(slash - in->file), in->file, name);
    *index = self->script_count++;
    return rbk_script_load(&self->scripts[*index], in->data, name, self->info->buttons, in->error);
}

static rbk_status take_use(parser *in, int32_t *index) {
    RBK_TRY(take_behaviour(in, index));
    int32_t depth = in->into->behaviours[*index].depth + 1;
    if (depth > MAX_USE_DEPTH)
        return rbk_fail(in->error, RBK_ERROR_LIMIT, "behaviours use each other at most %d deep", MAX_USE_DEPTH);
    in->open->depth = depth > in->open->depth ? depth : in->open->depth;
    return RBK_OK;
}

static rbk_status take_action(parser *in, rule *made) {
    made->text = "";
    for (int32_t i = in->at; i < in->line->count; i++)
        made->text = rbk_arena_print(&in->into->arena, "%s%s%s", made->text, i > in->at ? " " : "", in->line->words[i]);
    int32_t which = 0;
    RBK_TRY(take_choice(in, action_names, "action", &which));
    made->action = (rule_action)which;
    in->strikes |= made->action == ACTION_STRIKE || made->action == ACTION_SWITCH;
    switch (made->action) {
    case ACTION_HOLD: return more(in) ? take_chords(in, &made->chords) : RBK_OK;
    case ACTION_ATTACK:
    case ACTION_PUNISH: return take_chords(in, &made->chords);
    case ACTION_APPROACH: return take_choice(in, "opponent wall centre", "thing", &made->argument);
    case ACTION_GUARD: return take_choice(in, "high low guess habit", "guard", &made->argument);
    case ACTION_USE: return take_use(in, &made->argument);
    case ACTION_SCRIPT: return take_script(in, &made->argument);
    default: return RBK_OK;
    }
}

static rbk_status take_rule(parser *in, bool conditional) {
    behaviour *list = in->open;
    if (!list)
        return rbk_fail(in->error, RBK_ERROR_FORMAT, "a rule belongs under a 'behaviour NAME' line");
    if (list->count == MAX_RULES)
        return rbk_fail(in->error, RBK_ERROR_LIMIT, "a behaviour has at most %d rules", MAX_RULES);
    if (list->count > 0 && list->rules[list->count - 1].when.count == 0)
        return rbk_fail(in->error, RBK_ERROR_FORMAT,
                        "this rule can never run, because the 'else' above always does; move it up");
    rule *made = &list->rules[list->count++];
    if (conditional) {
        RBK_TRY(take_condition(in, &made->when));
        RBK_TRY(take_choice(in, "then", "'then'", &(int32_t){0}));
    }
    return take_action(in, made);
}

static rbk_status begin_behaviour(parser *in) {
    persona_design *self = in->into;
    const char *names[MAX_BEHAVIOURS], *word = NULL;
    RBK_TRY(take_word(in, "name", &word));
    if (self->behaviour_count == MAX_BEHAVIOURS)
        return rbk_fail(in->error, RBK_ERROR_LIMIT, "a persona has at most %d behaviours", MAX_BEHAVIOURS);
    if (rbk_names_find(behaviour_names(self, self->behaviour_count, names), word) >= 0)
        return rbk_fail(in->error, RBK_ERROR_FORMAT, "there is already a behaviour called '%s'; rename one", word);
    in->open = &self->behaviours[self->behaviour_count++];
    return rbk_line_name(in->line, 1, &self->arena, &in->open->name, in->error);
}

static rbk_status take_opportunity(parser *in, bool is_task) {
    enum { WITHIN, INTIMACY, WEIGHT, IF };
    persona_design *self = in->into;
    if (self->opportunity_count == MAX_OPPORTUNITIES)
        return rbk_fail(in->error, RBK_ERROR_LIMIT, "a persona has at most %d opportunities and tasks",
                        MAX_OPPORTUNITIES);
    opportunity *made = &self->opportunities[self->opportunity_count++];
    *made = (opportunity){.is_task = is_task, .within = FAR, .intimacy = 50, .weight = 10};
    if (!is_task)
        RBK_TRY(take_choice(in, thing_names, "thing", &made->thing));
    RBK_TRY(take_behaviour(in, &made->behaviour));
    while (more(in)) {
        int32_t option = 0;
        RBK_TRY(take_choice(in, is_task ? "weight if" : "within intimacy weight if", "word", &option));
        option += is_task ? WEIGHT : 0;
        if (option == IF)
            return take_condition(in, &made->when);
        int32_t *const values[] = {[WITHIN] = &made->within, [INTIMACY] = &made->intimacy, [WEIGHT] = &made->weight};
        RBK_TRY(take_number(in, option == WEIGHT, option == WITHIN ? FAR : 100, values[option]));
    }
    return RBK_OK;
}

static rbk_status take_statement(parser *in) {
    enum {
        IF,
        ELSE,
        PERSONA,
        DELAY,
        FUMBLE,
        ENTHUSIASM,
        ATTITUDE,
        FASCINATION,
        FOND,
        PATTERN,
        SWITCH,
        BEHAVIOUR,
        REFLEX,
        OPPORTUNITY,
        TASK
    };
    persona_design *self = in->into;
    int32_t keyword = 0, which = 0;
    RBK_TRY(take_choice(in,
                        "if else persona delay fumble enthusiasm attitude fascination fond pattern switch_every "
                        "behaviour reflex opportunity task",
                        "keyword", &keyword));
    if (keyword > ELSE)
        in->open = NULL;
    switch (keyword) {
    case IF:
    case ELSE: return take_rule(in, keyword == IF);
    case PERSONA:
        RBK_TRY(take_word(in, "name", &self->name));
        return rbk_line_name(in->line, 1, &self->arena, &self->name, in->error);
    case DELAY: return take_number(in, 0, RBK_MAX_DELAY, &self->delay);
    case FUMBLE: return take_number(in, 0, 100, &self->fumble);
    case ENTHUSIASM: return take_number(in, 0, 100, &self->enthusiasm);
    case ATTITUDE: return take_number(in, -20, 20, &self->attitude);
    case FASCINATION:
        RBK_TRY(take_number(in, 0, 100, &self->tiring));
        return take_number(in, 0, 100, &self->return_rate);
    case FOND:
        RBK_TRY(take_choice(in, thing_names, "thing", &which));
        return take_number(in, 0, 100, &self->fondness[which]);
    case PATTERN:
        if (self->pattern_count == MAX_PATTERNS)
            return rbk_fail(in->error, RBK_ERROR_LIMIT, "a persona has at most %d patterns", MAX_PATTERNS);
        return take_chords(in, &self->patterns[self->pattern_count++]);
    case SWITCH: in->strikes = true; return take_number(in, 1, FAR, &self->switch_period);
    case BEHAVIOUR: return begin_behaviour(in);
    case REFLEX: return take_behaviour(in, &self->reflex);
    default: return take_opportunity(in, keyword == TASK);
    }
}

static rbk_status read_line(void *user, const rbk_line *line, rbk_error *error) {
    parser *in = user;
    in->line = line;
    in->at = 0;
    RBK_TRY(take_statement(in));
    if (more(in))
        return rbk_fail(error, RBK_ERROR_FORMAT, "'%.80s' doesn't belong here; the line was complete before it",
                        line->words[in->at]);
    return RBK_OK;
}

rbk_status persona_design_read(persona_design *self, rbk_data *data, const char *name, rbk_error *error) {
    rbk_file file = {0};
    RBK_TRY(rbk_data_read(data, rbk_agent_traits_of(&persona_agent).path_fixtures, name, &file, error));
    self->delay = 14;
    self->fumble = 5;
    self->enthusiasm = 70;
    self->attitude = 5;
    self->tiring = 25;
    self->return_rate = 8;
    self->reflex = RBK_NOBODY;
    for (int32_t i = 0; i < THING_COUNT; i++)
        self->fondness[i] = 50;
    parser in = {.into = self, .data = data, .file = file.name, .error = error};
    RBK_TRY(rbk_text_check_definition(file, error));
    RBK_TRY(rbk_text_lines(file, read_line, &in, error));
    const char *missing = NULL;
    if (!self->name)
        missing = "persona";
    else if (self->opportunity_count == 0)
        missing = "opportunity";
    else if (in.strikes && self->pattern_count == 0)
        missing = "pattern";
    if (missing)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: the persona needs a line that starts with '%s'", file.name,
                        missing);
    return rbk_arena_check(&self->arena, error);
}

void persona_design_free(persona_design *self) {
    for (int32_t i = 0; i < self->script_count; i++)
        rbk_script_free(&self->scripts[i]);
    rbk_arena_free(&self->arena);
}

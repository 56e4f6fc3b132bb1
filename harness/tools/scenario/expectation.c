/* The sentences in which a scenario says what must hold. */
#include "tools/scenario/scenario_file.h"

#include "session/game_settings.h"

#include <math.h>
#include <string.h>

enum { MOST_ATTACKS = 1000000 };

typedef struct sentence {
    const char *words[RBK_MAX_WORDS];
    int32_t count, at;
    const char *example;
    rbk_arena *arena;
} sentence;

static const struct {
    const char *phrase;
    subject about;
    rbk_result result;
} verbs[] = {
    {"blocks", SUBJECT_RESULT, RBK_RESULT_BLOCKED},    {"is hit by", SUBJECT_RESULT, RBK_RESULT_HIT},
    {"avoids", SUBJECT_RESULT, RBK_RESULT_MISSED},     {"interrupts", SUBJECT_RESULT, RBK_RESULT_INTERRUPTED},
    {"predicts", SUBJECT_PREDICTION, RBK_RESULT_NONE},
};

static const char *peek(const sentence *in) {
    return in->at < in->count ? in->words[in->at] : "";
}

/* Moves past the phrase, if it comes next. */
static bool accept(sentence *in, const char *phrase) {
    int32_t start = in->at;
    for (; *phrase; in->at++) {
        size_t size = strcspn(phrase, " ");
        if (!rbk_word_is(peek(in), rbk_arena_copy(in->arena, phrase, size))) {
            in->at = start;
            return false;
        }
        phrase += size + (phrase[size] == ' ');
    }
    return true;
}

static rbk_status fail_wanting(const sentence *in, const char *wanted, rbk_error *error) {
    const char *found = in->at < in->count ? rbk_arena_print(in->arena, "'%s'", peek(in)) : "the end of the line";
    return rbk_fail(error, RBK_ERROR_FORMAT, "expected %s but found %s; write it like: %s", wanted, found, in->example);
}

static rbk_status require(sentence *in, const char *phrase, rbk_error *error) {
    return accept(in, phrase) ? RBK_OK : fail_wanting(in, rbk_arena_print(in->arena, "'%s'", phrase), error);
}

static rbk_status read_number(sentence *in, const char *what, int32_t low, int32_t high, int32_t *value,
                              rbk_error *error) {
    int64_t number = 0;
    if (in->at == in->count)
        return fail_wanting(in, what, error);
    RBK_TRY(rbk_word_number(in->words[in->at++], what, low, high, &number, error));
    *value = (int32_t)number;
    return RBK_OK;
}

static rbk_status read_bounds(sentence *in, const char *what, int32_t low, expectation *expected, rbk_error *error) {
    bool least = accept(in, "at least"), most = !least && accept(in, "at most");
    int32_t value = 0;
    if (!least && !most)
        accept(in, "exactly");
    RBK_TRY(read_number(in, what, low, INT32_MAX, &value, error));
    expected->low = most ? INT32_MIN : value;
    expected->high = least ? INT32_MAX : value;
    return RBK_OK;
}

static rbk_status read_float_bounds(sentence *in, expectation *expected, rbk_error *error) {
    bool least = accept(in, "at least"), most = !least && accept(in, "at most");
    int32_t bits = 0;
    if (!least && !most)
        accept(in, "exactly");
    if (in->at == in->count)
        return fail_wanting(in, "the value", error);
    RBK_TRY(rbk_float_setting((rbk_option){"the value", in->words[in->at++]}, &bits, error));
    expected->is_float = true;
    expected->low = float_rank(most ? rbk_float_field(-INFINITY) : bits);
    expected->high = float_rank(least ? rbk_float_field(INFINITY) : bits);
    return RBK_OK;
}

static rbk_status read_field_claim(sentence *in, const rbk_game_info *info, expectation *expected, rbk_error *error) {
    in->example = "frame 300: p2.health is at least 100";
    RBK_TRY(read_number(in, "the frame", 0, INT32_MAX, &expected->frame, error));
    if (in->at == in->count)
        return fail_wanting(in, "a field", error);
    RBK_TRY(rbk_fields_pick(info->state, in->words[in->at++], &expected->field, error));
    RBK_TRY(require(in, "is", error));
    if (info->state.items[expected->field].kind == RBK_FIELD_FLOAT)
        return read_float_bounds(in, expected, error);
    return read_bounds(in, "the value", INT32_MIN, expected, error);
}

/* An action or a category, in the singular or the plural. An action wins where the two share a name. */
static rbk_status read_noun(sentence *in, const rbk_game_info *info, expectation *expected, rbk_error *error) {
    static const char *const plurals[] = {"", "s", "es", "(s)", "(es)"};
    if (in->at == in->count)
        return fail_wanting(in, "an action", error);
    const char *noun = expected->noun = in->words[in->at++];
    for (int32_t i = 0; i < RBK_COUNT(plurals); i++) {
        if (!rbk_word_ends(noun, plurals[i]))
            continue;
        const char *stem = rbk_arena_copy(in->arena, noun, strlen(noun) - strlen(plurals[i]));
        expected->action = rbk_names_find(info->actions, stem);
        expected->category = expected->action < 0 ? rbk_names_find(info->categories, stem) : RBK_NOBODY;
        if (expected->action >= 0 || expected->category >= 0 || rbk_word_is(stem, "attack"))
            return RBK_OK;
    }
    return rbk_names_pick(info->actions, "action", noun, &expected->action, error);
}

static rbk_status read_attack_claim(sentence *in, const rbk_game_info *info, expectation *expected, rbk_error *error) {
    in->example = "after 10 sweeps, blocks at least 8 of the next 10";
    RBK_TRY(read_number(in, "the number of attacks", 0, MOST_ATTACKS, &expected->skipped, error));
    RBK_TRY(read_noun(in, info, expected, error));
    int32_t verb = 0;
    while (verb < RBK_COUNT(verbs) && !accept(in, verbs[verb].phrase))
        verb++;
    if (verb == RBK_COUNT(verbs))
        return fail_wanting(in, "'blocks', 'is hit by', 'avoids', 'interrupts' or 'predicts'", error);
    expected->about = verbs[verb].about;
    expected->result = (int32_t)verbs[verb].result;
    RBK_TRY(read_bounds(in, "the count", 0, expected, error));
    RBK_TRY(require(in, "of the next", error));
    int32_t least = expected->low > 1 ? expected->low : 1;
    return read_number(in, "the number after 'of the next'", least, MOST_ATTACKS, &expected->counted, error);
}

static rbk_status read_share(sentence *in, expectation *expected, rbk_error *error) {
    if (in->at == in->count || accept(in, "on every seed"))
        return RBK_OK;
    in->example = "... on 90% of seeds";
    RBK_TRY(require(in, "on", error));
    accept(in, "at least");
    const char *share = peek(in);
    bool joined = rbk_word_ends(share, "%");
    if (joined)
        in->words[in->at] = rbk_arena_copy(in->arena, share, strlen(share) - 1);
    RBK_TRY(read_number(in, "the share of seeds", 1, 100, &expected->percent, error));
    if (!joined)
        RBK_TRY(require(in, "%", error));
    return accept(in, "of the seeds") ? RBK_OK : require(in, "of seeds", error);
}

rbk_status expectation_parse(const rbk_line *line, const rbk_game_info *info, rbk_arena *arena, expectation *expected,
                             rbk_error *error) {
    sentence in = {.arena = arena};
    for (int32_t i = 1; i < line->count; i++) {
        size_t size = strlen(line->words[i]);
        while (size > 0 && strchr(",:.", line->words[i][size - 1])) /* punctuation is for the reader */
            size--;
        if (size > 0)
            in.words[in.count++] = rbk_arena_copy(arena, line->words[i], size);
    }
    *expected = (expectation){.line = line->number, .about = SUBJECT_FIELD, .percent = 100};
    RBK_TRY(rbk_word_is(line->words[0], "frame") ? read_field_claim(&in, info, expected, error)
                                                 : read_attack_claim(&in, info, expected, error));
    RBK_TRY(read_share(&in, expected, error));
    return in.at == in.count ? RBK_OK : fail_wanting(&in, "the end of the line", error);
}

/* A reason as a sentence. Names are the game's own, so they are never made plural or given an article. */
#include "tools/gate/reasons_find.h"

#include <ctype.h>
#include <math.h>

enum { MOST_NAMED = 5 };

/* `M` stands for the moves and `#` for the candidate's figure. */
typedef struct wording {
    const char *named, *all;
} wording;

static const wording wordings[MOVE_OWNERS][REASON_MEASURES] = {
    [MOVES_OWN] =
        {
            [MEASURE_THROWN] = {"it now throws M # times a match", "it now attacks # times a match"},
            [MEASURE_LANDED] = {"it now lands M # of the time", "it now lands # of its attacks"},
            [MEASURE_BLOCKED] = {"it now has M blocked # of the time", "it now has # of its attacks blocked"},
            [MEASURE_MISSED] = {"it now misses with M # of the time", "it now misses with # of its attacks"},
            [MEASURE_INTERRUPTED] = {"it now has M interrupted # of the time",
                                     "it now has # of its attacks interrupted"},
            [MEASURE_PUNISHED] = {"it is now punished for # of its blocked or missed tries of M",
                                  "it is now punished for # of its blocked or missed attacks"},
            [MEASURE_DAMAGE] = {"it now deals # damage a match with M", "it now deals # damage a match"},
        },
    [MOVES_OPPONENT] =
        {
            [MEASURE_THROWN] = {"the opponent now throws M # times a match",
                                "the opponent now attacks # times a match"},
            [MEASURE_LANDED] = {"it is now hit by M # of the time", "it is now hit by # of the opponent's attacks"},
            [MEASURE_BLOCKED] = {"it now blocks M # of the time", "it now blocks # of the opponent's attacks"},
            [MEASURE_MISSED] = {"it now avoids M # of the time", "it now avoids # of the opponent's attacks"},
            [MEASURE_INTERRUPTED] = {"it now interrupts M # of the time",
                                     "it now interrupts # of the opponent's attacks"},
            [MEASURE_PUNISHED] = {"it now takes # of its chances to punish M",
                                  "it now takes # of its chances to punish"},
            [MEASURE_DAMAGE] = {"it now takes # damage a match from M", "it now takes # damage a match"},
        },
};

static void add_names(rbk_names names, rbk_buffer *text) {
    int32_t shown = names.count > MOST_NAMED ? MOST_NAMED - 1 : names.count;
    for (int32_t i = 0; i < shown; i++) {
        if (i > 0)
            rbk_buffer_print(text, i == names.count - 1 ? " and " : ", ");
        rbk_buffer_print(text, "%s", names.items[i]);
    }
    if (shown < names.count)
        rbk_buffer_print(text, " and %d other moves", names.count - shown);
}

/* With enough decimals to tell the two figures apart. */
static void add_figure(const gate_reason *reason, int32_t ai, rbk_buffer *text) {
    enum { MOST_DECIMALS = 3 };
    bool is_share = reason->measure != MEASURE_THROWN && reason->measure != MEASURE_DAMAGE;
    double factor = is_share ? 100 : 1, gap = factor * fabs(reason->values[CANDIDATE] - reason->values[BASELINE]);
    int decimals = is_share ? 0 : 1;
    while (decimals < MOST_DECIMALS && gap * pow(10, decimals) < 2)
        decimals++;
    double figure = factor * reason->values[ai];
    rbk_buffer_print(text, "%.*f%s", figure == 0 ? 0 : decimals, figure, is_share ? "%" : "");
}

static void add_scope(const gate_reason *reason, rbk_buffer *text) {
    int32_t first = reason->match + 1, last = first + reason->later_matches;
    if (reason->context_name && rbk_choices_find("close near mid far long distant", reason->context_name) >= 0)
        rbk_buffer_print(text, "At %s range, ", reason->context_name);
    else if (reason->context_name)
        rbk_buffer_print(text, "When the context is %s, ", reason->context_name);
    else if (reason->match != REASON_ANY && first == last)
        rbk_buffer_print(text, "In match %d of a session, ", first);
    else if (reason->match != REASON_ANY)
        rbk_buffer_print(text, "In matches %d %s %d of a session, ", first, last == first + 1 ? "and" : "to", last);
}

const char *reason_text(const gate_reason *reason, rbk_arena *arena) {
    const wording *words = &wordings[reason->owner][reason->measure];
    rbk_buffer text = {0};
    add_scope(reason, &text);
    for (const char *at = reason->action_count > 0 ? words->named : words->all; *at; at++) {
        if (*at == 'M')
            add_names(reason->action_names, &text);
        else if (*at == '#')
            add_figure(reason, CANDIDATE, &text);
        else
            rbk_buffer_print(&text, "%c", text.size == 0 ? toupper(*at) : *at);
    }
    rbk_buffer_print(&text, ", %s from ", reason->values[CANDIDATE] < reason->values[BASELINE] ? "down" : "up");
    add_figure(reason, BASELINE, &text);

    const char *sentence = rbk_arena_print(arena, "%s.", rbk_buffer_text(&text));
    arena->failed |= text.failed;
    rbk_buffer_free(&text);
    return sentence;
}

/* The AI's thoughts. Each topic keeps its line, so that a recording stores little more than what changed. */
#include "adaptive/adaptive.h"

enum { SHOWN_GUESSES = 4 };

const char *adaptive_range_name(const adaptive_design *design, int32_t range) {
    static const char *const names[RBK_RANGES] = {"close", "mid", "far", "distant"};
    return design->translation ? names[range] : design->info->contexts.items[range];
}

/* A thought whose text is being added to. */
typedef struct growing_line {
    rbk_thought *thought;
    size_t length;
} growing_line;

static growing_line start_line(rbk_thoughts *thoughts, const char *topic) {
    return (growing_line){rbk_think(thoughts, topic, "%s", ""), 0};
}

static inline void add_text(growing_line *line, const char *text) {
    size_t size = strlen(text), room = sizeof line->thought->text - 1 - line->length;
    size = size < room ? size : room;
    memcpy(line->thought->text + line->length, text, size);
    line->length += size;
}

static inline void append(growing_line *line, const char *separator, const char *word) {
    if (line->length > 0)
        add_text(line, separator);
    add_text(line, word);
}

static void explain_history(const adaptive *self, const adaptive_seat *seat, rbk_thoughts *thoughts) {
    static const char *const topics[] = {"I did", "They did"};
    const char *const *actions = self->design->info->actions.items;
    growing_line pattern = start_line(thoughts, "Pattern");
    for (int32_t i = 0; i < seat->history.length; i++)
        append(&pattern, ", ", actions[seat->history.actions[i]]);
    for (int32_t who = 0; who < 2; who++) {
        growing_line line = start_line(thoughts, topics[who]);
        if (seat->last_actions[who] != RBK_NOBODY) {
            add_text(&line, actions[seat->last_actions[who]]);
            append(&line, ": ", rbk_result_name(seat->last_results[who]));
        }
    }
}

static void explain_plan(const adaptive *self, const adaptive_seat *seat, rbk_thoughts *thoughts) {
    const tactic *tactics = self->design->book.tactics;
    growing_line plan = start_line(thoughts, "Tactic");
    if (seat->plan.tactic != RBK_NOBODY) {
        add_text(&plan, tactics[seat->plan.tactic].name);
        append(&plan, ": ", tactics[seat->plan.tactic].steps[seat->step].text);
    }
    growing_line log = start_line(thoughts, "Last tactics");
    for (int32_t i = 0; i < ADAPTIVE_LOG_LENGTH && seat->log[i].tactic != RBK_NOBODY; i++)
        append(&log, ", ", tactics[seat->log[i].tactic].name);
}

static void explain_threat(const adaptive *self, const adaptive_threat *threat, rbk_thoughts *thoughts) {
    const rbk_names actions = self->design->info->actions;
    if (!threat->active) {
        rbk_think(thoughts, "Threat", "%s", "No threat");
        return;
    }
    uint32_t shown = 0;
    for (int32_t place = 0, next = threat->attack; place < SHOWN_GUESSES && next != RBK_NOBODY; place++) {
        rbk_thought *line = rbk_think(thoughts, place == 0 ? "Threat" : "", "%s", actions.items[next]);
        line->percent = threat->percents[next];
        line->marked = place == 0;
        shown |= 1U << next;
        next = RBK_NOBODY;
        for (int32_t action = 0; action < actions.count; action++)
            if (!(shown >> action & 1) && threat->percents[action] > (next == RBK_NOBODY ? 0 : threat->percents[next]))
                next = action;
    }
}

/* A counter tactic's gauge is its mean over the attacks that it may answer. */
static void gauge_points(const adaptive *self, rbk_thoughts *thoughts) {
    const tactic_book *book = &self->design->book;
    int32_t actions = self->design->info->actions.count;
    for (int32_t i = 0; i < book->count; i++) {
        int32_t total = 0;
        for (int32_t action = 0; book->tactics[i].counter && action < actions; action++)
            total += self->learned.points[action][i];
        rbk_think_gauge(thoughts, book->tactics[i].name, total / actions + self->learned.points[ADAPTIVE_REGULAR][i]);
    }
}

rbk_status adaptive_explain(const void *agent, int32_t seat_number, rbk_thoughts *thoughts, rbk_error *error) {
    (void)error;
    const adaptive *self = agent;
    const adaptive_seat *seat = &self->seats[seat_number - self->first_seat];
    if (!self->design->facts) {
        explain_history(self, seat, thoughts);
        return RBK_OK;
    }
    rbk_think(thoughts, "Range", "%s", adaptive_range_name(self->design, seat->seen.range));
    explain_history(self, seat, thoughts);
    explain_plan(self, seat, thoughts);
    explain_threat(self, &seat->threat, thoughts);
    if (self->design->learns && !self->design->even)
        gauge_points(self, thoughts);
    return RBK_OK;
}

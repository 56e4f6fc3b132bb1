/* Tables of what became of each move. */
#include "reports/describe/describe.h"

#include <stdlib.h>
#include <string.h>

enum { BRIEF_ROWS = 10, MOST_ROWS = 200 };

typedef enum move_figure { THROWN, LANDED, BLOCKED, MISSED, INTERRUPTED, PUNISHED, DAMAGE, MOVE_FIGURES } move_figure;

static const char *const figure_keys[MOVE_FIGURES] = {"thrown",      "landed",   "blocked", "missed",
                                                      "interrupted", "punished", "damage"};

static const text_table own_shape = {
    .columns = {"move", "thrown", "landed", "blocked", "missed", "interrupted", "punished", "damage"},
    .text_columns = 1};

static const text_table answers_shape = {
    .columns = {"move", "faced", "hit by", "blocked", "avoided", "interrupted", "punished", "damage taken"},
    .text_columns = 1};

typedef struct move_sum {
    const char *name;
    double figures[MOVE_FIGURES];
    bool unknown[MOVE_FIGURES];
} move_sum;

/* Both of move_sum. */
typedef struct ai_moves {
    rbk_buffer own, opponents;
} ai_moves;

static void add_moves(rbk_buffer *sums, const json_t *row, const char *key) {
    EACH(move, row, key) {
        move_sum sum = {.name = get_text(move, "move")};
        for (int32_t i = 0; i < MOVE_FIGURES; i++) {
            sum.figures[i] = get_number(move, figure_keys[i]);
            sum.unknown[i] = !json_is_number(json_object_get(move, figure_keys[i]));
        }
        rbk_buffer_add(sums, &sum, sizeof sum);
    }
}

static void add_sum(move_sum *sum, const move_sum *more) {
    for (int32_t i = 0; i < MOVE_FIGURES; i++) {
        sum->figures[i] += more->figures[i];
        sum->unknown[i] |= more->unknown[i];
    }
}

static int name_order(const void *first, const void *second) {
    return strcmp(((const move_sum *)first)->name, ((const move_sum *)second)->name);
}

static int weight_order(const void *first, const void *second) {
    const double *a = ((const move_sum *)first)->figures, *b = ((const move_sum *)second)->figures;
    move_figure deciding = a[DAMAGE] != b[DAMAGE] ? DAMAGE : THROWN;
    if (a[deciding] == b[deciding])
        return name_order(first, second);
    return a[deciding] > b[deciding] ? -1 : 1;
}

/* Leaves one sum for each name, with the most damage first, and returns how many that is. */
static int32_t rank_moves(move_sum *sums, int32_t count) {
    qsort(sums, (size_t)count, sizeof *sums, name_order);
    int32_t distinct = 1;
    for (int32_t i = 1; i < count; i++) {
        if (name_order(&sums[distinct - 1], &sums[i]) == 0)
            add_sum(&sums[distinct - 1], &sums[i]);
        else
            sums[distinct++] = sums[i];
    }
    qsort(sums, (size_t)distinct, sizeof *sums, weight_order);
    return distinct;
}

static const char *figure_cell(document *doc, const move_sum *sum, move_figure which) {
    if (sum->unknown[which] || sum->figures[THROWN] <= 0)
        return "no data";
    if (which == THROWN || which == DAMAGE)
        return TEXT(doc, "%.0f", sum->figures[which]);
    return TEXT(doc, "%.0f%%", 100 * sum->figures[which] / sum->figures[THROWN]);
}

static void add_row(document *doc, text_table *table, const char *name, const move_sum *sums, int32_t count) {
    move_sum total = {0};
    for (int32_t i = 0; i < count; i++)
        add_sum(&total, &sums[i]);
    table_add(table, name);
    for (int32_t which = 0; which < MOVE_FIGURES; which++)
        table_add(table, figure_cell(doc, &total, (move_figure)which));
}

static void add_rows(document *doc, text_table shape, const move_sum *sums, int32_t count, int32_t most) {
    text_table *table = document_add_table(doc, shape);
    int32_t named = count > most ? most - 1 : count;
    for (int32_t i = 0; i < named; i++)
        add_row(doc, table, sums[i].name, &sums[i], 1);
    if (named < count)
        add_row(doc, table, TEXT(doc, "(%d others)", count - named), sums + named, count - named);
}

/* It frees the sums. Where the terminal's table is cut short, the page has a longer one too. */
static void add_table(document *doc, const char *heading, text_table shape, rbk_buffer *list) {
    doc->arena.failed |= list->failed;
    if (list->size > 0) {
        move_sum *sums = RBK_ITEMS(*list, move_sum);
        int32_t count = rank_moves(sums, RBK_LENGTH(*list, move_sum));
        bool was_brief = doc->brief;
        document_add(doc, BLOCK_HEADING, heading);
        if (was_brief)
            add_rows(doc, shape, sums, count, BRIEF_ROWS);
        doc->brief = false;
        if (!was_brief || count > BRIEF_ROWS)
            add_rows(doc, shape, sums, count, MOST_ROWS);
        doc->brief = was_brief;
    }
    rbk_buffer_free(list);
}

void describe_own_moves(const json_t *side, const char *heading, document *doc) {
    rbk_buffer sums = {0};
    add_moves(&sums, side, "moves");
    add_table(doc, heading, own_shape, &sums);
}

static bool is_first_of_its_ai(const json_t *results, const json_t *row) {
    EACH(other, results, "results") {
        if (is_same_ai(row, other))
            return other == row;
    }
    return false;
}

/* Over all its opponents. */
static ai_moves moves_of(const json_t *results, const json_t *of_ai, bool pooled) {
    ai_moves moves = {0};
    EACH(row, results, "results") {
        if (!is_same_ai(row, of_ai) || is_pooled(row) != pooled)
            continue;
        add_moves(&moves.own, row, "moves");
        add_moves(&moves.opponents, row, "opponent_moves");
    }
    return moves;
}

static void add_ai(const json_t *results, const json_t *row, const char *opponents, document *doc) {
    ai_moves moves = moves_of(results, row, has_pooled_rows(results));
    bool any = moves.own.size + moves.opponents.size > 0;
    const char *ai = describe_ai(results, doc, row);
    add_table(doc, TEXT(doc, "The moves of %s", ai), own_shape, &moves.own);
    add_table(doc, TEXT(doc, "How %s answers the moves of %s", ai, opponents), answers_shape, &moves.opponents);
    if (any && doc->brief)
        document_add(doc, BLOCK_TEXT,
                     "Shares are of the moves thrown. A move is punished if it fails, and its fighter is hit before "
                     "recovering.");
}

void describe_moves(const json_t *results, document *doc) {
    const json_t *first = json_array_get(json_object_get(results, "results"), 0);
    bool was_brief = doc->brief;
    bool is_one_pairing = !has_pooled_rows(results) && json_array_size(json_object_get(results, "results")) == 2;
    if (is_one_pairing) { /* the second AI's tables would mirror the first's */
        add_ai(results, first, get_text(first, "opponent"), doc);
        return;
    }
    const char *opponents = json_is_true(json_object_get(results, "recorded")) ? "the players" : "its opponents";
    EACH(row, results, "results") {
        doc->brief = was_brief && row == first;
        if (is_first_of_its_ai(results, row))
            add_ai(results, row, opponents, doc);
    }
    doc->brief = was_brief;
}

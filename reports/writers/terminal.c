/* A document as plain text. */
#include "reports/document.h"

#include <runback/fixed.h>

#include <math.h>
#include <string.h>

enum { PLOT_WIDTH = 64, PLOT_HEIGHT = 16 };

typedef struct palette {
    const char *bold, *plain, *tones[TONE_FAIL + 1];
} palette;

static const palette colours = {"\033[1m", "\033[0m", {"", "\033[32m", "\033[33m", "\033[31m"}};
static const palette no_colours = {"", "", {"", "", "", ""}};

/* East Asian scripts and emoji, from U+3000 up, take two columns. */
static int32_t columns_of(const char *text) {
    int32_t columns = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        bool starts_character = (*at & 0xc0) != 0x80, is_wide = *at >= 0xe3 && !(at[0] == 0xef && at[1] == 0xbf);
        columns += starts_character + is_wide;
    }
    return columns;
}

static void add_row(const text_table *table, const char *const *cells, const int32_t *widths, int32_t shown,
                    rbk_buffer *out) {
    for (int32_t i = 0; i < shown; i++) {
        int32_t spare = widths[i] - columns_of(cells[i]);
        bool is_text = i < table->text_columns;
        rbk_buffer_print(out, "%*s", 2 + (is_text ? 0 : spare), "");
        rbk_buffer_add_clean(out, cells[i]);
        rbk_buffer_print(out, "%*s", is_text && i + 1 < shown ? spare : 0, "");
    }
    rbk_buffer_add(out, "\n", 1);
}

static void add_table(const text_table *table, const palette *inks, rbk_buffer *out) {
    const char *const *cells = RBK_ITEMS(table->cells, const char *);
    int32_t count = RBK_LENGTH(table->cells, const char *), widths[MAX_COLUMNS] = {0},
            shown = table->width - table->last_is_command;
    for (int32_t i = 0; i < table->width; i++)
        widths[i] = columns_of(table->columns[i]);
    for (int32_t i = 0; i < count; i++)
        widths[i % table->width] = rbk_max(widths[i % table->width], columns_of(cells[i]));
    rbk_buffer_print(out, "%s", inks->bold);
    add_row(table, table->columns, widths, shown, out);
    rbk_buffer_print(out, "%s", inks->plain);
    for (int32_t i = 0; i + table->width <= count; i += table->width) {
        bool fails = table_tone(table, i / table->width) == TONE_FAIL;
        rbk_buffer_print(out, "%s", fails ? inks->tones[TONE_FAIL] : "");
        add_row(table, cells + i, widths, shown, out);
        rbk_buffer_print(out, "%s", fails ? inks->plain : "");
    }
}

static void add_line(const char *before, const char *text, const char *after, rbk_buffer *out) {
    rbk_buffer_print(out, "%s", before);
    rbk_buffer_add_clean(out, text);
    rbk_buffer_print(out, "%s\n", after);
}

static void add_block(const block *at, const palette *inks, rbk_buffer *out) {
    switch (at->kind) {
    case BLOCK_TABLE: add_table(&at->table, inks, out); break;
    case BLOCK_HEADING: add_line(inks->bold, at->text, inks->plain, out); break;
    case BLOCK_FAILURE: add_line(inks->tones[TONE_FAIL], at->text, inks->plain, out); break;
    case BLOCK_COMMAND: add_line("  ", at->text, "", out); break;
    case BLOCK_ITEM:
        rbk_buffer_print(out, "%d. ", at->number);
        add_line("", at->text, "", out);
        break;
    case BLOCK_ITEM_TEXT: add_line("   ", at->text, "", out); break;
    case BLOCK_ITEM_COMMAND: add_line("     ", at->text, "", out); break;
    default: add_line("", at->text, "", out);
    }
}

static bool is_shown(const block *at) {
    return at->brief && !at->files_only && at->kind != BLOCK_CHART && at->kind != BLOCK_WARNING;
}

void document_to_terminal(const document *doc, bool colour, rbk_buffer *out) {
    const palette *inks = colour ? &colours : &no_colours;
    rbk_buffer_print(out, "%s", inks->tones[doc->tone]);
    if (doc->verdict)
        add_line(inks->bold, doc->verdict, inks->plain, out);
    block_kind before = BLOCK_TABLE;
    for (const block *at = doc->first; at; at = at->next) {
        if (!is_shown(at))
            continue;
        bool follows_gap =
            before == BLOCK_TABLE || at->kind == BLOCK_HEADING || (at->kind == BLOCK_TABLE && before != BLOCK_HEADING);
        rbk_buffer_add(out, "\n", follows_gap);
        add_block(at, inks, out);
        before = at->kind;
    }
}

typedef struct canvas {
    double last_x;
    char cells[PLOT_HEIGHT + 1][PLOT_WIDTH + 2];
} canvas;

static void draw_series(canvas *paper, const series *line, char mark) {
    const chart_point *points = RBK_ITEMS(line->points, chart_point);
    int32_t count = RBK_LENGTH(line->points, chart_point);
    for (int32_t column = 0, i = 0; count > 0 && column <= PLOT_WIDTH; column++) {
        double x = paper->last_x * column / PLOT_WIDTH, slack = paper->last_x / PLOT_WIDTH / 2;
        while (i + 2 < count && points[i + 1].x < x)
            i++;
        const chart_point *from = &points[i], *to = &points[rbk_min(i + 1, count - 1)];
        if (x < points[0].x - slack || x > points[count - 1].x + slack)
            continue;
        double share = to->x > from->x ? fmin(fmax((x - from->x) / (to->x - from->x), 0), 1) : 0;
        double y = fmin(fmax(from->y.value + share * (to->y.value - from->y.value), 0), 1);
        paper->cells[lround(y * PLOT_HEIGHT)][column] = mark;
    }
}

static char mark_of(const series *lines, int32_t index) {
    static const char marks[] = ".#o+x*%";
    return marks[lines[index].reference ? 0 : 1 + index % (RBK_COUNT(marks) - 2)];
}

void chart_to_terminal(const chart *plot, rbk_buffer *out) {
    const series *lines = RBK_ITEMS(plot->series, series);
    int32_t count = RBK_LENGTH(plot->series, series);
    canvas paper = {.last_x = 1};
    memset(paper.cells, ' ', sizeof paper.cells);
    for (int32_t i = 0; i < count; i++)
        for (int32_t j = 0; j < RBK_LENGTH(lines[i].points, chart_point); j++)
            paper.last_x = fmax(paper.last_x, RBK_ITEMS(lines[i].points, chart_point)[j].x);
    add_line("\n", plot->title, "", out);
    for (int32_t i = count - 1; i >= 0; i--)
        draw_series(&paper, &lines[i], mark_of(lines, i));
    for (int32_t row = PLOT_HEIGHT; row >= 0; row--) {
        if (row % 4 == 0)
            rbk_buffer_print(out, "%4d%% +%.*s\n", 100 * row / PLOT_HEIGHT, PLOT_WIDTH + 1, paper.cells[row]);
        else
            rbk_buffer_print(out, "      |%.*s\n", PLOT_WIDTH + 1, paper.cells[row]);
    }
    rbk_buffer_print(out, "       0%*s%*.0f\n", PLOT_WIDTH * 2 / 3, plot->x_label, PLOT_WIDTH / 3 + 1, paper.last_x);
    for (int32_t i = 0; i < count; i++) {
        rbk_buffer_print(out, "       %c ", mark_of(lines, i));
        add_line("", lines[i].name, "", out);
    }
}

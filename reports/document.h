/* A report before it has a format: a verdict, then headings, text, tables and charts. */
#pragma once

#include "reports/results.h"

#include <runback/game.h>

enum { MAX_COLUMNS = 12 };

/* How a verdict or a row stands. Its words say so too: colour is never the only sign. */
typedef enum tone { TONE_PLAIN, TONE_PASS, TONE_DOUBT, TONE_FAIL } tone;

typedef struct text_table {
    const char *columns[MAX_COLUMNS + 1]; /* ends with NULL */
    int32_t width;
    int32_t text_columns; /* how many, from the left, hold names and not figures */
    bool last_is_command;
    rbk_buffer cells; /* of const char *, row by row */
    rbk_buffer tones; /* of tone: one for every row, or none */
} text_table;

typedef enum chart_kind {
    CHART_CURVES,    /* y over x, with bands */
    CHART_INTERVALS, /* a row for each label: x is the label's number */
    CHART_SCATTER, /* unjoined points, with x and y on one scale, about the diagonal; the labels name the first series'
                      points */
    CHART_HISTORY, /* x is the label's number. Unnamed series are stretches of one line, a named one marks points on it,
                      and a reference parts each of its points from the one before */
    CHART_GRID     /* a series is a row of cells: x is the column's number, and both are named by the labels */
} chart_kind;

typedef struct chart_point {
    double x;
    estimate y;
    double count; /* how many sessions stand behind it */
} chart_point;

typedef struct series {
    const char *name;
    bool reference;    /* a thin line to read the others against */
    rbk_buffer points; /* of chart_point */
} series;

typedef struct chart {
    chart_kind kind;
    const char *name; /* of its files: letters, digits and dashes, never a user's text */
    const char *title, *x_label, *y_label, *caption;
    bool percent;      /* y runs from 0 to 1 and is shown from 0 to 100 */
    bool shows_counts; /* draw how many sessions stand behind each point */
    rbk_buffer labels; /* of const char * */
    rbk_buffer series; /* of series */
    const char *svg;   /* once it has been drawn */
} chart;

typedef struct shown_recording {
    const char *path;
    const char *hash; /* that it had when the results were made; or "" */
    int32_t frame;    /* to look at; or RBK_NOBODY */
} shown_recording;

/* One recording, or two side by side. Only a page shows it. */
typedef struct shown_fight {
    shown_recording recordings[2];
    int32_t count;
    const char *label; /* follows "Watch" */
    bool under_item;

    /* fights.h gives it at most one of these three. */
    int32_t number;    /* in the page's viewer, from 1 */
    rbk_bytes picture; /* a PNG */
    const char *note;  /* why it has neither */
    bool is_missing;   /* the note is that a recording is gone or has changed */
} shown_fight;

typedef enum block_kind {
    BLOCK_HEADING,
    BLOCK_TEXT,
    BLOCK_WARNING, /* the terminal has it on standard error */
    BLOCK_CAVEAT,  /* it limits the verdict */
    BLOCK_FAILURE,
    BLOCK_COMMAND,
    BLOCK_ITEM, /* of a numbered list; the next two go under one */
    BLOCK_ITEM_TEXT,
    BLOCK_ITEM_COMMAND,
    BLOCK_TABLE,
    BLOCK_CHART,
    BLOCK_FIGHT
} block_kind;

typedef struct block {
    block_kind kind;
    bool brief;      /* it belongs in the terminal and the summary too */
    bool files_only; /* even if brief, it stays out of the terminal */
    const char *text;
    int32_t number; /* an item's */
    text_table table;
    chart chart;
    shown_fight fight;
    struct block *next;
} block;

/* Start from zeroes. If memory runs out, building goes on harmlessly and document_check says so. */
typedef struct document {
    const char *title, *verdict;
    tone tone;
    bool brief, files_only; /* given to new blocks */
    bool has_collapsed, terminal_has_collapsed;
    block *first, *last, spare;
    series spare_series;
    rbk_buffer viewer; /* the HTML that plays its fights; or empty */
    rbk_arena arena;
} document;

#define TEXT(doc, ...) rbk_arena_print(&(doc)->arena, __VA_ARGS__)

void document_add(document *doc, block_kind kind, const char *text);
void document_add_item(document *doc, int32_t number, const char *text);
text_table *document_add_table(document *doc, text_table shape);
/* The chart's name gets a number if another has it already. */
chart *document_add_chart(document *doc, chart shape);
void document_add_fight(document *doc, shown_fight fight);
rbk_status document_check(const document *doc, rbk_error *error);
void document_free(document *doc);

void table_add(text_table *table, const char *cell);
void table_mark_row(text_table *table, tone mark);
tone table_tone(const text_table *table, int32_t row);
/* The series lasts until the chart gets another. */
series *chart_add_series(document *doc, chart *plot, const char *name);
void chart_add_label(chart *plot, const char *label);
void series_add(series *line, double x, estimate y, double count);
/* A straight thin line. */
void chart_add_reference(document *doc, chart *plot, const char *name, const double from[2], const double to[2]);
bool chart_is_empty(const chart *plot);

typedef enum number_style { AS_PERCENT, AS_POINTS, AS_BITS, AS_RATIO, AS_SIGNED, AS_COUNT, AS_ELO } number_style;

/* "61.2% (58.0 to 64.4)", or "no data". */
const char *document_estimate(document *doc, estimate value, number_style style);

/* describe/: results to a document */
rbk_status document_describe(const json_t *results, document *doc, rbk_error *error);

/* writers/: a document to text */
void document_to_terminal(const document *doc, bool colour, rbk_buffer *out);
void chart_to_terminal(const chart *plot, rbk_buffer *out);
/* With `pictures`, it links to the plots beside it. */
void document_to_markdown(const document *doc, bool pictures, rbk_buffer *out);
void document_to_page(const document *doc, rbk_buffer *out);

/* A chart as a CSV file, and the gnuplot script that draws it. */
void chart_to_csv(const chart *plot, rbk_buffer *out);

/* The script reads NAME.csv and writes NAME.svg, NAME.png and NAME.pdf. Its first line is a format for NAME. */
#define GNUPLOT_FIRST_LINE "# Run it in this folder: gnuplot %s.gp\n"
void chart_to_gnuplot(const chart *plot, rbk_buffer *out);

/* publish.c */
/* Makes the folder, and finds out whether a report could be written there. */
rbk_status report_check_folder(const char *folder, rbk_error *error);
/* Writes results.json, results.csv, summary.md, index.html and plots/, all or none, in place of an earlier report's.
 * The caller holds the folder's lock. Plots that can't be drawn don't fail it: then `*warning` says why and what to do,
 * and lasts as long as the document. */
rbk_status report_publish(const json_t *results, document *doc, const char *folder, const char **warning,
                          rbk_error *error);
/* Puts the reason in place of an earlier gate's verdict, in each file of the folder that states one. It fails if the
 * report could not be written there. */
rbk_status report_withdraw(const char *folder, const char *reason, rbk_error *error);

#include "reports/document.h"

#include "reports/csv.h"

#include <runback/fixed.h>

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { WIDTH = 640, LONGEST_NAME = 44, LONGEST_TITLE = 64, KEY_ROW = 21, AXIS_ROOM = 80 /* pixels */ };

#define REFERENCE_STYLE "lc rgb '#707880' lw 1.2 dt (2,4)"

/* Okabe and Ito's colours. Each series has its own dashes and marks too, so that colour is never needed. */
static const char *const colours[] = {"0072b2", "d55e00", "009e73", "cc79a7", "000000", "e69f00", "56b4e9"};
static const int marks[] = {7, 4, 9, 12, 11, 6, 5, 8};

void chart_to_csv(const chart *plot, rbk_buffer *out) {
    const char *const *labels = RBK_ITEMS(plot->labels, const char *);
    double factor = plot->percent ? 100 : 1;
    rbk_buffer_print(out, "x,value,low,high,count,series%s\n", labels ? ",label" : "");
    for (int32_t i = 0; i < RBK_LENGTH(plot->series, series); i++) {
        const series *line = &RBK_ITEMS(plot->series, series)[i];
        for (int32_t j = 0; j < RBK_LENGTH(line->points, chart_point); j++) {
            const chart_point *at = &RBK_ITEMS(line->points, chart_point)[j];
            rbk_buffer_print(out, "%.8g,%.5g,%.5g,%.5g,%.0f,", at->x, at->y.value * factor, at->y.low * factor,
                             at->y.high * factor, at->count);
            csv_add_text(out, line->name);
            rbk_buffer_add(out, ",", labels != NULL);
            double label = plot->kind == CHART_SCATTER ? j : at->x;
            if (labels && !line->reference && label >= 0 && label < RBK_LENGTH(plot->labels, const char *))
                csv_add_text(out, labels[(int32_t)label]);
            rbk_buffer_add(out, "\n", 1);
        }
    }
}

/* gnuplot runs backticks and macros even inside quotes, so all but the plainest bytes go in as octal escapes. A long
 * text loses its middle, because both ends tell agents and files apart. */
static void add_quoted(rbk_buffer *out, const char *text, int32_t longest) {
    rbk_buffer clean = {0};
    rbk_buffer_add_clean(&clean, text);
    const unsigned char *bytes = (const unsigned char *)rbk_buffer_text(&clean);
    int32_t length = 0, place = 0;
    for (size_t i = 0; i < clean.size; i++)
        length += (bytes[i] & 0xc0) != 0x80;
    rbk_buffer_print(out, "\"");
    for (size_t i = 0; i < clean.size; i++) {
        bool starts = (bytes[i] & 0xc0) != 0x80;
        place += starts;
        if (length > longest && place > longest / 2 - 2 && place <= length - longest / 2)
            rbk_buffer_print(out, "%s", starts && place == longest / 2 ? "..." : "");
        else if (bytes[i] == '>' && i > 0 && bytes[i - 1] == ']') /* "]]>" would break the SVG */
            rbk_buffer_print(out, " >");
        else if ((bytes[i] < 0x80 && isalnum(bytes[i])) || strchr(" .,:=-_()", bytes[i]))
            rbk_buffer_add(out, &bytes[i], 1);
        else
            rbk_buffer_print(out, "\\%03o", bytes[i]);
    }
    rbk_buffer_print(out, "\"");
    rbk_buffer_free(&clean);
}

static void add_setting(rbk_buffer *out, const char *name, const char *text, const char *after) {
    rbk_buffer_print(out, "set %s ", name);
    add_quoted(out, text ? text : "", LONGEST_TITLE);
    rbk_buffer_print(out, " noenhanced%s\n", after);
}

/* With a stride, it names the last label and every so many before it. */
static void add_tics(rbk_buffer *out, const char *axis, const chart *plot, int32_t stride) {
    int32_t count = RBK_LENGTH(plot->labels, const char *), first = rbk_max(count - 1, 0) % stride;
    rbk_buffer_print(out, "set %s noenhanced scale 0 (", axis);
    for (int32_t i = first; i < count; i += stride) {
        /* A tic's label is a format, so its percent signs are doubled. */
        rbk_buffer label = {0};
        for (const char *at = RBK_ITEMS(plot->labels, const char *)[i]; *at; at++)
            rbk_buffer_add(&label, *at == '%' ? "%%" : at, *at == '%' ? 2 : 1);
        rbk_buffer_print(out, "%s", i > first ? ", " : "");
        add_quoted(out, rbk_buffer_text(&label),
                   strchr(rbk_buffer_text(&label), '%') ? INT32_MAX : LONGEST_NAME * 2 / 3);
        rbk_buffer_print(out, " %d", i);
        rbk_buffer_free(&label);
    }
    rbk_buffer_print(out, ")\n");
}

/* Walks a chart's series, and says which rows of the CSV each one has. */
typedef struct walk {
    const chart *plot;
    const series *line;
    int32_t number, first_row, parts;
    rbk_buffer *out;
} walk;

static bool next_series(walk *at) {
    do {
        at->first_row += at->line ? RBK_LENGTH(at->line->points, chart_point) : 0;
        at->number += at->line != NULL;
        if (at->number == RBK_LENGTH(at->plot->series, series))
            return false;
        at->line = &RBK_ITEMS(at->plot->series, series)[at->number];
    } while (at->line->points.size == 0);
    return true;
}

static void begin_part(walk *at) {
    rbk_buffer_print(at->out, "%s data skip 1 every ::%d::%d ", at->parts++ == 0 ? "plot" : ", \\\n    ", at->first_row,
                     at->first_row + RBK_LENGTH(at->line->points, chart_point) - 1);
}

static const char *colour_of(const walk *at) {
    return colours[at->number % RBK_COUNT(colours)];
}

static void end_part(const walk *at) {
    rbk_buffer_print(at->out, " %s", *at->line->name ? "title " : "notitle");
    if (*at->line->name) {
        add_quoted(at->out, at->line->name, LONGEST_NAME);
        rbk_buffer_print(at->out, " noenhanced");
    }
}

static void add_reference(walk *at, const char *columns) {
    begin_part(at);
    rbk_buffer_print(at->out, "using %s with lines " REFERENCE_STYLE, columns);
    end_part(at);
}

static int32_t key_rows(const chart *plot) {
    size_t longest = 0;
    int32_t count = 0;
    for (walk at = {.plot = plot}; next_series(&at); count += *at.line->name != '\0')
        longest = strlen(at.line->name) > longest ? strlen(at.line->name) : longest;
    int32_t across = rbk_max(62 / ((int32_t)(longest < LONGEST_NAME ? longest : LONGEST_NAME) + 8), 1);
    return (count + across - 1) / across;
}

static int32_t height_of(const chart *plot) {
    int32_t labels = RBK_LENGTH(plot->labels, const char *);
    if (plot->kind == CHART_GRID)
        return 190 + 32 * labels;
    if (plot->kind == CHART_INTERVALS)
        return 140 + labels * (16 + 11 * RBK_LENGTH(plot->series, series)) + KEY_ROW * key_rows(plot);
    if (plot->kind == CHART_HISTORY)
        return 400;
    if (plot->kind == CHART_SCATTER)
        return 580 + KEY_ROW * key_rows(plot);
    return 370 + (plot->shows_counts ? 64 : 0) + KEY_ROW * key_rows(plot);
}

static void draw_counts(const chart *plot, double bottom, double top, rbk_buffer *out) {
    double most = 1;
    for (walk at = {.plot = plot}; next_series(&at);)
        for (int32_t i = 0; i < RBK_LENGTH(at.line->points, chart_point); i++)
            most = fmax(most, RBK_ITEMS(at.line->points, chart_point)[i].count);
    rbk_buffer_print(out, "set tmargin at screen %.3f; set bmargin at screen %.3f\n", top, bottom);
    rbk_buffer_print(out, "unset title; unset key; set format x '%%.0f'; set yrange [0:%.2f]; set ytics (0, %.0f)\n",
                     most * 1.15, most);
    add_setting(out, "xlabel", plot->x_label, "");
    add_setting(out, "ylabel", "sessions", "");
    for (walk at = {.plot = plot, .out = out}; next_series(&at);)
        if (!at.line->reference) {
            begin_part(&at);
            rbk_buffer_print(out, "using 1:5 with lines lc rgb '#%s' lw 1.5 dt %d", colour_of(&at), at.number % 5 + 1);
        }
    rbk_buffer_print(out, "\nunset multiplot\n");
}

static void draw_curves(const chart *plot, rbk_buffer *out) {
    double height = height_of(plot), bottom = (AXIS_ROOM + KEY_ROW * key_rows(plot)) / height, last = 1;
    for (walk at = {.plot = plot}; next_series(&at);)
        last = fmax(last, RBK_ITEMS(at.line->points, chart_point)[RBK_LENGTH(at.line->points, chart_point) - 1].x);
    rbk_buffer_print(out, "%sset lmargin at screen 0.14; set rmargin at screen 0.96\n",
                     plot->shows_counts ? "set multiplot\n" : "");
    rbk_buffer_print(out, "set tmargin at screen %.3f; set bmargin at screen %.3f\n", 1 - 44 / height,
                     bottom + (plot->shows_counts ? 64 / height : 0));
    rbk_buffer_print(
        out, "set xrange [0:%.8g]; set xtics %s; set ytics autofreq; set yrange [%s]; set format x '%s'; set grid\n",
        last * 1.02, last < 8 ? "1" : "autofreq", plot->percent ? "0:102" : "*<0:1<*",
        plot->shows_counts ? "" : "%.0f");
    add_setting(out, "xlabel", plot->shows_counts ? "" : plot->x_label, "");
    add_setting(out, "ylabel", plot->y_label, "");
    for (walk at = {.plot = plot, .out = out}; next_series(&at);) {
        int32_t points = RBK_LENGTH(at.line->points, chart_point);
        if (at.line->reference) {
            add_reference(&at, "1:2");
            continue;
        }
        begin_part(&at);
        rbk_buffer_print(out,
                         points > 1
                             ? "using 1:3:4 with filledcurves fc rgb '#%s' fs transparent solid 0.18 noborder notitle"
                             : "using 1:2:3:4 with yerrorbars lc rgb '#%s' ps 0 notitle",
                         colour_of(&at));
        begin_part(&at);
        rbk_buffer_print(out, "using 1:2 with linespoints lc rgb '#%s' lw 2 dt %d pt %d ps 0.7 pi %d", colour_of(&at),
                         at.number % 5 + 1, marks[at.number % RBK_COUNT(marks)], points / 16 + 1);
        end_part(&at);
    }
    rbk_buffer_print(out, "\n");
    if (plot->shows_counts)
        draw_counts(plot, bottom, bottom + 44 / height, out);
}

static void draw_intervals(const chart *plot, rbk_buffer *out) {
    int32_t count = 0;
    for (walk at = {.plot = plot}; next_series(&at);)
        count += !at.line->reference;
    double height = height_of(plot), spacing = 0.6 / count;
    add_tics(out, "ytics", plot, 1);
    add_setting(out, "xlabel", plot->y_label, "");
    rbk_buffer_print(out, "set bmargin at screen %.3f; set grid xtics\n",
                     (AXIS_ROOM + KEY_ROW * key_rows(plot)) / height);
    rbk_buffer_print(out, "set xrange [%s]; set yrange [%d - 0.5:-0.5]\n", plot->percent ? "-2:102" : "*<0:0<*",
                     RBK_LENGTH(plot->labels, const char *));
    for (int32_t i = 1; i < RBK_LENGTH(plot->labels, const char *); i += 2)
        rbk_buffer_print(out,
                         "set object %d rect from graph 0, first %d - 0.5 to graph 1, first %d + 0.5 behind fc rgb "
                         "'#f2f4f6' fs solid noborder\n",
                         i, i, i);
    for (walk at = {.plot = plot, .out = out}; next_series(&at);) {
        if (at.line->reference) {
            add_reference(&at, "2:1");
            continue;
        }
        begin_part(&at);
        rbk_buffer_print(out, "using 2:($1 + %.3f):3:4 with xerrorbars lc rgb '#%s' lw 2 pt %d ps 0.9",
                         (at.number - (count - 1) / 2.0) * spacing, colour_of(&at),
                         marks[at.number % RBK_COUNT(marks)]);
        end_part(&at);
    }
    rbk_buffer_print(out, "\n");
}

/* Whether a name to the right of this point would run into another point, or off the plot. */
static bool is_crowded_on_right(const chart_point *points, int32_t count, int32_t index, double low, double high) {
    double width = (high - low) / 5, height = (high - low) / 30;
    bool is_crowded = points[index].x + width > high;
    for (int32_t i = 0; i < count; i++) {
        double right = points[i].x - points[index].x;
        is_crowded |= right > 0 && right < width && fabs(points[i].y.value - points[index].y.value) < height;
    }
    return is_crowded;
}

static void name_points(const chart *plot, rbk_buffer *out) {
    enum { MOST_NAMED_POINTS = 20 };
    int32_t count = RBK_LENGTH(plot->labels, const char *);
    const series *first = RBK_ITEMS(plot->series, series);
    if (count > MOST_NAMED_POINTS || !first || count != RBK_LENGTH(first->points, chart_point))
        return;
    const chart_point *points = RBK_ITEMS(first->points, chart_point);
    double low = 0, high = 0;
    for (int32_t i = 0; i < count; i++) {
        low = fmin(low, fmin(points[i].x, points[i].y.low));
        high = fmax(high, fmax(points[i].x, points[i].y.high));
    }
    for (int32_t i = 0; i < count; i++) {
        bool on_left = is_crowded_on_right(points, count, i, low, high);
        rbk_buffer_print(out, "set label %d ", i + 1);
        add_quoted(out, RBK_ITEMS(plot->labels, const char *)[i], LONGEST_NAME / 2);
        rbk_buffer_print(out, " at %.8g,%.8g %s,0 noenhanced front\n", points[i].x, points[i].y.value,
                         on_left ? "right offset -0.8" : "left offset 0.8");
    }
}

static void draw_scatter(const chart *plot, rbk_buffer *out) {
    name_points(plot, out);
    add_setting(out, "xlabel", plot->x_label, "");
    add_setting(out, "ylabel", plot->y_label, "");
    rbk_buffer_print(out, "set bmargin at screen %.3f; set grid xtics ytics; set autoscale fix\n",
                     (double)(AXIS_ROOM + KEY_ROW * key_rows(plot)) / height_of(plot));
    for (walk at = {.plot = plot, .out = out}; next_series(&at);) {
        if (at.line->reference) {
            add_reference(&at, "1:2");
            continue;
        }
        begin_part(&at);
        rbk_buffer_print(out, "using 1:2:3:4 with yerrorbars lc rgb '#%s' pt %d ps 0.8", colour_of(&at),
                         marks[at.number % RBK_COUNT(marks)]);
        end_part(&at);
    }
    rbk_buffer_print(out, "\n");
}

static void add_dividers(const chart *plot, rbk_buffer *out) {
    int32_t count = 0;
    for (walk at = {.plot = plot}; next_series(&at);)
        for (int32_t i = 0; at.line->reference && i < RBK_LENGTH(at.line->points, chart_point); i++) {
            double x = RBK_ITEMS(at.line->points, chart_point)[i].x - 0.5;
            rbk_buffer_print(out, "set arrow %d from %.1f, graph 0 to %.1f, graph 1 nohead " REFERENCE_STYLE "\n",
                             ++count, x, x);
        }
}

/* In a long history the axis names few runs, so the latest of the marked ones are named where they stand. */
static void name_marks(const chart *plot, rbk_buffer *out) {
    enum { MOST_NAMED = 6 };
    for (walk at = {.plot = plot}; next_series(&at);) {
        int32_t count = *at.line->name && !at.line->reference ? RBK_LENGTH(at.line->points, chart_point) : 0;
        for (int32_t i = rbk_max(count - MOST_NAMED, 0); i < count; i++) {
            const chart_point *mark = &RBK_ITEMS(at.line->points, chart_point)[i];
            bool on_left = mark->x > 0.85 * RBK_LENGTH(plot->labels, const char *);
            rbk_buffer_print(out, "set label %d ", i + 1);
            add_quoted(out, RBK_ITEMS(plot->labels, const char *)[(int32_t)mark->x], LONGEST_NAME / 3);
            rbk_buffer_print(out, " at %.8g,%.8g %s,0.8 noenhanced front textcolor rgb '#a04400'\n", mark->x,
                             mark->y.value * (plot->percent ? 100 : 1), on_left ? "right offset -1" : "left offset 1");
        }
    }
}

/* Few runs get a bar each, and many a band. */
static void add_stretch(walk *at, bool is_long) {
    bool has_band = is_long && RBK_LENGTH(at->line->points, chart_point) > 1;
    begin_part(at);
    rbk_buffer_print(at->out,
                     has_band ? "using 1:3:4 with filledcurves fc rgb '#%s' fs transparent solid 0.18 noborder notitle"
                              : "using 1:2:3:4 with yerrorbars lc rgb '#%s' lw 1.5 pt 7 ps 0.6 notitle",
                     colours[0]);
    begin_part(at);
    rbk_buffer_print(at->out, "using 1:2 with lines lc rgb '#%s' lw 2", colours[0]);
}

static void draw_history(const chart *plot, rbk_buffer *out) {
    enum { MOST_TICS = 12, MOST_BARS = 24 };
    int32_t runs = RBK_LENGTH(plot->labels, const char *);
    add_tics(out, "xtics", plot, (runs - 1) / MOST_TICS + 1);
    add_setting(out, "ylabel", plot->y_label, "");
    add_dividers(plot, out);
    if (runs > MOST_TICS)
        name_marks(plot, out);
    rbk_buffer_print(out,
                     "set xtics rotate by 35 right scale 0.5; set grid ytics; set lmargin at screen 0.16\n"
                     "set key at screen 0.99, 0.985 right top vertical maxrows 2 samplen 1.5\n"
                     "set xrange [-0.5:%d - 0.5]; set offsets 0, 0, graph 0.04, graph 0.04; set autoscale yfix\n",
                     runs);
    for (walk at = {.plot = plot, .out = out}; next_series(&at);) {
        if (at.line->reference) {
            add_reference(&at, "1:(NaN)"); /* for the key alone */
            continue;
        }
        if (*at.line->name) {
            begin_part(&at);
            rbk_buffer_print(out, "using 1:2 with points lc rgb '#%s' pt 12 ps 1.7 lw 2", colours[1]);
        } else {
            add_stretch(&at, runs > MOST_BARS);
        }
        end_part(&at);
    }
    rbk_buffer_print(out, "\n");
}

static void draw_grid(const chart *plot, rbk_buffer *out) {
    int32_t labels = RBK_LENGTH(plot->labels, const char *);
    add_tics(out, "xtics", plot, 1);
    add_tics(out, "ytics", plot, 1);
    add_setting(out, "xlabel", plot->x_label, "");
    add_setting(out, "ylabel", plot->y_label, "");
    rbk_buffer_print(out,
                     "set xtics rotate by 40 right; unset key; unset colorbox; set border 0\n"
                     "set palette defined (0 '#f6f9fc', 100 '#4a9fd6'); set cbrange [0:100]\n"
                     "set xrange [-0.5:%d - 0.5]; set yrange [%d - 0.5:-0.5]\n",
                     labels, labels);
    for (walk at = {.plot = plot, .out = out}; next_series(&at);) {
        begin_part(&at);
        rbk_buffer_print(out, "using 1:(%d):(0.48):(0.47):2 with boxxyerror fs solid noborder lc palette", at.number);
        begin_part(&at);
        rbk_buffer_print(out, "using 1:(%d):($2 < 0.5 ? '' : sprintf('%%.0f', $2)) with labels", at.number);
    }
    rbk_buffer_print(out, "\n");
}

void chart_to_gnuplot(const chart *plot, rbk_buffer *out) {
    int32_t height = height_of(plot);
    rbk_buffer_print(out,
                     GNUPLOT_FIRST_LINE "set encoding utf8\nset datafile separator ','\ndata = '%s.csv'\n"
                                        "do for [format in 'svg png pdf'] {\n",
                     plot->name, plot->name);
    rbk_buffer_print(out,
                     "if (format eq 'svg') { set terminal svg size %d,%d dynamic noenhanced font 'sans-serif,14' "
                     "background 'white' }\n",
                     WIDTH, height);
    rbk_buffer_print(out,
                     "if (format eq 'png') { set terminal pngcairo size %d,%d noenhanced font 'sans,10' fontscale 2 "
                     "linewidth 2 pointscale 2.4 dashlength 1 }\n",
                     2 * WIDTH, 2 * height);
    rbk_buffer_print(out, "if (format eq 'pdf') { set terminal pdfcairo size %.2f,%.2f noenhanced font 'sans,14' }\n",
                     WIDTH / 100.0, height / 100.0);
    rbk_buffer_print(out, "set output '%s.' . format\n", plot->name);
    rbk_buffer_print(out,
                     "set border 3 lc rgb '#707880'; set tics nomirror out scale 0.5 textcolor rgb '#1c2127'\n"
                     "set grid noxtics noytics back lc rgb '#dde1e6' lt 1 lw 0.6; set errorbars 0.6\n"
                     "set key at screen 0.53, 0.008 center bottom vertical maxrows %d Left reverse samplen 2.5\n",
                     rbk_max(key_rows(plot), 1));
    add_setting(out, "title", plot->title, "");
    switch (plot->kind) {
    case CHART_CURVES: draw_curves(plot, out); break;
    case CHART_INTERVALS: draw_intervals(plot, out); break;
    case CHART_SCATTER: draw_scatter(plot, out); break;
    case CHART_HISTORY: draw_history(plot, out); break;
    case CHART_GRID: draw_grid(plot, out); break;
    }
    rbk_buffer_print(out, "unset output\n}\n");
}

/* The panel of an AI's thoughts. Long lines are wrapped, so that none is cut off. */
#include "view/scene/scene.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { PADDING = 10, ROW = 21, TIGHTEST_ROW = 15, PERCENT_WIDTH = 50, MOST_ROWS = 6 * RBK_MAX_THOUGHTS };

typedef struct row {
    const rbk_thought *thought;
    bool is_first;
    char text[sizeof((rbk_thought *)NULL)->text + 8];
} row;

typedef struct wrapped_thoughts {
    float topic_width, text_width;
    row rows[MOST_ROWS];
    int32_t count;
} wrapped_thoughts;

static void wrap_line(canvas *surface, const rbk_thought *thought, wrapped_thoughts *wrapped) {
    row whole;
    snprintf(whole.text, sizeof whole.text, "%s%s", thought->marked ? "\xe2\x96\xb6 " : "", thought->text);
    float width = wrapped->text_width - (thought->percent == RBK_NO_PERCENT ? 0.0F : (float)PERCENT_WIDTH);
    for (const char *rest = whole.text; wrapped->count < MOST_ROWS;) {
        size_t length = text_row_length(surface, rest, width);
        row *next = &wrapped->rows[wrapped->count++];
        *next = (row){.thought = thought, .is_first = rest == whole.text};
        memcpy(next->text, rest, length);
        rest += length + strspn(rest + length, " ");
        if (!*rest)
            return;
    }
}

static void wrap(canvas *surface, const rbk_thoughts *thoughts, float width, wrapped_thoughts *wrapped) {
    wrapped->topic_width = 92;
    for (int32_t i = 0; i < thoughts->count; i++)
        wrapped->topic_width =
            fmaxf(wrapped->topic_width, canvas_text_width(surface, TEXT_SMALL, thoughts->lines[i].topic) + 10);
    wrapped->text_width = width - wrapped->topic_width - 2 * PADDING;
    wrapped->count = 0;
    for (int32_t i = 0; i < thoughts->count; i++)
        wrap_line(surface, &thoughts->lines[i], wrapped);
}

static void draw_row(canvas *surface, const wrapped_thoughts *wrapped, const row *shown, rect place) {
    const rbk_thought *thought = shown->thought;
    float x = place.x + wrapped->topic_width, y = place.y + place.h / 2;
    int32_t colour = thought->marked ? GOLD : WHITE;
    if (shown->is_first)
        canvas_text(surface, place.x, y, (text_style){TEXT_SMALL, DIM, FROM_LEFT, 0}, "%s", thought->topic);
    if (shown->is_first && thought->percent != RBK_NO_PERCENT) {
        float bar = wrapped->text_width * (float)rbk_clamp(thought->percent, 0, 100) / 100;
        if (bar > 0)
            canvas_box(surface, (rect){x - 3, place.y + 1, bar, place.h - 2}, paint(colour, 0.28F));
        canvas_text(surface, x + wrapped->text_width, y, (text_style){TEXT_SMALL, colour, FROM_RIGHT, 44}, "%d%%",
                    thought->percent);
    }
    canvas_text(surface, x, y, (text_style){TEXT_SMALL, colour, FROM_LEFT, 0}, "%s", shown->text);
}

void draw_thoughts_in(canvas *surface, rect room, const rbk_thoughts *thoughts) {
    if (!thoughts || thoughts->count == 0)
        return;
    wrapped_thoughts wrapped;
    wrap(surface, thoughts, room.w, &wrapped);
    float pitch = fminf(fmaxf(floorf((room.h - PADDING) / (float)wrapped.count), TIGHTEST_ROW), ROW);
    float height = pitch * (float)wrapped.count + PADDING, top = fminf(room.y, room.y + room.h - height);
    canvas_box(surface, (rect){room.x, top, room.w, height}, paint(INK, top < room.y ? 1 : 0.74F));
    for (int32_t i = 0; i < wrapped.count; i++)
        draw_row(surface, &wrapped, &wrapped.rows[i],
                 (rect){room.x + PADDING, top + PADDING / 2.0F + pitch * (float)i, room.w, pitch});
}

void draw_thoughts(canvas *surface, int32_t side, const rbk_thoughts *thoughts) {
    draw_thoughts_in(surface, from_edge(side, 12, 104, PANEL_WIDTH, 432), thoughts);
}

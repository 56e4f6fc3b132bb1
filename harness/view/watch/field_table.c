#include "view/watch/field_table.h"

#include "view/scene/scene.h"

#include <math.h>
#include <string.h>

enum { NARROWEST_COLUMN = 270, WIDEST_COLUMN = 560, COLUMN_GAP = 12, PREFIX_LENGTH = sizeof "p1." - 1 };
enum { MOST_PAIRED = 4096 }; /* fields; pairing compares each with each */

typedef struct field_row {
    const char *name;
    int32_t fields[RBK_SIDES]; /* the second is RBK_NOBODY unless they are a pair */
} field_row;

/* The other fighter's field of the same name, if this one is the side's; or RBK_NOBODY. */
static int32_t counterpart(const rbk_game_info *info, const char *name, int32_t side) {
    static const char *const prefixes[RBK_SIDES] = {"p1.", "p2."};
    bool can_pair = rbk_seat_count(info) == RBK_SIDES && info->state.count <= MOST_PAIRED;
    if (!can_pair || strncmp(name, prefixes[side], PREFIX_LENGTH) != 0)
        return RBK_NOBODY;
    for (int32_t i = 0; i < info->state.count; i++) {
        const char *other = info->state.items[i].name;
        if (strncmp(other, prefixes[!side], PREFIX_LENGTH) == 0 &&
            strcmp(other + PREFIX_LENGTH, name + PREFIX_LENGTH) == 0)
            return i;
    }
    return RBK_NOBODY;
}

rbk_status field_table_open(field_table *self, const playback *replay, rbk_error *error) {
    const rbk_game_info *info = replay->game->info;
    self->playback = replay;
    for (int32_t i = 0; i < info->state.count; i++) {
        const char *name = info->state.items[i].name;
        field_row row = {name, {i, counterpart(info, name, 0)}};
        if (row.fields[1] != RBK_NOBODY) {
            row.name += PREFIX_LENGTH;
            self->has_pairs = true;
        }
        if (counterpart(info, name, 1) == RBK_NOBODY)
            rbk_buffer_add(&self->rows, &row, sizeof row);
    }
    return rbk_buffer_check(&self->rows, error);
}

void field_table_close(field_table *self) {
    rbk_buffer_free(&self->rows);
}

void field_table_scroll(field_table *self, int32_t rows) {
    self->first = rbk_clamp(self->first + rows, 0, RBK_LENGTH(self->rows, field_row));
}

static bool has_changed(const field_table *self, int32_t field) {
    const playback *replay = self->playback;
    return field != RBK_NOBODY && replay->before.size > 0 &&
           RBK_ITEMS(replay->before, int32_t)[field] != replay->frame.state[field];
}

static bool is_listed(const field_table *self, const field_row *row) {
    return !self->only_changed || has_changed(self, row->fields[0]) || has_changed(self, row->fields[1]);
}

/* The canvas would cut it with no sign, and leave another number. */
static void shorten(canvas *surface, rbk_buffer *text, float width) {
    static const float tightest = 1.25F; /* the squeeze that the canvas allows, with a margin */
    for (size_t kept = text->size; kept > 1 && canvas_text_width(surface, TEXT_SMALL, text->data) > width * tightest;) {
        rbk_buffer_cut(text, --kept);
        rbk_buffer_print(text, "\xe2\x80\xa6");
    }
}

static void draw_value(const field_table *self, canvas *surface, int32_t field, rect cell) {
    rbk_buffer text = {0};
    rbk_field_describe(&self->playback->game->info->state.items[field], self->playback->frame.state[field], &text);
    shorten(surface, &text, cell.w - 8);
    bool changed = has_changed(self, field);
    if (changed)
        canvas_box(surface, (rect){cell.x + 2, cell.y + 1, cell.w - 2, cell.h - 2}, paint(GOLD, 0.16F));
    canvas_text(surface, cell.x + cell.w - 4, cell.y + cell.h / 2,
                (text_style){TEXT_SMALL, changed ? GOLD : WHITE, FROM_RIGHT, cell.w - 8}, "%s", rbk_buffer_text(&text));
    rbk_buffer_free(&text);
}

static rect value_cell(rect line, int32_t side) {
    float width = line.w * 0.3F;
    return (rect){line.x + line.w - width * (float)(RBK_SIDES - side), line.y, width, line.h};
}

/* Among pairs it ends between the two, so that it seems to be neither fighter's. */
static rect single_cell(const field_table *self, rect line) {
    float start = self->has_pairs ? 0.43F : 0.6F;
    return (rect){line.x + line.w * start, line.y, line.w * 0.4F, line.h};
}

static void draw_row(const field_table *self, canvas *surface, const field_row *row, rect line) {
    bool is_pair = row->fields[1] != RBK_NOBODY;
    rect first = is_pair ? value_cell(line, 0) : single_cell(self, line);
    canvas_text(surface, line.x, line.y + line.h / 2, (text_style){TEXT_SMALL, DIM, FROM_LEFT, first.x - line.x}, "%s",
                row->name);
    draw_value(self, surface, row->fields[0], first);
    if (is_pair)
        draw_value(self, surface, row->fields[1], value_cell(line, 1));
}

static void draw_side_headings(canvas *surface, rect line) {
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        rect cell = value_cell(line, side);
        canvas_text(surface, cell.x + cell.w - 4, line.y + line.h / 2, (text_style){TEXT_SMALL, DIM, FROM_RIGHT, 0},
                    "p%d", side + 1);
    }
}

/* Draws the listed rows from `*next` on, as many as fit. */
static void draw_column(const field_table *self, canvas *surface, rect column, const char *heading, int32_t *next) {
    rect top = {column.x, column.y, column.w, LIST_ROW}, line = top;
    bool has_pair = false;
    for (int32_t room = list_rows(column); room > 0 && *next < RBK_LENGTH(self->rows, field_row); ++*next) {
        const field_row *row = &RBK_ITEMS(self->rows, field_row)[*next];
        if (!is_listed(self, row))
            continue;
        line.y += LIST_ROW;
        draw_row(self, surface, row, line);
        has_pair |= row->fields[1] != RBK_NOBODY;
        room--;
    }
    draw_list_heading(surface, column, heading);
    if (has_pair)
        draw_side_headings(surface, top);
}

/* How many rows are listed. `*first_row` gets the index of the one at the top. */
static int32_t count_listed(const field_table *self, int32_t *first_row) {
    int32_t count = 0;
    for (int32_t i = 0; i < RBK_LENGTH(self->rows, field_row); i++)
        if (is_listed(self, &RBK_ITEMS(self->rows, field_row)[i]) && count++ == self->first)
            *first_row = i;
    return count;
}

static void draw_scroll_bar(const field_table *self, canvas *surface, rect area, int32_t listed) {
    enum { SHORTEST = 16 };
    float height = SHORTEST + (area.h - SHORTEST) * (float)self->page / (float)listed;
    float top = (area.h - height) * (float)self->first / (float)(listed - self->page);
    canvas_box(surface, (rect){area.x + area.w - 6, area.y, 4, area.h}, paint(WHITE, 0.1F));
    canvas_box(surface, (rect){area.x + area.w - 6, area.y + top, 4, height}, paint(DIM, 1));
}

void field_table_draw(field_table *self, canvas *surface, rect area) {
    if (!self->playback->frame.state) {
        bool is_lean = self->playback->recording.header->lean;
        draw_paragraph(surface, area, DIM, is_lean ? "A lean recording holds no fields." : "No fields were recorded.");
        return;
    }
    int32_t columns = rbk_max((int32_t)area.w / NARROWEST_COLUMN, 1), next = 0, listed = count_listed(self, &next);
    if (listed <= list_rows(area) && columns > 1)
        columns = 1;
    self->page = columns * list_rows(area);
    self->first = rbk_clamp(self->first, 0, rbk_max(listed - self->page, 0));
    count_listed(self, &next);

    float width = fminf(area.w / (float)columns, WIDEST_COLUMN);
    const char *heading = self->only_changed ? "Changed" : "Fields";
    for (int32_t i = 0; i < columns; i++)
        draw_column(self, surface, (rect){area.x + width * (float)i, area.y, width - COLUMN_GAP, area.h},
                    i == 0 ? heading : "", &next);
    if (listed > self->page)
        draw_scroll_bar(self, surface, area, listed);
}

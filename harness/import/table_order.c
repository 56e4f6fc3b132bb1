/* Frames go back in a table that was sorted by another column or pasted twice, and in one whose frames start again with
 * each round. Only the last is already in order, and the rows can only suggest which it is. */
#include "import/table_file.h"

#include <stdlib.h>

enum { SHORTEST_ROUND = 5 }; /* rows */
enum { BY_CONTEXT, BY_CATEGORY, BY_ACTION, SORT_COLUMNS };

/* A session's latest rows, since its frames last went back. */
typedef struct frame_run {
    const rbk_file_row *first, *last;
    int32_t rows;
} frame_run;

/* What happens from one row of a session to its next. */
typedef struct row_steps {
    int32_t back, first_line_back;
    int32_t restarts; /* steps back that could begin a round */
    int32_t level;    /* steps that stay on a frame */
    int32_t changes[SORT_COLUMNS];
} row_steps;

static void count_step(row_steps *steps, frame_run *run, const rbk_file_row *row) {
    const rbk_file_row *last = run->last;
    steps->changes[BY_CONTEXT] += row->context != last->context;
    steps->changes[BY_CATEGORY] += row->category != last->category;
    steps->changes[BY_ACTION] += row->action != last->action;
    steps->level += row->frame == last->frame;
    if (row->frame >= last->frame)
        return;

    if (steps->back++ == 0)
        steps->first_line_back = row->line;
    int64_t middle = ((int64_t)run->first->frame + last->frame) / 2;
    steps->restarts += run->rows >= SHORTEST_ROUND && row->frame < middle;
    *run = (frame_run){.first = row};
}

static rbk_status count_steps(const rbk_table_file *file, row_steps *steps, rbk_error *error) {
    frame_run *runs = calloc((size_t)RBK_LENGTH(file->last_frames, int32_t) + 1, sizeof *runs);
    if (!runs)
        return rbk_fail_memory(error);
    *steps = (row_steps){0};
    for (int32_t i = 0; i < RBK_LENGTH(file->rows, rbk_file_row); i++) {
        const rbk_file_row *row = &RBK_ITEMS(file->rows, rbk_file_row)[i];
        frame_run *run = &runs[row->session];
        if (!row->has_frame)
            continue;
        if (run->last)
            count_step(steps, run, row);
        else
            run->first = row;
        run->last = row;
        run->rows++;
    }
    free(runs);
    return RBK_OK;
}

/* In a table that is sorted by a column, the frames go back about as often as that column changes. */
static bool starts_again_each_round(const row_steps *steps) {
    for (int32_t column = 0; column < SORT_COLUMNS; column++)
        if (steps->changes[column] >= steps->back && steps->changes[column] / 2 <= steps->back)
            return false;
    return steps->restarts > steps->back / 2;
}

static int compare(int32_t a, int32_t b) {
    return (a > b) - (a < b);
}

static int by_line(const void *first, const void *second) {
    const rbk_file_row *a = first, *b = second;
    return compare(a->line, b->line);
}

static int by_frame(const void *first, const void *second) {
    const rbk_file_row *a = first, *b = second;
    return a->frame != b->frame ? compare(a->frame, b->frame) : by_line(a, b);
}

static int compare_contents(const rbk_file_row *a, const rbk_file_row *b) {
    if (a->session != b->session)
        return compare(a->session, b->session);
    if (a->frame != b->frame)
        return compare(a->frame, b->frame);
    return a->action != b->action ? compare(a->action, b->action) : compare(a->context, b->context);
}

static int by_contents(const void *first, const void *second) {
    int order = compare_contents(first, second);
    return order ? order : by_line(first, second);
}

static void sort_rows(rbk_table_file *file, int (*order)(const void *, const void *)) {
    qsort(file->rows.data, (size_t)RBK_LENGTH(file->rows, rbk_file_row), sizeof(rbk_file_row), order);
}

/* Returns how many there are. */
static int32_t mark_repeats(rbk_table_file *file, int32_t *first_line) {
    rbk_file_row *rows = RBK_ITEMS(file->rows, rbk_file_row);
    int32_t repeats = 0;
    *first_line = INT32_MAX;
    sort_rows(file, by_contents);
    for (int32_t i = 1; i < RBK_LENGTH(file->rows, rbk_file_row); i++) {
        rows[i].is_repeat = rows[i].has_frame && rows[i - 1].has_frame && compare_contents(&rows[i - 1], &rows[i]) == 0;
        repeats += rows[i].is_repeat;
        if (rows[i].is_repeat && rows[i].line < *first_line)
            *first_line = rows[i].line;
    }
    sort_rows(file, by_line);
    return repeats;
}

static void drop_repeats(rbk_table_file *file) {
    rbk_file_row *rows = RBK_ITEMS(file->rows, rbk_file_row);
    size_t kept = 0;
    for (int32_t i = 0; i < RBK_LENGTH(file->rows, rbk_file_row); i++)
        if (!rows[i].is_repeat)
            rows[kept++] = rows[i];
    rbk_buffer_cut(&file->rows, kept * sizeof *rows);
}

/* A few repeats may be true, where frames are coarse or start again. */
static rbk_status settle_repeats(rbk_table_file *file, row_steps *steps, rbk_error *error) {
    int32_t line = 0, repeats = mark_repeats(file, &line);
    bool was_pasted_again = steps->back > 0 && repeats >= RBK_LENGTH(file->rows, rbk_file_row) - repeats;
    if (was_pasted_again) {
        RBK_TABLE_WARN(file->table, "%s:%d: the table repeats itself from here; %d repeated rows were left out",
                       file->name, line, repeats);
        drop_repeats(file);
        return count_steps(file, steps, error);
    }
    if (repeats > 0 && (steps->back == 0 || !starts_again_each_round(steps)))
        RBK_TABLE_WARN(file->table,
                       "%s:%d: this row repeats an earlier one, frame and all (%d such in all); each counts, so delete "
                       "any that is a copy",
                       file->name, line, repeats);
    return RBK_OK;
}

rbk_status rbk_table_file_order(rbk_table_file *file, rbk_error *error) {
    row_steps steps = {0};
    RBK_TRY(count_steps(file, &steps, error));
    if (steps.back + steps.level > 0)
        RBK_TRY(settle_repeats(file, &steps, error));
    if (steps.back == 0)
        return RBK_OK;

    if (starts_again_each_round(&steps)) {
        RBK_TABLE_WARN(file->table,
                       "%s:%d: the frames seem to start again here, so the rows were taken in the file's order; if "
                       "that is not the order of play, sort them by frame",
                       file->name, steps.first_line_back);
        return RBK_OK;
    }
    RBK_TABLE_WARN(file->table,
                   "%s:%d: the frame goes back here, so the rows were sorted by frame; if frames start again with "
                   "each round, number them through or remove that column",
                   file->name, steps.first_line_back);
    sort_rows(file, by_frame);
    return RBK_OK;
}

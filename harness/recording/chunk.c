#include "recording/records.h"

#include "session/session_private.h"

#include <runback/fixed.h>

#include <string.h>

#define WIDTH(type) ((int32_t)(sizeof(type) / sizeof(int32_t)))

/* Columns: [values, runs]. With `before`, a value is the change from the row above; else it is the cell itself. */

typedef struct cell_table {
    const uint32_t *cells;
    const int32_t *before; /* or NULL */
    int32_t rows, width;
} cell_table;

static int32_t value_at(const cell_table *table, int32_t row, int32_t column) {
    const uint32_t *cell = &table->cells[row * table->width + column];
    if (!table->before)
        return (int32_t)*cell;
    return (int32_t)(*cell - (row > 0 ? cell[-table->width] : (uint32_t)table->before[column]));
}

/* Sets a byte for each cell: 1 if a run starts there. This goes through the table in order, and so is vectorised. */
static void mark_run_starts(const cell_table *table, uint8_t *restrict starts) {
    int32_t width = table->width, size = table->rows * width;
    memset(starts, 1, (size_t)width);
    for (int32_t column = 0; table->rows > 1 && column < width; column++)
        starts[width + column] = value_at(table, 1, column) != value_at(table, 0, column);

    const uint32_t *cells = table->cells;
    uint32_t kept = table->before ? UINT32_MAX : 0;
    for (int32_t i = 2 * width; i < size; i++)
        starts[i] = cells[i] - (cells[i - width] & kept) != cells[i - width] - (cells[i - 2 * width] & kept);
}

/* `first_rows` has room for a number for each row, column after column. */
static void list_run_starts(const cell_table *table, const uint8_t *starts, int32_t *first_rows, int32_t *run_counts) {
    const uint8_t *end = starts + (size_t)table->rows * (size_t)table->width;
    for (const uint8_t *at = starts; (at = memchr(at, 1, (size_t)(end - at))); at++) {
        int32_t cell = (int32_t)(at - starts), column = cell % table->width;
        first_rows[column * table->rows + run_counts[column]++] = cell / table->width;
    }
}

/* The runs' first rows turn into their lengths. */
static void pack_column(const cell_table *table, int32_t column, int32_t *runs, int32_t count, int32_t *values,
                        rbk_buffer *out) {
    for (int32_t i = 0; i < count; i++) {
        values[i] = value_at(table, runs[i], column);
        runs[i] = (i + 1 < count ? runs[i + 1] : table->rows) - runs[i];
    }
    rbk_pack_array(out, 2);
    rbk_pack_ints(out, values, count);
    rbk_pack_ints(out, runs, count);
}

static void pack_columns(const rbk_buffer *cells, int32_t rows, int32_t width, const int32_t *before, rbk_buffer *out) {
    const cell_table table = {RBK_ITEMS(*cells, uint32_t), before, rows, width};
    size_t size = (size_t)rows * (size_t)width;
    rbk_buffer scratch = {0};
    int32_t *run_counts = rbk_buffer_grow(&scratch, ((size_t)width + (size_t)rows + size) * sizeof(int32_t) + size);
    if (!run_counts) {
        out->failed = true;
        return;
    }
    int32_t *values = run_counts + width, *first_rows = values + rows;
    uint8_t *starts = (uint8_t *)(first_rows + size);

    memset(run_counts, 0, (size_t)width * sizeof *run_counts);
    mark_run_starts(&table, starts);
    list_run_starts(&table, starts, first_rows, run_counts);
    rbk_pack_array(out, width);
    for (int32_t column = 0; column < width; column++)
        pack_column(&table, column, &first_rows[(size_t)column * (size_t)rows], run_counts[column], values, out);
    rbk_buffer_free(&scratch);
}

/* Where each run starts, notes by how much its value differs from the last run's. */
static void mark_runs(rbk_unpacked *in, const rbk_value *column, int32_t rows, int32_t width, uint32_t *cells) {
    const rbk_value *values = rbk_get_item(column, 0), *runs = rbk_get_item(column, 1);
    uint32_t last = 0;
    for (int32_t i = 0, row = 0; row < rows && !in->fault; i++) {
        uint32_t value = (uint32_t)rbk_get_int(in, rbk_get_item(values, i), INT32_MIN, INT32_MAX);
        cells[row * width] = value - last;
        last = value;
        row += rbk_get_int(in, rbk_get_item(runs, i), 1, rows - row);
    }
}

static void add_row(uint32_t *restrict row, const uint32_t *restrict above, int32_t width) {
    for (int32_t column = 0; column < width; column++)
        row[column] += above[column];
}

static void add_rows_above(uint32_t *cells, int32_t rows, int32_t width) {
    for (int32_t row = 1; row < rows; row++, cells += width)
        add_row(cells + width, cells, width);
}

/* Filling each run in turn would stride through the table and branch on every length. Sums of whole rows do neither. */
static void unpack_columns(rbk_unpacked *in, const rbk_value *columns, int32_t rows, int32_t width,
                           const int32_t *before, rbk_buffer *table) {
    size_t size = (size_t)rows * (size_t)width * sizeof(uint32_t);
    uint32_t *cells = rbk_buffer_grow(table, size);
    rbk_get_count(in, columns, width, width);
    if (!cells || in->fault)
        return;
    memset(cells, 0, size);
    for (int32_t column = 0; column < width; column++)
        mark_runs(in, rbk_get_item(columns, column), rows, width, cells + column);
    add_rows_above(cells, rows, width);
    if (before) {
        add_row(cells, (const uint32_t *)before, width);
        add_rows_above(cells, rows, width);
    }
}

/* Rows that start with a frame: [gaps, the other cells row by row]. A later version may add cells to each row. */

static void pack_rows(const rbk_buffer *table, int32_t width, int32_t frame, rbk_buffer *out) {
    const int32_t *cells = RBK_ITEMS(*table, int32_t);
    int32_t count = RBK_LENGTH(*table, int32_t);
    rbk_pack_array(out, 2);
    rbk_pack_array(out, count / width);
    for (int32_t i = 0; i < count; frame = cells[i], i += width)
        rbk_pack_int(out, cells[i] - frame);
    rbk_pack_array(out, count - count / width);
    for (int32_t i = 0; i < count; i++)
        if (i % width > 0)
            rbk_pack_int(out, cells[i]);
}

static int32_t next_frame(rbk_unpacked *in, const rbk_value *gap, const rbk_chunk *chunk, int32_t frame) {
    return frame + rbk_get_int(in, gap, 0, chunk->first + chunk->count - 1 - frame);
}

static void unpack_rows(rbk_unpacked *in, const rbk_value *stored, int32_t width, const rbk_chunk *chunk,
                        rbk_buffer *table) {
    const rbk_value *gaps = rbk_get_item(stored, 0), *rest = rbk_get_item(stored, 1);
    int32_t rows = rbk_get_count(in, gaps, 0, RBK_MAX_CHUNK_CELLS);
    int32_t stride = rbk_get_count(in, rest, rows * (width - 1), INT32_MAX) / rbk_max(rows, 1);
    for (int32_t row = 0, frame = chunk->first; row < rows && !in->fault; row++) {
        int32_t *cells = rbk_buffer_grow(table, (size_t)width * sizeof *cells);
        if (!cells)
            return;
        cells[0] = frame = next_frame(in, rbk_get_item(gaps, row), chunk, frame);
        for (int32_t i = 1; i < width; i++)
            cells[i] = rbk_get_int(in, rbk_get_item(rest, row * stride + i - 1), INT32_MIN, INT32_MAX);
    }
}

static void pack_thoughts(const rbk_chunk *chunk, rbk_buffer *out) {
    const rbk_thought_change *changes = RBK_ITEMS(chunk->thoughts, rbk_thought_change);
    int32_t count = RBK_LENGTH(chunk->thoughts, rbk_thought_change);
    rbk_pack_array(out, count);
    for (int32_t i = 0, frame = chunk->first; i < count; frame = changes[i++].frame) {
        const rbk_thought_change *change = &changes[i];
        rbk_pack_array(out, change->index == RBK_NOBODY ? 3 : 8);
        rbk_pack_int(out, change->frame - frame);
        rbk_pack_int(out, change->side);
        rbk_pack_int(out, change->count);
        if (change->index == RBK_NOBODY)
            continue;
        rbk_pack_int(out, change->index);
        rbk_pack_text(out, change->line.topic);
        rbk_pack_text(out, change->line.text);
        rbk_pack_int(out, change->line.percent);
        rbk_pack_bool(out, change->line.marked);
    }
}

static void unpack_text(rbk_unpacked *in, const rbk_value *value, char *zeroes, size_t size) {
    rbk_bytes text = rbk_get_bytes(in, value);
    memcpy(zeroes, text.data, text.size < size ? text.size : size - 1);
}

static void unpack_thoughts(rbk_unpacked *in, const rbk_value *stored, rbk_chunk *chunk) {
    int32_t count = rbk_get_count(in, stored, 0, RBK_MAX_CHUNK_CELLS / 8), frame = chunk->first;
    for (int32_t i = 0; i < count && !in->fault; i++) {
        const rbk_value *row = rbk_get_item(stored, i);
        rbk_thought_change change = {.index = RBK_NOBODY};
        change.frame = frame = next_frame(in, rbk_get_item(row, 0), chunk, frame);
        change.side = rbk_get_int(in, rbk_get_item(row, 1), 0, RBK_SIDES - 1);
        change.count = rbk_get_int(in, rbk_get_item(row, 2), 0, RBK_MAX_THOUGHTS);
        if (rbk_get_item(row, 3)) {
            change.index = rbk_get_int(in, rbk_get_item(row, 3), 0, RBK_MAX_THOUGHTS - 1);
            unpack_text(in, rbk_get_item(row, 4), change.line.topic, sizeof change.line.topic);
            unpack_text(in, rbk_get_item(row, 5), change.line.text, sizeof change.line.text);
            change.line.percent = rbk_get_int(in, rbk_get_item(row, 6), INT32_MIN, INT32_MAX);
            change.line.marked = rbk_get_bool(in, rbk_get_item(row, 7));
        }
        rbk_buffer_add(&chunk->thoughts, &change, sizeof change);
    }
}

void rbk_chunk_pack(const rbk_chunk *chunk, const rbk_header *header, rbk_buffer *out) {
    const rbk_game_info *info = &header->info;
    const int32_t *before = RBK_ITEMS(chunk->before, int32_t);
    rbk_pack_map(out, (header->lean ? 9 : 12) + (chunk->saved.size > 0));
    rbk_pack_text(rbk_pack_key(out, "type"), "chunk");
    rbk_pack_int(rbk_pack_key(out, "first"), chunk->first);
    rbk_pack_int(rbk_pack_key(out, "count"), chunk->count);
    rbk_pack_ints(rbk_pack_key(out, "before"), before, info->state.count);
    if (chunk->saved.size > 0)
        rbk_pack_bytes(rbk_pack_key(out, "saved"), rbk_buffer_bytes(&chunk->saved));
    rbk_pack_uint(rbk_pack_key(out, "hash_before"), chunk->hash_before);
    rbk_pack_uint(rbk_pack_key(out, "hash"), chunk->hash);
    rbk_pack_ints(rbk_pack_key(out, "marks"), RBK_ITEMS(chunk->marks, int32_t), RBK_LENGTH(chunk->marks, int32_t));
    pack_columns(&chunk->inputs, chunk->count, rbk_seat_count(info), NULL, rbk_pack_key(out, "inputs"));
    pack_rows(&chunk->events, WIDTH(rbk_event), chunk->first, rbk_pack_key(out, "events"));
    if (header->lean)
        return;
    pack_rows(&chunk->predictions, WIDTH(rbk_prediction), chunk->first, rbk_pack_key(out, "predictions"));
    pack_columns(&chunk->states, chunk->count, info->state.count, before, rbk_pack_key(out, "fields"));
    pack_thoughts(chunk, rbk_pack_key(out, "thoughts"));
}

static bool is_index(int32_t index, int32_t count) {
    return index >= 0 && index < count;
}

static bool prediction_is_sound(const rbk_prediction *made, const rbk_game_info *info) {
    return is_index(made->actor, rbk_seat_count(info)) && is_index(made->action, info->actions.count) &&
           is_index(made->guess, info->actions.count) && made->chance >= 1 && made->chance <= made->guess_chance &&
           made->guess_chance <= RBK_ONE && made->ties >= 0 && made->ties_in_category >= 0;
}

static void unpack_details(rbk_unpacked *in, const rbk_game_info *info, rbk_chunk *chunk) {
    unpack_rows(in, rbk_get(in, in->root, "predictions"), WIDTH(rbk_prediction), chunk, &chunk->predictions);
    for (int32_t i = 0; i < RBK_LENGTH(chunk->predictions, rbk_prediction); i++)
        if (!prediction_is_sound(&RBK_ITEMS(chunk->predictions, rbk_prediction)[i], info))
            rbk_unpacked_fault(in, "holds one that is impossible");
    unpack_columns(in, rbk_get(in, in->root, "fields"), chunk->count, info->state.count,
                   RBK_ITEMS(chunk->before, int32_t), &chunk->states);
    unpack_thoughts(in, rbk_get(in, in->root, "thoughts"), chunk);
}

static void unpack_numbers(rbk_unpacked *in, const rbk_value *stored, int32_t count, rbk_buffer *list) {
    int32_t *numbers = rbk_buffer_grow(list, (size_t)count * sizeof *numbers);
    if (numbers)
        rbk_get_ints(in, stored, numbers, count);
}

rbk_status rbk_chunk_unpack(rbk_unpacked *in, const rbk_header *header, rbk_chunk *chunk, rbk_error *error) {
    const rbk_game_info *info = &header->info;
    const rbk_value *record = in->root;
    rbk_chunk_clear(chunk);
    chunk->first = rbk_get_int(in, rbk_get(in, record, "first"), 1, INT32_MAX - 1);
    int32_t most = rbk_min(RBK_MAX_CHUNK_CELLS / (info->state.count + rbk_seat_count(info)), INT32_MAX - chunk->first);
    chunk->count = rbk_get_int(in, rbk_get(in, record, "count"), 1, most);
    chunk->hash_before = rbk_get_uint(in, rbk_get(in, record, "hash_before"));
    chunk->hash = rbk_get_uint(in, rbk_get(in, record, "hash"));
    unpack_numbers(in, rbk_get(in, record, "before"), info->state.count, &chunk->before);
    if (rbk_get(in, record, "saved")) {
        rbk_bytes saved = rbk_get_bytes(in, rbk_get(in, record, "saved"));
        rbk_buffer_add(&chunk->saved, saved.data, saved.size);
    }
    int32_t marks = (chunk->first + chunk->count - 1) / RBK_MARK_PERIOD - (chunk->first - 1) / RBK_MARK_PERIOD;
    unpack_numbers(in, rbk_get(in, record, "marks"), marks, &chunk->marks);
    RBK_TRY(rbk_chunk_check(chunk, error));
    unpack_columns(in, rbk_get(in, record, "inputs"), chunk->count, rbk_seat_count(info), NULL, &chunk->inputs);
    unpack_rows(in, rbk_get(in, record, "events"), WIDTH(rbk_event), chunk, &chunk->events);
    for (int32_t i = 0; i < RBK_LENGTH(chunk->events, rbk_event); i++)
        if (!rbk_event_is_sound(&RBK_ITEMS(chunk->events, rbk_event)[i], info))
            rbk_unpacked_fault(in, "holds one that is impossible");
    if (!header->lean)
        unpack_details(in, info, chunk);
    RBK_TRY(rbk_chunk_check(chunk, error));
    return rbk_unpacked_check(in, error);
}

#define BUFFERS(chunk)                                                                                            \
    {                                                                                                             \
        &(chunk)->before, &(chunk)->saved, &(chunk)->inputs, &(chunk)->states, &(chunk)->marks, &(chunk)->events, \
            &(chunk)->predictions, &(chunk)->thoughts                                                             \
    }

void rbk_chunk_clear(rbk_chunk *chunk) {
    rbk_buffer *buffers[] = BUFFERS(chunk);
    for (int32_t i = 0; i < RBK_COUNT(buffers); i++)
        rbk_buffer_cut(buffers[i], 0);
    chunk->count = 0;
}

rbk_status rbk_chunk_check(const rbk_chunk *chunk, rbk_error *error) {
    const rbk_buffer *buffers[] = BUFFERS(chunk);
    for (int32_t i = 0; i < RBK_COUNT(buffers); i++)
        RBK_TRY(rbk_buffer_check(buffers[i], error));
    return RBK_OK;
}

size_t rbk_chunk_size(const rbk_chunk *chunk) {
    const rbk_buffer *buffers[] = BUFFERS(chunk);
    size_t size = sizeof *chunk;
    for (int32_t i = 0; i < RBK_COUNT(buffers); i++)
        size += buffers[i]->size;
    return size;
}

void rbk_chunk_free(rbk_chunk *chunk) {
    rbk_buffer *buffers[] = BUFFERS(chunk);
    for (int32_t i = 0; i < RBK_COUNT(buffers); i++)
        rbk_buffer_free(buffers[i]);
}

/* Reads action tables as spreadsheets save them. */
#include "import/table_file.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SESSION, FRAME, CONTEXT, CATEGORY, ACTION, COLUMN_COUNT, MAX_TITLE_LINES = 100 };
enum { MAX_ROW_BYTES = 1 << 20 };

static const char column_names[] = "session frame context category action";
/* A header cell that starts so was likely meant for that column: "Session ID", "frames", "categories". */
static const char *const column_stems[ACTION] = {"session", "frame", "context", "categor"};

typedef struct parser {
    rbk_table_file *file; /* NULL while looking for the header */
    int32_t line;         /* on which this row starts */
    rbk_status status;
    rbk_error *error;
    int32_t places[COLUMN_COUNT]; /* from 1; 0 for a column that the file lacks */
    int32_t width;                /* of the header; 0 until it has been found */
    int32_t place, last_filled;   /* in this row */
    bool repeated_column;
    char near_names[ACTION][48]; /* for each column, a header cell that only starts like it; or "" */
    rbk_buffer cells[COLUMN_COUNT];
} parser;

/* A spreadsheet-safe CSV has a quote mark before text that would be taken for a formula. */
static const char *without_formula_quote(const char *text) {
    return text + (text[0] == '\'' && text[1] && strchr("=+-@", text[1]));
}

static void note_near_name(parser *in, const char *text) {
    for (int32_t column = 0; column < ACTION; column++)
        if (strncasecmp(text, column_stems[column], strlen(column_stems[column])) == 0)
            snprintf(in->near_names[column], sizeof in->near_names[column], "%s", text);
}

static void warn_of_near_names(const parser *in) {
    static const char *const names[ACTION] = {"session", "frame", "context", "category"};
    for (int32_t column = 0; in->file && column < ACTION; column++)
        if (in->places[column] == 0 && *in->near_names[column])
            RBK_TABLE_WARN(in->file->table, "%s:%d: the column '%s' is not read; name it '%s' if it is that",
                           in->file->name, in->line, in->near_names[column], names[column]);
}

static void take_cell(void *contents, size_t size, void *user) {
    parser *in = user;
    char *text = contents;
    while (size > 0 && text[size - 1] == ' ')
        text[--size] = '\0';
    text = size > 0 ? text + strspn(text, " ") : "";
    in->place++;
    if (*text)
        in->last_filled = in->place;
    int32_t named = in->width == 0 ? rbk_choices_find(column_names, text) : -1;
    if (named >= 0) {
        in->repeated_column |= in->places[named] > 0;
        in->places[named] = in->place;
    } else if (in->width == 0) {
        note_near_name(in, text);
    }
    for (int32_t column = 0; in->width > 0 && column < COLUMN_COUNT; column++)
        if (in->places[column] == in->place)
            rbk_buffer_print(&in->cells[column], "%s", without_formula_quote(text));
}

/* As numpy writes 120: 1.200000000000000000e+02. */
static bool read_exponent(const char *text, int32_t *frame) {
    if (!strpbrk(text, "eE") || text[strspn(text, "0123456789.eE+-")])
        return false;
    char *end = NULL;
    double number = strtod(text, &end);
    if (*end || number < -INT32_MAX || number > INT32_MAX || number != (int32_t)number)
        return false;
    *frame = (int32_t)number;
    return true;
}

static rbk_status read_frame(const char *text, int32_t *frame, rbk_error *error) {
    if (read_exponent(text, frame))
        return RBK_OK;
    /* A spreadsheet may write 120 as 120.0, but 1.000 could be a thousand. */
    char whole[32];
    size_t digits = strcspn(text, ".,"), zeroes = text[digits] ? strspn(text + digits + 1, "0") : 0;
    bool padded = text[digits] && zeroes != 3 && !text[digits + 1 + zeroes] && digits < sizeof whole;
    snprintf(whole, sizeof whole, "%.*s", padded ? (int)digits : 0, text);
    int64_t number = RBK_NO_FRAME;
    if (*text)
        RBK_TRY(rbk_word_number(padded ? whole : text, "a frame", -INT32_MAX, INT32_MAX, &number, error));
    *frame = (int32_t)number;
    return RBK_OK;
}

/* As in files that were joined. By itself, "action" may be a word of the list. */
static bool is_header_again(const char *const cells[COLUMN_COUNT]) {
    bool names_another = false;
    for (int32_t column = 0; column < ACTION; column++)
        names_another |= rbk_choices_find(column_names, cells[column]) == column;
    return names_another && rbk_word_is(cells[ACTION], "action");
}

static rbk_status add_row(parser *in) {
    const char *cells[COLUMN_COUNT];
    for (int32_t column = 0; column < COLUMN_COUNT; column++) {
        RBK_TRY(rbk_buffer_check(&in->cells[column], in->error));
        cells[column] = rbk_buffer_text(&in->cells[column]);
    }
    if (is_header_again(cells))
        return RBK_OK;
    if (in->last_filled > in->width)
        return rbk_fail(in->error, RBK_ERROR_FORMAT,
                        "the row has %d cells and the header %d; quote any text that holds the separator",
                        in->last_filled, in->width);
    if (!*cells[ACTION])
        return rbk_fail(in->error, RBK_ERROR_FORMAT, "the row has no action; fill it in or delete the row");
    rbk_table_entry entry = {
        .session = cells[SESSION], .context = cells[CONTEXT], .category = cells[CATEGORY], .action = cells[ACTION]};
    RBK_TRY(read_frame(cells[FRAME], &entry.frame, in->error));
    return rbk_table_file_add(in->file, &entry, in->line, in->error);
}

static void take_row(int ending, void *user) {
    (void)ending;
    parser *in = user;
    if (in->width == 0 && in->places[ACTION] > 0) {
        in->width = in->place;
        warn_of_near_names(in);
        if (in->repeated_column)
            in->status = rbk_fail(in->error, RBK_ERROR_FORMAT, "the header names a column twice; rename one");
    } else if (in->width == 0) {
        memset(in->places, 0, sizeof in->places);
        memset(in->near_names, 0, sizeof in->near_names);
        in->repeated_column = false;
    } else if (in->last_filled > 0 && in->status == RBK_OK && in->file) {
        in->status = add_row(in);
    }
    for (int32_t column = 0; column < COLUMN_COUNT; column++)
        rbk_buffer_cut(&in->cells[column], 0);
    in->place = in->last_filled = 0;
}

static int is_space(unsigned char letter) {
    return letter == ' ';
}

/* Whether the text is one whole quoted cell, with every quote mark inside it doubled. */
static bool is_quoted(const char *text, size_t size) {
    size_t at = 1;
    while (at + 1 < size && (text[at] != '"' || text[at + 1] == '"'))
        at += text[at] == '"' ? 2 : 1;
    return text[0] == '"' && at + 1 == size && text[at] == '"';
}

/* A table of one column is a list of words, in which separators and stray quote marks are only letters. */
static void take_word(parser *in, const char *line) {
    size_t size = strcspn(line, "\n");
    while (size > 0 && (line[size - 1] == '\r' || line[size - 1] == ' '))
        size--;
    size_t quoted = is_quoted(line, size);
    rbk_buffer word = {0};
    for (size_t at = quoted; at < size - quoted; at += quoted && line[at] == '"' ? 2 : 1)
        rbk_buffer_add(&word, line + at, 1);
    rbk_buffer_add(&word, "", 1);
    in->status = rbk_buffer_check(&word, in->error);
    if (in->status == RBK_OK)
        take_cell(word.data, word.size - 1, in);
    take_row('\n', in);
    rbk_buffer_free(&word);
}

/* Without a file it stops after the header. */
static void parse(parser *in, const char *text, char separator) {
    struct csv_parser csv;
    csv_init(&csv, CSV_APPEND_NULL);
    csv_set_delim(&csv, (unsigned char)separator);
    csv_set_space_func(&csv, is_space);
    csv_set_blk_size(&csv, MAX_ROW_BYTES / 16); /* it grows a cell by this much at a time */
    int32_t line = 0;
    size_t row_size = 0;
    while (*text && in->status == RBK_OK && (in->file || (in->width == 0 && line < MAX_TITLE_LINES))) {
        size_t size = strcspn(text, "\n") + 1;
        bool is_row = !csv.quoted && strncmp(text, "```\n", 4) != 0; /* that ends a table pasted from Markdown */
        line++;
        in->line = csv.quoted ? in->line : line;
        row_size = csv.quoted ? row_size + size : size - 1;
        if (row_size > MAX_ROW_BYTES)
            in->status = rbk_fail(in->error, RBK_ERROR_LIMIT, "the row is longer than the limit of %d MiB%s",
                                  MAX_ROW_BYTES >> 20, csv.quoted ? "; does a quote open here and never close?" : "");
        else if (in->width == 1 && is_row)
            take_word(in, text);
        else if ((is_row || csv.quoted) && csv_parse(&csv, text, size, take_cell, take_row, in) != size)
            in->status = rbk_fail(in->error, RBK_ERROR_FORMAT, "%s", csv_strerror(csv_error(&csv)));
        text += size;
    }
    if (in->status == RBK_OK && in->file && csv.quoted)
        in->status =
            rbk_fail(in->error, RBK_ERROR_FORMAT,
                     "a quote opens here and never closes; close it, or double a quote mark that is part of the text");
    csv_free(&csv);
    for (int32_t column = 0; column < COLUMN_COUNT; column++)
        rbk_buffer_free(&in->cells[column]);
}

/* The separator under which a header turns up with the most columns. Failing that, one under which a row is too long,
 * so that this gets reported; or 0. */
static char find_separator(const char *text) {
    char best = 0;
    int32_t widest = 0;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        rbk_error ignored;
        parser trial = {.error = &ignored};
        parse(&trial, text, *separator);
        if (trial.width > widest || (!best && trial.status == RBK_ERROR_LIMIT)) {
            widest = trial.width;
            best = *separator;
        }
    }
    return best;
}

static rbk_status read_text(rbk_table *table, const char *file, const char *text, rbk_error *error) {
    char separator = find_separator(text);
    if (!separator)
        return rbk_fail(
            error, RBK_ERROR_FORMAT,
            "%s:1: no header names an 'action' column; start the table with: session,frame,context,category,action",
            file);
    table->sources.headers++;
    rbk_table_file rows = {.table = table, .name = file};
    parser in = {.file = &rows, .error = error};
    parse(&in, text, separator);
    rbk_status status =
        in.status == RBK_OK ? rbk_table_file_finish(&rows, error) : rbk_error_at(error, "%s:%d", file, in.line);
    rbk_table_file_free(&rows);
    return status;
}

rbk_status rbk_table_read_csv(rbk_table *table, rbk_file file, rbk_error *error) {
    rbk_buffer text = {0};
    rbk_status status = rbk_text_decode(file, &text, error);
    rbk_buffer_add(&text, "\n", 1);
    if (status == RBK_OK)
        status = text.failed ? rbk_fail_memory(error) : read_text(table, file.name, text.data, error);
    rbk_buffer_free(&text);
    return status;
}

rbk_status rbk_table_load_csv(rbk_table *table, const char *path, rbk_error *error) {
    rbk_buffer contents = {0};
    rbk_status status = rbk_file_read(path, &contents, error);
    if (status == RBK_OK)
        status = rbk_table_read_csv(table, (rbk_file){path, rbk_buffer_bytes(&contents)}, error);
    rbk_buffer_free(&contents);
    return status;
}

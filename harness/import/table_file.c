#include "import/table_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { FEWEST_ROWS_OF_A_COPY = 10 }; /* shorter sessions can be alike by chance */

typedef struct file_session {
    uint64_t hash;
    int32_t rows;
    const char *original; /* an earlier file that holds the same session, or NULL */
} file_session;

/* Whether it is the first. */
static bool note(rbk_table_finding *finding, int32_t line) {
    if (finding->count == 0)
        finding->line = line;
    return ++finding->count == 1;
}

static rbk_status spell(rbk_table_file *file, rbk_spellings *column, const char *what, const char *text, int32_t line,
                        int32_t *name, rbk_error *error) {
    rbk_arena *arena = &file->table->arena;
    rbk_spelling found = {0};
    RBK_TRY(rbk_spellings_add(column, text, arena, &found, error));
    *name = found.name;
    rbk_table_finding *finding = found.is_merged ? &file->merged_spellings : &file->similar_spellings;
    if (found.similar && note(finding, line))
        finding->what =
            rbk_arena_print(arena, "the %s '%.80s' is spelled much like '%.80s'", what, text, found.similar);
    return RBK_OK;
}

static rbk_status settle_frame(rbk_table_file *file, rbk_file_row *row, rbk_error *error) {
    while (!file->last_frames.failed && RBK_LENGTH(file->last_frames, int32_t) <= row->session)
        rbk_buffer_add(&file->last_frames, &(int32_t){0}, sizeof(int32_t));
    RBK_TRY(rbk_buffer_check(&file->last_frames, error));
    int32_t *last = &RBK_ITEMS(file->last_frames, int32_t)[row->session];
    if (!row->has_frame)
        row->frame = *last + (*last < INT32_MAX);
    *last = row->frame;
    return RBK_OK;
}

rbk_status rbk_table_file_add(rbk_table_file *file, const rbk_table_entry *entry, int32_t line, rbk_error *error) {
    rbk_table_sources *sources = &file->table->sources;
    rbk_file_row row = {.line = line, .frame = entry->frame, .has_frame = entry->frame != RBK_NO_FRAME};
    RBK_TRY(spell(file, &sources->actions, "action", entry->action, line, &row.action, error));
    RBK_TRY(spell(file, &sources->categories, "category", entry->category, line, &row.category, error));
    RBK_TRY(spell(file, &sources->contexts, "context", entry->context, line, &row.context, error));
    RBK_TRY(spell(file, &file->sessions, "session", entry->session, line, &row.session, error));
    RBK_TRY(settle_frame(file, &row, error));
    if (rbk_word_is(entry->action, "action"))
        note(&file->headers, line);
    if (rbk_choices_find("total totals subtotal", entry->action) >= 0)
        note(&file->totals, line);
    if (!*entry->session)
        note(&file->without_session, line);
    if (!row.has_frame)
        note(&file->without_frame, line);
    rbk_buffer_add(&file->rows, &row, sizeof row);
    return rbk_buffer_check(&file->rows, error);
}

static void warn_of(rbk_table_file *file, rbk_table_finding finding, const char *text) {
    const char *what = finding.what ? finding.what : "";
    if (finding.count == 1)
        RBK_TABLE_WARN(file->table, "%s:%d: %s%s", file->name, finding.line, what, text);
    else if (finding.count > 1)
        RBK_TABLE_WARN(file->table, "%s:%d: %s%s (the first of %d such)", file->name, finding.line, what, text,
                       finding.count);
}

static void warn_of_findings(rbk_table_file *file) {
    int32_t rows = RBK_LENGTH(file->rows, rbk_file_row);
    if (rows == 0)
        RBK_TABLE_WARN(file->table, "%s: the table has a header but no rows", file->name);
    warn_of(file, file->merged_spellings, ", so they count as one; rename one if they are two");
    warn_of(file, file->similar_spellings,
            ", but may be notation, so they count as two; spell them alike if they are one");
    warn_of(file, file->headers, "'action' counts as an action here; delete the row if it is a second header");
    warn_of(file, file->totals, "this row counts as an action; delete it if it is a total");
    if (file->without_session.count < rows)
        warn_of(file, file->without_session,
                "the row has no session, so it counts in one apart from the named ones; fill it in or delete the row");
    if (file->without_frame.count < rows)
        warn_of(file, file->without_frame,
                "the row has no frame, so it counts as just after the row before; delete it if it is no action, such "
                "as a total");
}

static void hash_sessions(const rbk_table_file *file, file_session *sessions) {
    for (int32_t i = 0; i < RBK_LENGTH(file->rows, rbk_file_row); i++) {
        const rbk_file_row *row = &RBK_ITEMS(file->rows, rbk_file_row)[i];
        const int32_t played[] = {row->frame, row->context, row->action};
        file_session *session = &sessions[row->session];
        session->hash = rbk_bytes_hash((rbk_bytes){played, sizeof played}, session->hash);
        session->rows++;
    }
}

static rbk_status find_original(rbk_table_file *file, const char *name, file_session *session, rbk_error *error) {
    rbk_table_sources *sources = &file->table->sources;
    char key[17];
    snprintf(key, sizeof key, "%" PRIx64, rbk_bytes_hash((rbk_bytes){name, strlen(name)}, session->hash));
    int32_t number = rbk_dictionary_add(&sources->session_hashes, key, &file->table->arena);
    if (number < 0)
        return rbk_fail_memory(error);
    if (number < RBK_LENGTH(sources->session_files, const char *))
        session->original = RBK_ITEMS(sources->session_files, const char *)[number];
    else
        rbk_buffer_add(&sources->session_files, (const void *)&file->name, sizeof file->name);
    return rbk_buffer_check(&sources->session_files, error);
}

/* Leaves an `original` only on the sessions that are to be left out. */
static rbk_status find_copies(rbk_table_file *file, file_session *sessions, int32_t count, rbk_error *error) {
    bool is_all_copied = true;
    hash_sessions(file, sessions);
    for (int32_t i = 0; i < count; i++) {
        if (sessions[i].rows == 0) /* another spelling of a session */
            continue;
        RBK_TRY(find_original(file, rbk_spellings_text(&file->sessions, i), &sessions[i], error));
        is_all_copied &= sessions[i].original != NULL;
    }

    int32_t first = RBK_NOBODY, copies = 0;
    for (int32_t i = 0; i < count; i++) {
        if (!is_all_copied && sessions[i].rows < FEWEST_ROWS_OF_A_COPY)
            sessions[i].original = NULL;
        if (sessions[i].original && copies++ == 0)
            first = i;
    }
    if (copies > 0 && is_all_copied)
        RBK_TABLE_WARN(file->table, "%s: its rows are a copy of those in %s, and count once", file->name,
                       sessions[first].original);
    else if (copies > 0)
        RBK_TABLE_WARN(file->table, "%s: the session '%.80s' is a copy of one in %s, and counts once (%d such in all)",
                       file->name, rbk_spellings_text(&file->sessions, first), sessions[first].original, copies);
    return RBK_OK;
}

static rbk_status add_rows(rbk_table_file *file, const file_session *sessions, rbk_error *error) {
    const rbk_table_sources *sources = &file->table->sources;
    for (int32_t i = 0; i < RBK_LENGTH(file->rows, rbk_file_row); i++) {
        const rbk_file_row *row = &RBK_ITEMS(file->rows, rbk_file_row)[i];
        rbk_table_entry entry = {.file = file->name,
                                 .session = rbk_spellings_text(&file->sessions, row->session),
                                 .context = rbk_spellings_text(&sources->contexts, row->context),
                                 .category = rbk_spellings_text(&sources->categories, row->category),
                                 .action = rbk_spellings_text(&sources->actions, row->action),
                                 .frame = row->frame};
        if (!sessions[row->session].original && rbk_table_add(file->table, &entry, error) != RBK_OK)
            return rbk_error_at(error, "%s:%d", file->name, row->line);
    }
    return RBK_OK;
}

rbk_status rbk_table_file_finish(rbk_table_file *file, rbk_error *error) {
    rbk_table *table = file->table;
    int32_t count = RBK_LENGTH(file->last_frames, int32_t);
    file_session *sessions = RBK_NEW(&table->arena, file_session, count);
    file->name = rbk_arena_print(&table->arena, "%s", file->name); /* later files may be copies of it */
    RBK_TRY(rbk_arena_check(&table->arena, error));

    warn_of_findings(file);
    RBK_TRY(rbk_table_file_order(file, error));
    RBK_TRY(find_copies(file, sessions, count, error));
    RBK_TRY(add_rows(file, sessions, error));
    return rbk_buffer_check(&table->sources.warnings, error);
}

void rbk_table_file_free(rbk_table_file *file) {
    rbk_spellings_free(&file->sessions);
    rbk_buffer_free(&file->last_frames);
    rbk_buffer_free(&file->rows);
}

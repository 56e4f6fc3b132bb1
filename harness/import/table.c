#include "import/table.h"

enum { USUAL_FRAME_RATE = 60, MAX_SESSIONS = 100000 };

static rbk_status add_action(rbk_table *table, const rbk_table_entry *entry, int32_t *action, rbk_error *error) {
    int32_t category = rbk_dictionary_add(&table->categories, entry->category, &table->arena);
    *action = rbk_dictionary_add(&table->actions, entry->action, &table->arena);
    if (*action == RBK_LENGTH(table->action_categories, int32_t))
        rbk_buffer_add(&table->action_categories, &category, sizeof category);
    if (category < 0 || *action < 0 || table->action_categories.failed)
        return rbk_fail_memory(error);
    if (*action >= RBK_MAX_ACTIONS)
        return rbk_fail(error, RBK_ERROR_LIMIT, "there are more than the limit of %d different actions",
                        RBK_MAX_ACTIONS);
    int32_t earlier = RBK_ITEMS(table->action_categories, int32_t)[*action];
    if (earlier != category)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "'%.80s' is in the category '%.80s' here but in '%.80s' earlier; give each action one category",
                        entry->action, entry->category, rbk_dictionary_names(&table->categories).items[earlier]);
    return RBK_OK;
}

/* Sessions of one name in two files are two sessions. */
static int32_t add_session(rbk_table *table, const rbk_table_entry *entry) {
    rbk_buffer key = {0};
    rbk_buffer_print(&key, "%s\n%s", entry->file, entry->session);
    int32_t session = key.failed ? -1 : rbk_dictionary_add(&table->session_keys, key.data, &table->arena);
    rbk_buffer_free(&key);
    if (session == RBK_LENGTH(table->sessions, rbk_table_session)) {
        rbk_table_session added = {rbk_arena_print(&table->arena, "%s", *entry->session ? entry->session : entry->file),
                                   RBK_LENGTH(table->rows, rbk_table_row), RBK_NOBODY};
        rbk_buffer_add(&table->sessions, &added, sizeof added);
    }
    return table->sessions.failed ? -1 : session;
}

rbk_status rbk_table_add(rbk_table *table, const rbk_table_entry *entry, rbk_error *error) {
    rbk_table_row row = {.frame = entry->frame, .next = RBK_NOBODY};
    RBK_TRY(add_action(table, entry, &row.action, error));
    row.context = rbk_dictionary_add(&table->contexts, entry->context, &table->arena);
    row.session = add_session(table, entry);
    if (row.context < 0 || row.session < 0)
        return rbk_fail_memory(error);
    if (row.context >= RBK_MAX_ACTIONS)
        return rbk_fail(error, RBK_ERROR_LIMIT, "there are more than the limit of %d different contexts",
                        RBK_MAX_ACTIONS);
    if (row.session >= MAX_SESSIONS)
        return rbk_fail(error, RBK_ERROR_LIMIT, "there are more than the limit of %d sessions", MAX_SESSIONS);
    rbk_table_session *session = &RBK_ITEMS(table->sessions, rbk_table_session)[row.session];
    int32_t index = RBK_LENGTH(table->rows, rbk_table_row), before = 0;
    if (session->last != RBK_NOBODY) {
        rbk_table_row *last = &RBK_ITEMS(table->rows, rbk_table_row)[session->last];
        last->next = index;
        before = last->frame;
    }
    if (row.frame == RBK_NO_FRAME)
        row.frame = before + (before < INT32_MAX);
    session->last = index;
    rbk_buffer_add(&table->rows, &row, sizeof row);
    return rbk_buffer_check(&table->rows, error);
}

rbk_game_info rbk_table_info(const rbk_table *table) {
    return (rbk_game_info){
        .frame_rate = USUAL_FRAME_RATE,
        .seats = {1, 1},
        .contexts = rbk_dictionary_names(&table->contexts),
        .categories = rbk_dictionary_names(&table->categories),
        .actions = rbk_dictionary_names(&table->actions),
        .action_categories = RBK_ITEMS(table->action_categories, int32_t),
    };
}

static void free_sources(rbk_table_sources *sources) {
    rbk_spellings_free(&sources->contexts);
    rbk_spellings_free(&sources->categories);
    rbk_spellings_free(&sources->actions);
    rbk_dictionary_free(&sources->session_hashes);
    rbk_buffer_free(&sources->session_files);
    rbk_buffer_free(&sources->warnings);
}

void rbk_table_free(rbk_table *table) {
    free_sources(&table->sources);
    rbk_dictionary_free(&table->session_keys);
    rbk_dictionary_free(&table->contexts);
    rbk_dictionary_free(&table->categories);
    rbk_dictionary_free(&table->actions);
    rbk_buffer_free(&table->action_categories);
    rbk_buffer_free(&table->sessions);
    rbk_buffer_free(&table->rows);
    rbk_arena_free(&table->arena);
}

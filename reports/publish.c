#include "reports/document.h"

#include "reports/csv.h"
#include "reports/plots.h"

#include <runback/data.h>

static const char *const table_keys[] = {"results", "differences", "players", "answers", "checks", "runs", "changes"};

typedef struct publisher {
    document *doc;
    const char *folder;
    rbk_file_set files;
} publisher;

static const char *path_of(const publisher *self, const char *name) {
    return TEXT(self->doc, "%s/%s", self->folder, name);
}

/* Frees the text. */
static rbk_status add_file(publisher *self, const char *name, rbk_buffer *text, rbk_error *error) {
    rbk_status status = rbk_file_set_add(&self->files, path_of(self, name), text, true, error);
    rbk_buffer_free(text);
    return status;
}

static rbk_status add_files(publisher *self, const json_t *results, const char **warning, rbk_error *error) {
    document *doc = self->doc;
    rbk_buffer text = {0};
    RBK_TRY(plots_draw(doc, path_of(self, "plots"), &self->files, warning, error));
    for (int32_t i = 0; i < RBK_COUNT(table_keys); i++) {
        csv_add_rows(&text, json_object_get(results, table_keys[i]));
        if (text.size > 0)
            RBK_TRY(add_file(self, TEXT(doc, "%s.csv", table_keys[i]), &text, error));
    }

    doc->brief = false;
    if (*warning)
        document_add(doc, BLOCK_WARNING, *warning);
    document_to_markdown(doc, true, &text);
    RBK_TRY(add_file(self, "summary.md", &text, error));
    document_to_page(doc, &text);
    RBK_TRY(add_file(self, "index.html", &text, error));
    results_print(results, &text);
    return add_file(self, "results.json", &text, error);
}

static bool earlier_results_have(const publisher *self, const char *key) {
    rbk_buffer text = {0};
    rbk_file_read(path_of(self, "results.json"), &text, &(rbk_error){0});
    json_t *earlier = json_loads(rbk_buffer_text(&text), 0, NULL);
    bool has_rows = json_array_size(json_object_get(earlier, key)) > 0;
    json_decref(earlier);
    rbk_buffer_free(&text);
    return has_rows;
}

/* A file of such a name may be the user's own, so it goes only if the earlier report had that table. */
static void remove_stale_tables(const publisher *self, const json_t *results) {
    for (int32_t i = 0; i < RBK_COUNT(table_keys); i++) {
        const char *path = path_of(self, TEXT(self->doc, "%s.csv", table_keys[i]));
        bool is_current = json_array_size(json_object_get(results, table_keys[i])) > 0;
        if (!is_current && rbk_path_exists(path) && earlier_results_have(self, table_keys[i]))
            rbk_file_remove(path);
    }
}

rbk_status report_check_folder(const char *folder, rbk_error *error) {
    RBK_TRY(rbk_folder_make(folder, error));
    rbk_arena arena = {0};
    rbk_status status = rbk_file_check_writable(rbk_arena_print(&arena, "%s/results.json", folder), error);
    rbk_arena_free(&arena);
    return status;
}

rbk_status report_publish(const json_t *results, document *doc, const char *folder, const char **warning,
                          rbk_error *error) {
    RBK_TRY(rbk_folder_make(folder, error));
    publisher self = {.doc = doc, .folder = folder};
    const char *plots = path_of(&self, "plots");
    bool had_plots = rbk_path_exists(plots);
    rbk_status status = add_files(&self, results, warning, error);
    if (status == RBK_OK) {
        remove_stale_tables(&self, results);
        status = rbk_file_set_finish(&self.files, error);
    }
    rbk_file_set_close(&self.files);

    if (status == RBK_OK)
        plots_remove_stale(doc, plots);
    else if (!had_plots)
        rbk_file_remove(plots);
    return status;
}

rbk_status report_withdraw(const char *folder, const char *reason, rbk_error *error) {
    enum { RESULTS, CHECKS, SUMMARY, PAGE, FILES };
    static const char *const names[FILES] = {"results.json", "checks.csv", "summary.md", "index.html"};
    rbk_buffer texts[FILES] = {0};
    document doc = {.title = "Gate", .verdict = reason};
    json_t *results = json_pack("{s:i,s:n,s:o}", "schema", RESULTS_SCHEMA, "verdict", "error", results_text(reason));
    results_print(results, &texts[RESULTS]);
    document_to_markdown(&doc, false, &texts[SUMMARY]);
    document_to_page(&doc, &texts[PAGE]);

    rbk_folder_lock lock = {0};
    rbk_folder_lock_take(&lock, folder);
    publisher self = {.doc = &doc, .folder = folder};
    json_t *only_checks = json_pack("{s:[n]}", "checks"); /* that table is emptied below */
    remove_stale_tables(&self, only_checks); /* while the earlier results are there to tell which they are */
    json_decref(only_checks);

    rbk_status status = RBK_OK;
    for (int32_t i = 0; i < FILES; i++) {
        const char *path = path_of(&self, names[i]);
        if (status == RBK_OK)
            status = rbk_file_size(path) > 0 ? rbk_file_write(path, &texts[i], true, error)
                                             : rbk_file_check_writable(path, error);
        rbk_buffer_free(&texts[i]);
    }
    rbk_folder_lock_release(&lock);
    json_decref(results);
    document_free(&doc);
    return status;
}

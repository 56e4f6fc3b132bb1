#include "reports/document.h"

#include "platform/files.h"
#include "platform/process.h"
#include "platform/threads.h"
#include "reports/csv.h"

#include <runback/data.h>
#include <runback/fixed.h>

#include <string.h>

enum { MAX_PLOTTERS = 8 };

static const char *const picture_formats[] = {"svg", "png", "pdf"};

typedef struct drawing {
    chart *plot;
    const char *folder, *script;
    int exit_code;
    rbk_buffer complaint;
} drawing;

/* Writes the text, and frees it. */
static rbk_status save(document *doc, const char *folder, const char *name, rbk_buffer *text, rbk_error *error) {
    rbk_status status = rbk_file_write(TEXT(doc, "%s/%s", folder, name), text, true, error);
    rbk_buffer_free(text);
    return status;
}

static rbk_status draw(void *drawings, int64_t number, rbk_error *error) {
    drawing *job = (drawing *)drawings + number;
    const char *arguments[] = {"gnuplot", "-d", "-e", "suffix = '.part'", job->script, NULL};
    return rbk_program_run(arguments, job->folder, &job->complaint, &job->exit_code, error);
}

/* Pictures get their names only once gnuplot has succeeded, so none is ever half drawn or out of date. */
static rbk_status collect(document *doc, const drawing *job, rbk_error *error) {
    for (int32_t i = 0; i < RBK_COUNT(picture_formats); i++) {
        const char *path = TEXT(doc, "%s/%s.%s", job->folder, job->plot->name, picture_formats[i]),
                   *draft = TEXT(doc, "%s.part", path);
        if (job->exit_code != 0 || !rbk_file_rename(draft, path)) {
            rbk_file_remove(draft);
            rbk_file_remove(path);
        }
    }
    const char *svg_path = TEXT(doc, "%s/%s.svg", job->folder, job->plot->name);
    if (!rbk_path_exists(svg_path))
        return RBK_OK;
    rbk_buffer svg = {0};
    rbk_status status = rbk_file_read(svg_path, &svg, error);
    const char *start = strstr(rbk_buffer_text(&svg), "<svg");
    job->plot->svg = start ? TEXT(doc, "%s", start) : NULL;
    rbk_buffer_free(&svg);
    return status;
}

static const char *explain_failure(document *doc, const drawing *job) {
    if (job->exit_code == RBK_NOT_INSTALLED)
        return "The plots were not drawn, because gnuplot is not installed. Install it (sudo apt install gnuplot-nox), "
               "then run `runback report` on results.json.";
    const char *complaint = rbk_buffer_text(&job->complaint);
    return TEXT(doc, "gnuplot could not draw plots/%s: %.300s", job->script,
                complaint + (job->complaint.size > 300 ? job->complaint.size - 300 : 0));
}

static rbk_status draw_all(document *doc, drawing *jobs, int32_t count, const char **warning, rbk_error *error) {
    rbk_status status = rbk_batch_each(rbk_min(rbk_core_count(), MAX_PLOTTERS), count, draw, jobs, error);
    for (int32_t i = 0; i < count; i++) {
        if (status == RBK_OK)
            status = collect(doc, &jobs[i], error);
        if (jobs[i].exit_code != 0)
            *warning = explain_failure(doc, &jobs[i]);
        rbk_buffer_free(&jobs[i].complaint);
    }
    return status;
}

static rbk_status publish_plots(document *doc, const char *folder, const char **warning, rbk_error *error) {
    int32_t count = 0;
    for (const block *at = doc->first; at; at = at->next)
        count++;
    drawing *jobs = RBK_NEW(&doc->arena, drawing, count);
    if (!jobs)
        return rbk_fail_memory(error);
    count = 0;
    for (block *at = doc->first; at; at = at->next) {
        if (at->kind != BLOCK_CHART || chart_is_empty(&at->chart))
            continue;
        rbk_buffer text = {0};
        jobs[count] = (drawing){.plot = &at->chart, .folder = folder, .script = TEXT(doc, "%s.gp", at->chart.name)};
        RBK_TRY(rbk_folder_make(folder, error));
        chart_to_csv(&at->chart, &text);
        RBK_TRY(save(doc, folder, TEXT(doc, "%s.csv", at->chart.name), &text, error));
        chart_to_gnuplot(&at->chart, &text);
        RBK_TRY(save(doc, folder, jobs[count++].script, &text, error));
    }
    return draw_all(doc, jobs, count, warning, error);
}

static rbk_status publish_tables(const json_t *results, document *doc, const char *folder, rbk_error *error) {
    static const char *const keys[] = {"results", "differences", "players", "answers", "checks", "runs", "changes"};
    for (int32_t i = 0; i < RBK_COUNT(keys); i++) {
        rbk_buffer text = {0};
        csv_add_rows(&text, json_object_get(results, keys[i]));
        if (text.size > 0)
            RBK_TRY(save(doc, folder, TEXT(doc, "%s.csv", keys[i]), &text, error));
    }
    return RBK_OK;
}

rbk_status report_publish(const json_t *results, document *doc, const char *folder, const char **warning,
                          rbk_error *error) {
    rbk_buffer text = {0};
    *warning = NULL;
    RBK_TRY(rbk_folder_make(folder, error));
    results_print(results, &text);
    RBK_TRY(save(doc, folder, "results.json", &text, error));
    RBK_TRY(publish_tables(results, doc, folder, error));
    RBK_TRY(publish_plots(doc, TEXT(doc, "%s/plots", folder), warning, error));
    doc->brief = false;
    if (*warning)
        document_add(doc, BLOCK_WARNING, *warning);
    document_to_markdown(doc, true, &text);
    RBK_TRY(save(doc, folder, "summary.md", &text, error));
    document_to_page(doc, &text);
    return save(doc, folder, "index.html", &text, error);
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

    rbk_status status = RBK_OK;
    for (int32_t i = 0; i < FILES; i++) {
        const char *path = TEXT(&doc, "%s/%s", folder, names[i]);
        if (status == RBK_OK)
            status = rbk_file_size(path) > 0 ? rbk_file_write(path, &texts[i], true, error)
                                             : rbk_file_check_writable(path, error);
        rbk_buffer_free(&texts[i]);
    }
    json_decref(results);
    document_free(&doc);
    return status;
}

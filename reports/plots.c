#include "reports/plots.h"

#include "platform/process.h"
#include "platform/threads.h"

#include <runback/data.h>
#include <runback/fixed.h>

#include <string.h>

enum { MAX_PLOTTERS = 8, LAST_BYTES = 16 };
enum { SVG, PNG, PDF, FORMATS };

/* gnuplot exits with 0 even if the disk is full, so a picture counts only if its last bytes hold its mark. */
static const struct {
    const char *ending, *last_mark;
} formats[FORMATS] = {{"svg", "</svg>"}, {"png", "IEND"}, {"pdf", "%%EOF"}};

typedef struct drawing {
    chart *plot;
    const char *scratch, *script;
    int exit_code;
    rbk_buffer complaint;
} drawing;

typedef struct plotter {
    document *doc;
    const char *folder;
    const char *scratch; /* the temporary folder in which gnuplot runs; or NULL */
    rbk_file_set *files;
    const char **warning;
} plotter;

static const char *path_of(document *doc, const char *folder, const char *name, const char *ending) {
    return TEXT(doc, "%s/%s.%s", folder, name, ending);
}

static rbk_status add_source(const plotter *self, const chart *plot, const char *ending,
                             void (*write)(const chart *plot, rbk_buffer *out), rbk_error *error) {
    rbk_buffer text = {0};
    write(plot, &text);
    rbk_status status =
        rbk_file_set_add(self->files, path_of(self->doc, self->folder, plot->name, ending), &text, true, error);
    rbk_error why;
    if (status == RBK_OK && !*self->warning &&
        rbk_file_write(path_of(self->doc, self->scratch, plot->name, ending), &text, true, &why) != RBK_OK)
        *self->warning = TEXT(self->doc, "The plots were not drawn: %s.", why.message);
    rbk_buffer_free(&text);
    return status;
}

static rbk_status draw(void *drawings, int64_t number, rbk_error *error) {
    drawing *job = (drawing *)drawings + number;
    const char *arguments[] = {"gnuplot", "-d", job->script, NULL};
    return rbk_program_run(arguments, job->scratch, &job->complaint, &job->exit_code, error);
}

static bool read_picture(const plotter *self, const chart *plot, int32_t format, rbk_buffer *picture) {
    const char *path = path_of(self->doc, self->scratch, plot->name, formats[format].ending);
    const char *mark = formats[format].last_mark;
    return rbk_file_read(path, picture, &(rbk_error){0}) == RBK_OK && picture->size >= LAST_BYTES &&
           memmem(picture->data + picture->size - LAST_BYTES, LAST_BYTES, mark, strlen(mark));
}

/* A chart gets all of its pictures or none. */
static rbk_status add_pictures(const plotter *self, chart *plot, rbk_error *error) {
    rbk_buffer pictures[FORMATS] = {0};
    bool is_whole = true;
    for (int32_t i = 0; is_whole && i < FORMATS; i++)
        is_whole = read_picture(self, plot, i, &pictures[i]);
    const char *svg = is_whole ? strstr(rbk_buffer_text(&pictures[SVG]), "<svg") : NULL;
    if (svg)
        plot->svg = TEXT(self->doc, "%s", svg);
    else
        *self->warning = TEXT(self->doc,
                              "gnuplot left the pictures of plots/%s.gp unfinished; is the temporary folder "
                              "(TMPDIR) full, or the size of files limited?",
                              plot->name);

    rbk_status status = RBK_OK;
    for (int32_t i = 0; i < FORMATS; i++) {
        const char *path = path_of(self->doc, self->folder, plot->name, formats[i].ending);
        if (svg && status == RBK_OK)
            status = rbk_file_set_add(self->files, path, &pictures[i], true, error);
        rbk_buffer_free(&pictures[i]);
    }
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

static rbk_status draw_all(const plotter *self, drawing *jobs, int32_t count, rbk_error *error) {
    for (int32_t i = 0; i < count; i++) {
        jobs[i].scratch = self->scratch;
        RBK_TRY(add_source(self, jobs[i].plot, "csv", chart_to_csv, error));
        RBK_TRY(add_source(self, jobs[i].plot, "gp", chart_to_gnuplot, error));
    }
    if (*self->warning)
        return RBK_OK;

    rbk_status status = rbk_batch_each(rbk_min(rbk_core_count(), MAX_PLOTTERS), count, draw, jobs, error);
    for (int32_t i = 0; i < count; i++) {
        if (jobs[i].exit_code != 0)
            *self->warning = explain_failure(self->doc, &jobs[i]);
        else if (status == RBK_OK)
            status = add_pictures(self, jobs[i].plot, error);
        rbk_buffer_free(&jobs[i].complaint);
    }
    return status;
}

static bool is_plotted(const block *at) {
    return at->kind == BLOCK_CHART && !chart_is_empty(&at->chart);
}

rbk_status plots_draw(document *doc, const char *folder, rbk_file_set *files, const char **warning, rbk_error *error) {
    int32_t count = 0;
    for (const block *at = doc->first; at; at = at->next)
        count += is_plotted(at);
    *warning = NULL;
    if (count == 0)
        return RBK_OK;
    drawing *jobs = RBK_NEW(&doc->arena, drawing, count), *next = jobs;
    if (!jobs)
        return rbk_fail_memory(error);
    for (block *at = doc->first; at; at = at->next)
        if (is_plotted(at))
            *next++ = (drawing){.plot = &at->chart, .script = TEXT(doc, "%s.gp", at->chart.name)};
    RBK_TRY(rbk_folder_make(folder, error));

    plotter self = {.doc = doc, .folder = folder, .files = files, .warning = warning};
    rbk_error why;
    if (rbk_folder_make_temporary(&doc->arena, &self.scratch, &why) != RBK_OK)
        *warning = TEXT(doc, "The plots were not drawn: %s.", why.message);
    rbk_status status = draw_all(&self, jobs, count, error);
    if (self.scratch)
        rbk_folder_remove(self.scratch);
    return status;
}

static const chart *chart_named(const document *doc, const char *name) {
    for (const block *at = doc->first; at; at = at->next)
        if (is_plotted(at) && strcmp(at->chart.name, name) == 0)
            return &at->chart;
    return NULL;
}

/* A copy that the user has made under another name doesn't pass. */
static bool is_own_script(document *doc, const char *folder, const char *name) {
    const char *first_line = TEXT(doc, GNUPLOT_FIRST_LINE, name);
    rbk_buffer script = {0};
    bool is_own = rbk_file_read(path_of(doc, folder, name, "gp"), &script, &(rbk_error){0}) == RBK_OK &&
                  strncmp(rbk_buffer_text(&script), first_line, strlen(first_line)) == 0;
    rbk_buffer_free(&script);
    return is_own;
}

void plots_remove_stale(document *doc, const char *folder) {
    rbk_names files = {0};
    if (rbk_folder_list(folder, &doc->arena, &files, &(rbk_error){0}) != RBK_OK)
        return;
    for (int32_t i = 0; i < files.count; i++) {
        if (!rbk_word_ends(files.items[i], ".gp"))
            continue;
        const char *name = TEXT(doc, "%.*s", (int)(strlen(files.items[i]) - strlen(".gp")), files.items[i]);
        const chart *current = chart_named(doc, name);
        if ((current && current->svg) || !is_own_script(doc, folder, name))
            continue;

        for (int32_t format = 0; format < FORMATS; format++)
            rbk_file_remove(path_of(doc, folder, name, formats[format].ending));
        if (!current) {
            rbk_file_remove(path_of(doc, folder, name, "csv"));
            rbk_file_remove(path_of(doc, folder, name, "gp"));
        }
    }
}

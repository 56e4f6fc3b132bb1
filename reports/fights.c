#include "reports/fights.h"

#include "platform/archive.h"
#include "platform/files.h"
#include "reports/fight_file.h"
#include "web/page.h"
#include "web/viewer_scripts.h"

#include <string.h>

enum { MOST_BYTES = 4 << 20 }; /* of recordings or pictures in one page */

typedef struct includer {
    document *doc;
    const fight_options *options;
    const char *folder;
    rbk_buffer files; /* of rbk_file, named by their paths */
    size_t bytes;     /* taken so far */
    int32_t pictures;
    json_t *fights; /* for view/web/watch_report.js */
} includer;

static rbk_status check_recording(const char *path, const char *hash, fight_facts *facts, rbk_error *error) {
    if (!rbk_path_exists(path) && rbk_archive_prefix(path) == 0)
        return rbk_fail(error, RBK_ERROR_SYSTEM, "%s is not there", path);
    RBK_TRY(fight_file_read(path, facts, error));
    json_t *found = results_hash(facts->hash);
    bool is_same = !*hash || rbk_word_is(hash, json_string_value(found));
    json_decref(found);
    return is_same ? RBK_OK : rbk_fail(error, RBK_ERROR_MISMATCH, "%s has changed since these results", path);
}

/* Points the recording at the file that holds it now. */
static rbk_status find_recording(const includer *self, shown_recording *recording, fight_facts *facts,
                                 rbk_error *error) {
    rbk_status status = check_recording(recording->path, recording->hash, facts, error);
    if (status == RBK_OK || !self->options->other_folder)
        return status;
    const char *moved = TEXT(self->doc, "%s%s", self->options->other_folder, rbk_path_name(recording->path));
    if (check_recording(moved, recording->hash, facts, &(rbk_error){0}) != RBK_OK)
        return status;
    recording->path = moved;
    return RBK_OK;
}

static rbk_status fail_no_room(rbk_error *error) {
    return rbk_fail(error, RBK_ERROR_LIMIT, "a report holds at most %d MiB of fights; the command below shows it",
                    MOST_BYTES >> 20);
}

/* Given how reading went: moves the contents into the document, if there is room. */
static rbk_status keep(includer *self, rbk_status status, rbk_buffer *contents, rbk_bytes *kept, rbk_error *error) {
    if (status == RBK_ERROR_LIMIT || self->bytes + contents->size > MOST_BYTES)
        status = fail_no_room(error);
    if (status == RBK_OK) {
        *kept =
            (rbk_bytes){rbk_arena_copy(&self->doc->arena, rbk_buffer_text(contents), contents->size), contents->size};
        self->bytes += contents->size;
        status = rbk_arena_check(&self->doc->arena, error);
    }
    rbk_buffer_free(contents);
    return status;
}

static int32_t file_number(const includer *self, const char *path) {
    for (int32_t i = 0; i < RBK_LENGTH(self->files, rbk_file); i++)
        if (strcmp(RBK_ITEMS(self->files, rbk_file)[i].name, path) == 0)
            return i;
    return RBK_NOBODY;
}

static rbk_status take_recording(includer *self, const char *path, rbk_error *error) {
    if (file_number(self, path) != RBK_NOBODY)
        return RBK_OK;
    rbk_file file = {.name = path};
    rbk_buffer contents = {0};
    RBK_TRY(keep(self, fight_file_load(path, MOST_BYTES, &contents, error), &contents, &file.bytes, error));
    rbk_buffer_add(&self->files, &file, sizeof file);
    return rbk_buffer_check(&self->files, error);
}

/* Both or neither. */
static rbk_status take_recordings(includer *self, const shown_fight *fight, rbk_error *error) {
    size_t files_before = self->files.size, bytes_before = self->bytes;
    rbk_status status = RBK_OK;
    for (int32_t i = 0; status == RBK_OK && i < fight->count; i++)
        status = take_recording(self, fight->recordings[i].path, error);
    if (status != RBK_OK) {
        rbk_buffer_cut(&self->files, files_before);
        self->bytes = bytes_before;
    }
    return status;
}

static const char *name_in_page(document *doc, int32_t number) {
    return TEXT(doc, "%d.rbk", number + 1);
}

static rbk_status include_in_viewer(includer *self, shown_fight *fight, rbk_error *error) {
    RBK_TRY(take_recordings(self, fight, error));
    json_t *config = json_pack("{s:b}", "mute", true); /* nobody expects a report to make a noise */
    for (int32_t i = 0; i < fight->count; i++) {
        const shown_recording *recording = &fight->recordings[i];
        put_item(config, "path", results_text(name_in_page(self->doc, file_number(self, recording->path))));
        put_item(config, "label", results_text(rbk_path_name(recording->path)));
        put_number(config, TEXT(self->doc, "frame%d", i + 1), recording->frame);
    }
    json_array_append_new(self->fights, config);
    fight->number = (int32_t)json_array_size(self->fights);
    return RBK_OK;
}

static rbk_status include_as_picture(includer *self, shown_fight *fight, const fight_facts *facts, rbk_error *error) {
    if (fight->count == 1 && fight->recordings[0].frame == RBK_NOBODY)
        fight->recordings[0].frame = facts->first_hit;
    const char *png = TEXT(self->doc, "%s/fight-%d.png", self->folder, ++self->pictures);
    RBK_TRY(rbk_folder_make(self->folder, error));
    RBK_TRY(self->options->draw(self->options->user, fight, png, error));
    rbk_buffer contents = {0};
    return keep(self, rbk_file_read(png, &contents, error), &contents, &fight->picture, error);
}

static rbk_status include(includer *self, shown_fight *fight, rbk_error *error) {
    fight_facts facts = {0};
    fight->is_missing = true;
    for (int32_t i = 0; i < fight->count; i++)
        RBK_TRY(find_recording(self, &fight->recordings[i], &facts, error));
    fight->is_missing = false;

    if (self->options->has_viewer)
        return include_in_viewer(self, fight, error);
    return self->options->draw ? include_as_picture(self, fight, &facts, error) : RBK_OK;
}

static rbk_status embed_viewer(includer *self, rbk_error *error) {
    static const char *const scripts[] = {WEB_VIEWER_SCRIPTS, "watch_report.js"};
    rbk_file *files = RBK_ITEMS(self->files, rbk_file);
    int32_t count = RBK_LENGTH(self->files, rbk_file);
    for (int32_t i = 0; i < count; i++)
        files[i].name = name_in_page(self->doc, i);
    json_t *config = json_pack("{s:O}", "fights", self->fights);
    web_page page = {.config = config, .files = {files, count}, .scripts = {scripts, RBK_COUNT(scripts)}};
    rbk_status status = web_page_embed(&page, &self->doc->viewer, error);
    json_decref(config);
    return status;
}

rbk_status document_include_fights(document *doc, const fight_options *options, const char *folder, rbk_error *error) {
    includer self = {.doc = doc, .options = options, .folder = folder, .fights = json_array()};
    for (block *at = doc->first; at; at = at->next) {
        rbk_error why;
        if (at->kind == BLOCK_FIGHT && include(&self, &at->fight, &why) != RBK_OK)
            at->fight.note = TEXT(doc, "The report can't show this fight: %s.", why.message);
    }
    rbk_status status = json_array_size(self.fights) > 0 ? embed_viewer(&self, error) : RBK_OK;
    json_decref(self.fights);
    rbk_buffer_free(&self.files);
    return status;
}

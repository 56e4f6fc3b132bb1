#include "platform/search.h"

#include "platform/archive.h"
#include "platform/endings.h"

#include <string.h>

enum { MAX_FOLDER_DEPTH = 32, MAX_MEMBERS = 10000, MAX_GAMES = 50000 };

/* The kinds of file that a search takes from an archive. The others may refer to files beside them. */
static const char archived_endings[] = ".rbk " RBK_SLIPPI_ENDINGS;

/* What one archive and those inside it hold, against the limits. */
typedef struct archive_totals {
    int64_t bytes;
    int32_t members, games;
} archive_totals;

typedef struct searcher {
    const char *endings;
    rbk_arena *arena;
    rbk_buffer files, faults, passed_over, unread; /* of const char * */
    const char *folders[MAX_FOLDER_DEPTH + 1];     /* those that it is in */
    archive_totals totals;
    const char *first_unwanted_game;
    int32_t unwanted_games;
} searcher;

typedef struct listing {
    searcher *search;
    const char *archive;
    rbk_buffer paths;
} listing;

static void add_text(rbk_buffer *list, const char *text) {
    rbk_buffer_add(list, (const void *)&text, sizeof text);
}

static bool pass_over(searcher *self, const char *path, const char *cause) {
    add_text(&self->passed_over, rbk_arena_print(self->arena, "%s: skipped: %s", path, cause));
    return false;
}

static bool leave_unread(searcher *self, const char *path, const char *cause) {
    add_text(&self->unread, rbk_arena_print(self->arena, "%s", path));
    return pass_over(self, path, cause);
}

static bool wants_recordings(const searcher *self) {
    return rbk_choices_find(self->endings, ".rbk") >= 0;
}

static bool is_wanted_archive(const searcher *self, const char *path) {
    return wants_recordings(self) && rbk_path_packing(path) > RBK_COMPRESSED;
}

static bool has_unknown_packing(const searcher *self, const char *path) {
    if (rbk_path_is_compressed(path, self->endings))
        return true;
    return rbk_choices_find(self->endings, ".slp") >= 0 && rbk_path_has_inner_ending(path, ".slp");
}

/* Whether the name is one that the search is for. A near miss is noted. */
static bool is_wanted(searcher *self, const char *path) {
    const char *name = rbk_path_name(path);
    bool matches = rbk_path_has_ending(name, self->endings) || is_wanted_archive(self, name);
    if (matches && name[0] == '.')
        return pass_over(self, path, name[1] == '_' ? "macOS keeps only a file's attributes in it" : "it is hidden");
    if (matches || name[0] == '.')
        return matches;

    if (has_unknown_packing(self, name))
        return leave_unread(self, path, "a file with this ending is not read; unpack it, or rename it");
    if (wants_recordings(self) && rbk_path_has_ending(name, RBK_SLIPPI_ENDINGS) && self->unwanted_games++ == 0)
        self->first_unwanted_game = rbk_arena_print(self->arena, "%s", path);
    return false;
}

static bool is_past_limits(archive_totals totals) {
    return totals.members > MAX_MEMBERS || totals.games > MAX_GAMES ||
           totals.bytes > (int64_t)RBK_MAX_ARCHIVE_MIB << 20;
}

static bool is_wanted_member(searcher *self, const char *path, rbk_archive_member member) {
    if (!is_wanted(self, path))
        return false;
    if (member.is_link)
        return pass_over(self, path, "it is only a link to another file");
    if (!rbk_path_has_ending(path, archived_endings) && !is_wanted_archive(self, path))
        return leave_unread(self, path, "only recordings and Slippi games are read from an archive; unpack it");
    return true;
}

static rbk_status note_member(void *user, rbk_archive_member member, rbk_error *error) {
    listing *list = user;
    searcher *self = list->search;
    rbk_buffer path = {0};
    rbk_buffer_print(&path, "%s/%s", list->archive, member.name);
    bool is_taken = !path.failed && is_wanted_member(self, path.data, member);
    if (is_taken)
        add_text(&list->paths, rbk_arena_print(self->arena, "%s", path.data));
    list->paths.failed |= path.failed;
    rbk_buffer_free(&path);

    const int64_t largest = (int64_t)RBK_MAX_MEMBER_MIB << 20; /* a larger one is refused when it is opened */
    if (is_taken && rbk_path_has_ending(member.name, RBK_SLIPPI_ENDINGS)) { /* these are read one at a time */
        self->totals.games++;
    } else if (is_taken) {
        self->totals.members++;
        self->totals.bytes += member.size >= 0 && member.size < largest ? member.size : largest;
    }
    if (is_past_limits(self->totals))
        return rbk_fail(error, RBK_ERROR_LIMIT,
                        "it holds more than the limit of %d files or %d MiB, or of %d Slippi games; unpack it, or "
                        "split it",
                        MAX_MEMBERS, RBK_MAX_ARCHIVE_MIB, MAX_GAMES);
    return rbk_buffer_check(&list->paths, error);
}

static rbk_status list_members(listing *list, rbk_error *error) {
    RBK_TRY(rbk_archive_list(list->archive, note_member, list, error));
    const char **paths = RBK_ITEMS(list->paths, const char *);
    int32_t count = RBK_LENGTH(list->paths, const char *);
    rbk_sort_text(paths, count);
    for (int32_t i = 1; i < count; i++)
        if (strcmp(paths[i - 1], paths[i]) == 0)
            return rbk_fail(error, RBK_ERROR_FORMAT,
                            "%s: the archive holds two files of this name; unpack it, and rename one", paths[i]);
    return RBK_OK;
}

static rbk_status search_members(searcher *self, const char *archive, rbk_error *error) {
    listing list = {.search = self, .archive = archive};
    rbk_status status = list_members(&list, error);
    for (int32_t i = 0; status == RBK_OK && i < RBK_LENGTH(list.paths, const char *); i++) {
        const char *path = RBK_ITEMS(list.paths, const char *)[i];
        if (is_wanted_archive(self, path) && search_members(self, path, error) == RBK_OK)
            continue;
        add_text(&self->files, path);
        status = is_past_limits(self->totals) ? RBK_ERROR_LIMIT : RBK_OK;
    }
    rbk_buffer_free(&list.paths);
    return status;
}

static void search_file(searcher *self, const char *path) {
    size_t before = self->files.size;
    self->totals = (archive_totals){0};
    bool is_searched = rbk_archives_are_enabled() && is_wanted_archive(self, path) && rbk_path_is_archive(path);
    if (is_searched && search_members(self, path, &(rbk_error){0}) == RBK_OK)
        return;
    rbk_buffer_cut(&self->files, before);
    add_text(&self->files, path);
}

/* A link that leads nowhere is taken if its name is wanted, so that opening it tells why. */
static void consider_file(searcher *self, const char *path) {
    if (!is_wanted(self, path)) {
        if (!strchr(rbk_path_name(path), '.') && rbk_path_kind_of(path) == RBK_PATH_UNREACHABLE)
            leave_unread(self, path, "it can't be reached; is it a link to a folder that has gone?");
    } else if (rbk_path_kind_of(path) == RBK_PATH_SPECIAL) {
        pass_over(self, path, "it is a pipe or a device");
    } else if (is_wanted_archive(self, path) && !rbk_archives_are_enabled()) {
        leave_unread(self, path, "this program was built without libarchive, so unpack it first");
    } else if (!is_wanted_archive(self, path) || rbk_path_is_archive(path)) {
        search_file(self, path);
    } else {
        leave_unread(self, path, "it is not a zip; if it is a recording, end its name in .rbk");
    }
}

static rbk_status list_folder(searcher *self, const char *path, int32_t depth, rbk_names *names, rbk_error *error) {
    if (depth > MAX_FOLDER_DEPTH)
        return rbk_fail(error, RBK_ERROR_LIMIT, "%s: folders are nested more than %d deep; name an inner one", path,
                        MAX_FOLDER_DEPTH);
    for (int32_t i = 0; i < depth; i++)
        if (rbk_paths_are_one_file(path, self->folders[i])) {
            pass_over(self, path, "it is a link back to a folder that holds it");
            return RBK_OK;
        }
    self->folders[depth] = path;
    return rbk_folder_list_all(path, self->arena, names, error);
}

static void search_folder(searcher *self, const char *path, int32_t depth) {
    rbk_error fault = {0};
    rbk_names names = {0};
    if (list_folder(self, path, depth, &names, &fault) != RBK_OK) {
        add_text(&self->faults, rbk_arena_print(self->arena, "%s", fault.message));
        return;
    }
    const char *slash = rbk_word_ends(path, "/") ? "" : "/";
    for (int32_t i = 0; i < names.count; i++) {
        const char *below = rbk_arena_print(self->arena, "%s%s%s", path, slash, names.items[i]);
        if (!rbk_path_is_folder(below))
            consider_file(self, below);
        else if (names.items[i][0] != '.')
            search_folder(self, below, depth + 1);
    }
}

/* Moves the list into the arena. */
static rbk_names finish_list(rbk_buffer *list, rbk_arena *arena) {
    rbk_names names = {(const void *)rbk_arena_copy(arena, list->data, list->size), RBK_LENGTH(*list, const char *)};
    arena->failed |= list->failed;
    rbk_buffer_free(list);
    return arena->failed ? (rbk_names){0} : names;
}

static rbk_status finish(searcher *self, rbk_search *found, rbk_error *error) {
    if (self->unwanted_games > 0) {
        const char *more = rbk_arena_print(self->arena, " and %d more", self->unwanted_games - 1);
        const char *games =
            rbk_arena_print(self->arena, "%s%s", self->first_unwanted_game, self->unwanted_games > 1 ? more : "");
        pass_over(self, games,
                  "`predict` scores Slippi games, `info` lists an archive's, and `export --actions` takes one");
    }
    found->files = finish_list(&self->files, self->arena);
    found->faults = finish_list(&self->faults, self->arena);
    found->passed_over = finish_list(&self->passed_over, self->arena);
    found->unread = finish_list(&self->unread, self->arena);
    return rbk_arena_check(self->arena, error);
}

rbk_status rbk_files_search(rbk_names paths, const char *endings, rbk_arena *arena, rbk_search *found,
                            rbk_error *error) {
    searcher self = {.endings = endings, .arena = arena};
    for (int32_t i = 0; i < paths.count; i++) {
        size_t before = self.files.size + self.faults.size;
        if (rbk_path_is_folder(paths.items[i]))
            search_folder(&self, paths.items[i], 0);
        else
            search_file(&self, paths.items[i]);
        if (paths.count > 1 && self.files.size + self.faults.size == before)
            pass_over(&self, paths.items[i], rbk_arena_print(arena, "nothing there ends in %s", endings));
    }
    return finish(&self, found, error);
}

rbk_status rbk_search_check(const rbk_search *found, rbk_names paths, const char *endings, rbk_error *error) {
    if (found->faults.count > 0)
        return rbk_fail(error, RBK_ERROR_SYSTEM, "%s", found->faults.items[0]);
    if (paths.count == 0 || found->files.count > 0)
        return RBK_OK;
    bool has_hint = paths.count == 1 && found->passed_over.count > 0;
    return rbk_fail(error, RBK_ERROR_USAGE, "%s: nothing there ends in %s%s%s%s", paths.items[0], endings,
                    has_hint ? " (" : "", has_hint ? found->passed_over.items[0] : "", has_hint ? ")" : "");
}

rbk_status rbk_files_find(rbk_names paths, const char *endings, rbk_arena *arena, rbk_names *files, rbk_error *error) {
    rbk_search found = {0};
    RBK_TRY(rbk_files_search(paths, endings, arena, &found, error));
    *files = found.files;
    return rbk_search_check(&found, paths, endings, error);
}

rbk_status rbk_archive_search(const char *path, const char *endings, rbk_arena *arena, rbk_names *files,
                              rbk_error *error) {
    searcher self = {.endings = endings, .arena = arena};
    rbk_search found = {0};
    rbk_status status = search_members(&self, path, error);
    RBK_TRY(finish(&self, &found, error));
    RBK_TRY(status);
    *files = found.files;
    return rbk_search_check(&found, (rbk_names){&path, 1}, endings, error);
}

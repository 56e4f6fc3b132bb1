/* Paths, files and folders. */
#pragma once

#include <runback/words.h>

/* Fails with what errno says: "PATH: cannot DOING: REASON". */
rbk_status rbk_fail_system(rbk_error *error, const char *path, const char *doing);
rbk_status rbk_fail_exists(rbk_error *error, const char *path);
/* Fails if the path, which should name a file, names a folder. */
rbk_status rbk_refuse_folder(const char *path, rbk_error *error);

/* Removes a file or an empty folder, if it is there. */
void rbk_file_remove(const char *path);
/* Adds to the end of a file, or makes it. After a failure, rbk_fail_system says why. */
bool rbk_file_append(const char *path, const char *text);
/* 0 if it can't be found. */
int64_t rbk_file_size(const char *path);
bool rbk_path_exists(const char *path);
bool rbk_path_is_folder(const char *path);
bool rbk_paths_are_one_file(const char *first, const char *second);
/* Links are followed. Pipes, sockets and devices are special. */
typedef enum rbk_path_kind { RBK_PATH_UNREACHABLE, RBK_PATH_ORDINARY, RBK_PATH_SPECIAL } rbk_path_kind;
rbk_path_kind rbk_path_kind_of(const char *path);
/* What follows the last slash. */
const char *rbk_path_name(const char *path);
/* STEM and the ending, or STEM-2 and so on if that is taken. Hold the folder's lock until the file is there. */
const char *rbk_path_unused(const char *stem, const char *ending, rbk_arena *arena);
/* Makes the folder and any missing above it. */
rbk_status rbk_folder_make(const char *path, rbk_error *error);
/* Likewise the folder that a file of this path would be in. */
rbk_status rbk_folder_make_for(const char *file, rbk_error *error);
/* Where the user's settings for Runback belong. It may not exist yet. */
const char *rbk_config_folder(rbk_arena *arena);
/* A new folder in TMPDIR, or in /tmp. */
rbk_status rbk_folder_make_temporary(rbk_arena *arena, const char **path, rbk_error *error);
/* Removes the files in a temporary folder, and then the folder. */
void rbk_folder_remove(const char *path);
/* The entries' names, sorted, without the hidden ones. */
rbk_status rbk_folder_list(const char *path, rbk_arena *arena, rbk_names *names, rbk_error *error);
rbk_status rbk_folder_list_all(const char *path, rbk_arena *arena, rbk_names *names, rbk_error *error);
/* The files that the paths name: each file itself, and those in each folder or archive that have one of the endings,
 * which are parted by spaces. It is in search.c, whose rbk_files_search also tells what was passed over. */
rbk_status rbk_files_find(rbk_names paths, const char *endings, rbk_arena *arena, rbk_names *files, rbk_error *error);
/* Sorts an array of strings by their bytes. */
void rbk_sort_text(const char **items, int32_t count);

/* Makes runs that write into one folder take turns. Start from zeroes. */
typedef struct rbk_folder_lock {
    char *path; /* of a hidden file, which is there only while the lock is held; or NULL */
    int descriptor;
} rbk_folder_lock;

/* Waits its turn, unless it has the lock already. Where there can be no lock, writing goes ahead. */
void rbk_folder_lock_take(rbk_folder_lock *lock, const char *folder);
void rbk_folder_lock_release(rbk_folder_lock *lock);

/* A file being written. It is a draft beside its path until it is finished, and no two runs ever share one. */
typedef struct rbk_output {
    rbk_buffer *memory; /* takes the bytes in place of a file; or NULL */
    int descriptor;
    int replaced; /* holds a lock on the file that it replaces; or -1 */
    char *path;
    char *target;     /* where the file really lives: the path, or the end of its symbolic links */
    char *draft;      /* NULL for a device, and once the file has its name */
    bool may_replace; /* as asked */
    bool is_new;      /* there was nothing at the path before */
    bool keep_draft;  /* it can't be made again, so even an unfinished draft is kept */
    int failure;      /* errno of a failed write, after which no other is tried; or 0 */
} rbk_output;

/* To replace a symbolic link is to replace its target. A replaced file keeps its permissions. */
rbk_status rbk_output_open(rbk_output *output, const char *path, bool replace, rbk_error *error);
/* Adds to the buffer instead. `name` stands for the path in messages. */
rbk_status rbk_output_open_memory(rbk_output *output, const char *name, rbk_buffer *memory, rbk_error *error);
rbk_status rbk_output_write(rbk_output *output, rbk_bytes bytes, rbk_error *error);
/* Gives a new file its name now, for a format that can be read unfinished. One that replaces a file stays a draft. */
rbk_status rbk_output_name_early(rbk_output *output, rbk_error *error);
rbk_status rbk_output_finish(rbk_output *output, rbk_error *error);
/* Safe on zeroes. Removes an unfinished draft, unless `keep_draft` is set. */
void rbk_output_close(rbk_output *output);
/* Closes it, and removes all that was written, under whichever name. */
void rbk_output_discard(rbk_output *output);

/* Files that belong together: none gets its name until all are written. Start from zeroes. */
typedef struct rbk_file_set {
    rbk_buffer outputs; /* of rbk_output */
} rbk_file_set;

rbk_status rbk_file_set_add(rbk_file_set *set, const char *path, const rbk_buffer *contents, bool replace,
                            rbk_error *error);
/* Names them in the order in which they were added. */
rbk_status rbk_file_set_finish(rbk_file_set *set, rbk_error *error);
/* Removes those that have no name yet. */
void rbk_file_set_close(rbk_file_set *set);

/* A set of one file. Of two runs that replace one file at once, the later wins. */
rbk_status rbk_file_write(const char *path, const rbk_buffer *contents, bool replace, rbk_error *error);
/* Makes the file's folder, and finds out whether rbk_file_write could replace or create it. It changes no file. */
rbk_status rbk_file_check_writable(const char *path, rbk_error *error);

/* Every call to the operating system goes through here. */
#ifndef RUNBACK_PLATFORM_SYSTEM_H
#define RUNBACK_PLATFORM_SYSTEM_H

#include <runback/words.h>

#include <stdio.h>

/* Files and folders: files.c */

/* Fails with what errno says: "PATH: cannot DOING: REASON". */
rbk_status rbk_fail_system(rbk_error *error, const char *path, const char *doing);
rbk_status rbk_fail_exists(rbk_error *error, const char *path);

/* 0 if it can't be found. */
int64_t rbk_file_size(const char *path);
bool rbk_path_exists(const char *path);
bool rbk_path_is_folder(const char *path);
bool rbk_paths_are_one_file(const char *first, const char *second);
/* What follows the last slash. */
const char *rbk_path_name(const char *path);
/* STEM and the ending, or STEM-2 and so on if that is taken. */
const char *rbk_path_unused(const char *stem, const char *ending, rbk_arena *arena);
/* Makes the folder and any missing above it. */
rbk_status rbk_folder_make(const char *path, rbk_error *error);
/* Likewise the folder that a file of this path would be in. */
rbk_status rbk_folder_make_for(const char *file, rbk_error *error);
/* A new folder in TMPDIR, or in /tmp. */
rbk_status rbk_folder_make_temporary(rbk_arena *arena, const char **path, rbk_error *error);
/* The entries' names, sorted, without the hidden ones. */
rbk_status rbk_folder_list(const char *path, rbk_arena *arena, rbk_names *names, rbk_error *error);
/* The files that the paths name: each file itself, and those below each folder that have one of the endings, which
 * are parted by spaces. */
rbk_status rbk_files_find(rbk_names paths, const char *endings, rbk_arena *arena, rbk_names *files, rbk_error *error);
rbk_status rbk_file_open(const char *path, FILE **file, rbk_error *error);
/* Sorts an array of strings by their bytes. */
void rbk_sort_text(const char **items, int32_t count);

/* Writing files: output.c */

/* A file being written. No two runs ever share one, and a file that it replaces is intact until it is finished. */
typedef struct rbk_output {
    int descriptor;
    int replaced; /* holds a lock on the file that it replaces; or -1 */
    char *path;
    char *draft;   /* where it is written meanwhile, if it replaces a file */
    bool made;     /* there was nothing at the path before */
    bool precious; /* it can't be made again, so even an unfinished draft is kept */
} rbk_output;

rbk_status rbk_output_open(rbk_output *output, const char *path, bool replace, rbk_error *error);
rbk_status rbk_output_write(rbk_output *output, rbk_bytes bytes, rbk_error *error);
rbk_status rbk_output_finish(rbk_output *output, rbk_error *error);
/* Safe on zeroes. Removes an unfinished draft, unless it is precious. */
void rbk_output_close(rbk_output *output);
/* All of the above in one call. If it fails, it leaves nothing behind. */
rbk_status rbk_file_write(const char *path, const rbk_buffer *contents, bool replace, rbk_error *error);

/* Processes, threads and clocks: system.c */

/* Runs a program from the PATH in a folder, with no shell, and gathers both of its outputs. `*exit_code` is
 * RBK_NOT_INSTALLED if there is no such program. */
enum { RBK_NOT_INSTALLED = 127 };
rbk_status rbk_program_run(const char *const *arguments, const char *folder, rbk_buffer *output, int *exit_code,
                           rbk_error *error);

/* Calls `work` once for each user pointer, all at the same time, and waits for them. */
void rbk_threads_run(void *(*work)(void *user), void *const *users, int32_t count);

/* Finds a function in a shared library, which stays loaded. The path is never looked up in the system's folders. */
typedef void rbk_function(void);
rbk_status rbk_library_function(const char *path, const char *name, rbk_function **function, rbk_error *error);

int32_t rbk_core_count(void);
bool rbk_is_terminal(FILE *stream);
/* From an arbitrary start. */
int64_t rbk_clock_nanoseconds(void);
/* The processor time that this process has had. */
int64_t rbk_clock_cpu_nanoseconds(void);
/* The local time, as strftime writes it. */
void rbk_clock_print(char *text, size_t size, const char *format);
/* Bits that differ from run to run. */
uint64_t rbk_entropy(void);

/* From now on Ctrl-C or SIGTERM only raises a flag; a second one ends the process. */
void rbk_interrupt_catch(void);
bool rbk_interrupted(void);

/* Crashes: crash.c */

/* Whom to name if the thread crashes. */
typedef struct rbk_suspect {
    const char *agent;
    int32_t side; /* from 1, or 0 outside a session */
    uint64_t seed;
    const int32_t *frame; /* NULL until the session has begun */
} rbk_suspect;

/* Set for just as long as this thread is in an agent's code. */
extern _Thread_local const rbk_suspect *volatile rbk_suspected;

static inline int32_t rbk_suspect_clear(int32_t result) {
    rbk_suspected = NULL;
    return result;
}

/* Make a call into an agent: one that yields a status, one that yields a number, and one that yields nothing. */
#define RBK_AGENT_CALL(suspect, call) ((rbk_status)RBK_AGENT_NUMBER(suspect, (int32_t)(call)))
#define RBK_AGENT_NUMBER(suspect, call) (rbk_suspected = (suspect), rbk_suspect_clear(call))
#define RBK_AGENT_DO(suspect, call) ((void)RBK_AGENT_NUMBER(suspect, ((call), 0)))

/* From now on a crash in an agent names it on standard error and exits with the code; other crashes are left as they
 * were. It is for a program's main thread to call, once: the library never does. */
void rbk_crash_catch(const char *program, int exit_code);
/* Runs a new thread's work so that even a stack overflow in it can be reported. */
void rbk_crash_guard(void *(*work)(void *user), void *user);

#endif

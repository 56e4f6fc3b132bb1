/* Writes files so that none is seen half written, and nothing that was there before is spoiled. */
#include "platform/files.h"

#include "platform/clock.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_DRAFT_STEM = 200 /* bytes of the file's name, which leaves room for the ending */ };

static rbk_status fail_in_use(const char *path, rbk_error *error) {
    return rbk_fail(error, RBK_ERROR_SYSTEM, "%s: another run is writing this file; wait, or choose another name",
                    path);
}

/* On a file system with no locks, writing goes ahead. */
static rbk_status lock(int descriptor, int kind, const char *path, rbk_error *error) {
    return flock(descriptor, kind | LOCK_NB) != 0 && errno == EWOULDBLOCK ? fail_in_use(path, error) : RBK_OK;
}

/* Unlike realpath, this also follows a link to a file that isn't there yet. */
static rbk_status follow_links(rbk_output *output, rbk_error *error) {
    for (int32_t followed = 0; followed < MAX_LINKS; followed++) {
        char link[PATH_MAX];
        ssize_t size = readlink(output->target, link, sizeof link);
        if (size <= 0)
            return followed > 0 ? rbk_folder_make_for(output->target, error) : RBK_OK;

        int folder_size = link[0] == '/' ? 0 : (int)(rbk_path_name(output->target) - output->target);
        rbk_buffer next = {0};
        rbk_buffer_print(&next, "%.*s%.*s", folder_size, output->target, (int)size, link);
        free(output->target);
        output->target = next.data;
        RBK_TRY(rbk_buffer_check(&next, error));
    }
    errno = ELOOP;
    return rbk_fail_system(error, output->path, "create it");
}

/* As far as the user's rights and the file system allow. */
static void copy_permissions(int descriptor, const struct stat *from) {
    bool owned =
        fchown(descriptor, from->st_uid, from->st_gid) == 0 || fchown(descriptor, (uid_t)-1, from->st_gid) == 0;
    (void)owned;
    fchmod(descriptor, from->st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
}

static rbk_status create_draft(rbk_output *output, rbk_error *error) {
    const char *name = rbk_path_name(output->target);
    size_t stem = strnlen(name, MAX_DRAFT_STEM);
    while (stem > 0 && (name[stem] & 0xc0) == 0x80) /* inside a character */
        stem--;
    rbk_buffer draft = {0};
    rbk_buffer_print(&draft, "%.*s.%08" PRIx32 ".part", (int)(name + stem - output->target), output->target,
                     (uint32_t)rbk_entropy());
    rbk_status status = rbk_buffer_check(&draft, error);
    if (status == RBK_OK && (output->descriptor = open(draft.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) < 0)
        status = rbk_fail_system(error, output->path, "create it");
    if (status == RBK_OK)
        output->draft = draft.data;
    else
        rbk_buffer_free(&draft);
    return status;
}

/* `lock_kind` is LOCK_SH for a file that is written at one go, since any number of those can replace one another. */
static rbk_status open_output(rbk_output *output, const char *path, bool replace, int lock_kind, rbk_error *error) {
    RBK_TRY(rbk_refuse_folder(path, error));
    *output = (rbk_output){
        .descriptor = -1, .replaced = -1, .path = strdup(path), .target = strdup(path), .may_replace = replace};
    if (!output->path || !output->target)
        return rbk_fail_memory(error);

    struct stat facts;
    output->is_new = stat(path, &facts) != 0;
    if (output->is_new && (errno == ENAMETOOLONG || !*path))
        return rbk_fail_system(error, path, "create it");
    if (!output->is_new && !S_ISREG(facts.st_mode)) { /* such as /dev/null: written to, never replaced */
        output->descriptor = open(path, O_WRONLY | O_CLOEXEC);
        return output->descriptor >= 0 ? RBK_OK : rbk_fail_system(error, path, "create it");
    }
    if (!replace && rbk_path_exists(path))
        return rbk_fail_exists(error, path);

    RBK_TRY(follow_links(output, error));
    if (!output->is_new && (output->replaced = open(path, O_RDONLY | O_CLOEXEC)) >= 0)
        RBK_TRY(lock(output->replaced, lock_kind, path, error));
    RBK_TRY(create_draft(output, error));
    if (!output->is_new)
        copy_permissions(output->descriptor, &facts);
    return lock(output->descriptor, lock_kind, path, error);
}

rbk_status rbk_output_open(rbk_output *output, const char *path, bool replace, rbk_error *error) {
    return open_output(output, path, replace, LOCK_EX, error);
}

rbk_status rbk_output_open_memory(rbk_output *output, const char *name, rbk_buffer *memory, rbk_error *error) {
    assert(name && memory);
    *output = (rbk_output){.memory = memory, .descriptor = -1, .replaced = -1, .path = strdup(name)};
    return output->path ? RBK_OK : rbk_fail_memory(error);
}

static rbk_status fail_to_write(rbk_output *output, rbk_error *error) {
    if (output->failure == 0)
        output->failure = errno;
    errno = output->failure;
    rbk_fail_system(error, output->path, "write it");
    if (output->draft && !output->is_new)
        rbk_error_print(error, "%s; the file that was there is unchanged", error->message);
    if (output->draft && output->keep_draft)
        rbk_error_print(error, "%s, and what was written is in %s", error->message, output->draft);
    return RBK_ERROR_SYSTEM;
}

rbk_status rbk_output_write(rbk_output *output, rbk_bytes bytes, rbk_error *error) {
    if (output->memory) {
        rbk_buffer_add(output->memory, bytes.data, bytes.size);
        return rbk_buffer_check(output->memory, error);
    }

    if (output->failure != 0) /* or the file would go on after a hole */
        return fail_to_write(output, error);
    for (size_t done = 0; done < bytes.size;) {
        ssize_t size = write(output->descriptor, (const char *)bytes.data + done, bytes.size - done);
        if (size < 0 && errno != EINTR)
            return fail_to_write(output, error);
        done += size > 0 ? (size_t)size : 0;
    }
    return RBK_OK;
}

/* As rename, but it fails with EEXIST rather than replace a file. */
static bool rename_to_new(const char *from, const char *to) {
    if (link(from, to) == 0) {
        unlink(from);
        return true;
    }

    /* FAT has no hard links, so there an empty file holds the name for a moment. */
    int holder = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (holder < 0)
        return false;
    close(holder);
    if (rename(from, to) == 0)
        return true;
    int failure = errno;
    unlink(to);
    errno = failure;
    return false;
}

static rbk_status give_name(rbk_output *output, bool replace, rbk_error *error) {
    if (!output->draft)
        return RBK_OK;
    bool is_named = replace ? rename(output->draft, output->target) == 0 : rename_to_new(output->draft, output->target);
    if (!is_named && errno == EEXIST)
        return output->may_replace ? fail_in_use(output->path, error) : rbk_fail_exists(error, output->path);
    if (!is_named)
        return fail_to_write(output, error);
    free(output->draft);
    output->draft = NULL;
    return RBK_OK;
}

rbk_status rbk_output_name_early(rbk_output *output, rbk_error *error) {
    return output->is_new ? give_name(output, false, error) : RBK_OK;
}

static rbk_status end_writing(rbk_output *output, rbk_error *error) {
    if (output->failure != 0)
        return fail_to_write(output, error);

    /* Without this, a power cut soon after the rename could leave neither file. */
    if (output->draft && !output->is_new && fsync(output->descriptor) != 0 && errno != EINVAL)
        return fail_to_write(output, error);
    int descriptor = output->descriptor;
    output->descriptor = -1;
    return close(descriptor) == 0 ? RBK_OK : fail_to_write(output, error);
}

rbk_status rbk_output_finish(rbk_output *output, rbk_error *error) {
    if (output->memory)
        return RBK_OK;
    RBK_TRY(end_writing(output, error));
    return give_name(output, output->may_replace, error);
}

void rbk_output_close(rbk_output *output) {
    if (output->path && output->descriptor >= 0)
        close(output->descriptor);
    if (output->path && output->replaced >= 0)
        close(output->replaced);
    if (output->draft && !output->keep_draft)
        unlink(output->draft);
    free(output->path);
    free(output->target);
    free(output->draft);
    *output = (rbk_output){0};
}

void rbk_output_discard(rbk_output *output) {
    bool was_named = output->is_new && !output->draft && output->descriptor >= 0;
    if (was_named)
        unlink(output->target);
    output->keep_draft = false;
    rbk_output_close(output);
}

static rbk_status write_draft(rbk_output *output, const char *path, const rbk_buffer *contents, bool replace,
                              rbk_error *error) {
    RBK_TRY(rbk_buffer_check(contents, error));
    RBK_TRY(open_output(output, path, replace, LOCK_SH, error));
    if (output->replaced >= 0) /* a set may have more files than a process has descriptors */
        close(output->replaced);
    output->replaced = -1;
    RBK_TRY(rbk_output_write(output, rbk_buffer_bytes(contents), error));
    return end_writing(output, error);
}

rbk_status rbk_file_set_add(rbk_file_set *set, const char *path, const rbk_buffer *contents, bool replace,
                            rbk_error *error) {
    rbk_output output = {0};
    rbk_status status = write_draft(&output, path, contents, replace, error);
    if (status == RBK_OK) {
        rbk_buffer_add(&set->outputs, &output, sizeof output);
        status = rbk_buffer_check(&set->outputs, error);
    }
    if (status != RBK_OK)
        rbk_output_close(&output);
    return status;
}

rbk_status rbk_file_set_finish(rbk_file_set *set, rbk_error *error) {
    rbk_output *outputs = RBK_ITEMS(set->outputs, rbk_output);
    for (int32_t i = 0; i < RBK_LENGTH(set->outputs, rbk_output); i++)
        RBK_TRY(give_name(&outputs[i], outputs[i].may_replace, error));
    return RBK_OK;
}

void rbk_file_set_close(rbk_file_set *set) {
    for (int32_t i = 0; i < RBK_LENGTH(set->outputs, rbk_output); i++)
        rbk_output_close(&RBK_ITEMS(set->outputs, rbk_output)[i]);
    rbk_buffer_free(&set->outputs);
}

rbk_status rbk_file_write(const char *path, const rbk_buffer *contents, bool replace, rbk_error *error) {
    rbk_file_set set = {0};
    rbk_status status = rbk_file_set_add(&set, path, contents, replace, error);
    if (status == RBK_OK)
        status = rbk_file_set_finish(&set, error);
    rbk_file_set_close(&set);
    return status;
}

rbk_status rbk_file_check_writable(const char *path, rbk_error *error) {
    RBK_TRY(rbk_refuse_folder(path, error));
    RBK_TRY(rbk_folder_make_for(path, error));

    /* Opening a pipe would wait for its reader, and closing it would end the reader's input. */
    struct stat facts;
    if (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode))
        return access(path, W_OK) == 0 ? RBK_OK : rbk_fail_system(error, path, "write it");

    rbk_output output = {0};
    rbk_status status = open_output(&output, path, true, LOCK_SH, error);
    rbk_output_close(&output);
    return status;
}

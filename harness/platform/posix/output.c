/* Writes files so that nothing that was there before is spoiled. */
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

enum { MAX_LINKS = 40 };

/* On a file system with no locks, writing goes ahead. */
static rbk_status lock(int descriptor, const char *path, rbk_error *error) {
    if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return rbk_fail(error, RBK_ERROR_SYSTEM, "%s: another run is writing this file; wait, or choose another name",
                        path);
    return RBK_OK;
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

static rbk_status begin_draft(rbk_output *output, rbk_error *error) {
    output->replaced = open(output->path, O_RDONLY | O_CLOEXEC);
    if (output->replaced >= 0)
        RBK_TRY(lock(output->replaced, output->path, error));
    rbk_buffer draft = {0};
    rbk_buffer_print(&draft, "%s.%08" PRIx32 ".part", output->target, (uint32_t)rbk_entropy());
    output->draft = draft.data;
    return rbk_buffer_check(&draft, error);
}

rbk_status rbk_output_open(rbk_output *output, const char *path, bool replace, rbk_error *error) {
    RBK_TRY(rbk_refuse_folder(path, error));
    struct stat facts;
    bool exists = stat(path, &facts) == 0;
    bool device = exists && !S_ISREG(facts.st_mode); /* such as /dev/null: written to, never replaced */
    *output = (rbk_output){.descriptor = -1, .replaced = -1, .path = strdup(path), .target = strdup(path)};
    if (!output->path || !output->target)
        return rbk_fail_memory(error);
    if (replace && !device)
        RBK_TRY(follow_links(output, error));
    if (replace && exists && !device)
        RBK_TRY(begin_draft(output, error));

    int flags = O_WRONLY | O_CLOEXEC | (device ? 0 : O_CREAT | O_EXCL);
    output->descriptor = open(output->draft ? output->draft : output->target, flags, 0666);
    if (output->descriptor < 0)
        return errno == EEXIST ? rbk_fail_exists(error, path) : rbk_fail_system(error, path, "create it");
    output->made = !exists;
    if (output->draft)
        copy_permissions(output->descriptor, &facts);
    return device ? RBK_OK : lock(output->descriptor, path, error);
}

rbk_status rbk_output_open_memory(rbk_output *output, const char *name, rbk_buffer *memory, rbk_error *error) {
    assert(name && memory);
    *output = (rbk_output){.memory = memory, .descriptor = -1, .replaced = -1, .path = strdup(name)};
    return output->path ? RBK_OK : rbk_fail_memory(error);
}

static rbk_status fail_to_write(const rbk_output *output, rbk_error *error) {
    rbk_fail_system(error, output->path, "write it");
    if (output->draft)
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

    for (size_t done = 0; done < bytes.size;) {
        ssize_t size = write(output->descriptor, (const char *)bytes.data + done, bytes.size - done);
        if (size < 0 && errno != EINTR)
            return fail_to_write(output, error);
        done += size > 0 ? (size_t)size : 0;
    }
    return RBK_OK;
}

rbk_status rbk_output_finish(rbk_output *output, rbk_error *error) {
    if (output->memory)
        return RBK_OK;

    /* Without this, a power cut soon after the rename could leave neither file. */
    if (output->draft && fdatasync(output->descriptor) != 0 && errno != EINVAL)
        return fail_to_write(output, error);
    int descriptor = output->descriptor;
    output->descriptor = -1;
    if (close(descriptor) != 0 || (output->draft && rename(output->draft, output->target) != 0))
        return fail_to_write(output, error);
    free(output->draft);
    output->draft = NULL;
    return RBK_OK;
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

rbk_status rbk_file_write(const char *path, const rbk_buffer *contents, bool replace, rbk_error *error) {
    RBK_TRY(rbk_buffer_check(contents, error));
    rbk_output output = {0};
    rbk_status status = rbk_output_open(&output, path, replace, error);
    if (status == RBK_OK)
        status = rbk_output_write(&output, rbk_buffer_bytes(contents), error);
    if (status == RBK_OK)
        status = rbk_output_finish(&output, error);
    if (status != RBK_OK && output.made)
        unlink(output.target);
    rbk_output_close(&output);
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
    rbk_status status = rbk_output_open(&output, path, true, error);
    if (output.made)
        unlink(output.target);
    rbk_output_close(&output);
    return status;
}

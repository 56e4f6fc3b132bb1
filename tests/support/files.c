/* The scratch folder, and the files that tests read and write. */
#include "support.h"

#include "platform/files.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char scratch[] = "/tmp/runback-test-XXXXXX";

void scratch_enter(void) {
    cr_assert(mkdtemp(scratch) && chdir(scratch) == 0);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

void scratch_leave(void) {
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void write_bytes(const char *path, rbk_bytes bytes) {
    must(rbk_file_write(path, &(rbk_buffer){.data = (char *)bytes.data, .size = bytes.size}, true, &error));
}

void write_text(const char *path, const char *text) {
    write_bytes(path, (rbk_bytes){text, strlen(text)});
}

rbk_bytes read_bytes(const char *path) {
    rbk_buffer contents = {0};
    must(rbk_file_read(path, &contents, &error));
    return (rbk_bytes){keep_reachable(contents.data), contents.size};
}

const char *read_text(const char *path) {
    return read_bytes(path).data;
}

const char *source_path(const char *relative) {
    return text_of("%s/%s", SOURCE_ROOT, relative);
}

const char *shared_path(const char *relative) {
    const char *path = text_of("%s/../shared/%s", SOURCE_ROOT, relative);
    if (!rbk_path_exists(path)) {
        /* Not cr_log_warn: after any warning, Criterion exits 1. */
        fprintf(stderr, "skipped: there is no ../shared/%s\n", relative);
        cr_skip_test();
    }
    return path;
}

/* The only file that calls libarchive. */
#include "platform/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <string.h>

enum { BLOCK = 1 << 12 };

typedef struct unpacking {
    struct archive *archive;
    rbk_stream *stream;
    int64_t position;
    locale_t utf8,
        earlier_locale; /* libarchive gives names in the thread's locale, and none that it can't spell there */
    char block[BLOCK];
} unpacking;

static la_ssize_t read_block(struct archive *archive, void *user, const void **block) {
    (void)archive;
    unpacking *self = user;
    size_t size = rbk_stream_read(self->stream, self->block, sizeof self->block);
    self->position += (int64_t)size;
    *block = self->block;
    return rbk_stream_failed(self->stream) ? ARCHIVE_FATAL : (la_ssize_t)size;
}

static la_int64_t seek(struct archive *archive, void *user, la_int64_t offset, int whence) {
    (void)archive;
    unpacking *self = user;
    int64_t from = whence == SEEK_CUR ? self->position : 0;
    if (whence == SEEK_END)
        from = rbk_stream_seek_end(self->stream);
    if (from < 0 || offset < -from || offset > INT64_MAX - from || !rbk_stream_seek(self->stream, from + offset))
        return ARCHIVE_FATAL;
    self->position = from + offset;
    return self->position;
}

/* Where it skips nothing, libarchive reads instead. */
static la_int64_t skip(struct archive *archive, void *user, la_int64_t bytes) {
    return seek(archive, user, bytes, SEEK_CUR) < 0 ? 0 : bytes;
}

static rbk_status fail_damaged(const unpacking *self, rbk_error *error) {
    const char *reason = archive_error_string(self->archive);
    reason = reason ? reason : "no reason is given";
    return rbk_fail(error, RBK_ERROR_FORMAT, "the zip is damaged, cut short or locked (%.*s); fetch it again",
                    (int)strcspn(reason, "\n"), reason);
}

/* It goes by the directory at the zip's end, so that a zip that was cut short is never taken for a whole one. */
static rbk_status begin(unpacking *self, rbk_stream *stream, rbk_error *error) {
    *self =
        (unpacking){.archive = archive_read_new(), .stream = stream, .utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL)};
    self->earlier_locale = uselocale(self->utf8);
    if (!self->archive)
        return rbk_fail_memory(error);
    archive_read_support_format_zip_seekable(self->archive);
    archive_read_set_read_callback(self->archive, read_block);
    archive_read_set_seek_callback(self->archive, seek);
    archive_read_set_skip_callback(self->archive, skip);
    archive_read_set_callback_data(self->archive, self);
    return archive_read_open1(self->archive) == ARCHIVE_OK ? RBK_OK : fail_damaged(self, error);
}

static void end(unpacking *self) {
    archive_read_free(self->archive);
    uselocale(self->earlier_locale);
    if (self->utf8)
        freelocale(self->utf8);
}

/* The next that is a file. At the end it has no name. */
static rbk_status next_member(unpacking *self, rbk_archive_member *member, rbk_error *error) {
    struct archive_entry *entry = NULL;
    *member = (rbk_archive_member){0};
    do {
        int outcome = archive_read_next_header(self->archive, &entry);
        if (outcome == ARCHIVE_EOF)
            return RBK_OK;
        if (outcome < ARCHIVE_WARN || !archive_entry_pathname(entry))
            return fail_damaged(self, error);
    } while (archive_entry_filetype(entry) != AE_IFREG);
    *member = (rbk_archive_member){archive_entry_pathname(entry), archive_entry_size(entry)};
    return RBK_OK;
}

static rbk_status visit_members(unpacking *self, rbk_archive_visitor *visit, void *user, rbk_error *error) {
    for (rbk_archive_member member;;) {
        RBK_TRY(next_member(self, &member, error));
        if (!member.name)
            return RBK_OK;
        RBK_TRY(visit(user, member, error));
    }
}

static rbk_status unpack_member(unpacking *self, const char *name, size_t limit, rbk_buffer *contents,
                                rbk_error *error) {
    rbk_archive_member member;
    do {
        RBK_TRY(next_member(self, &member, error));
        if (!member.name)
            return rbk_fail(error, RBK_ERROR_USAGE, "the zip holds no such file; `runback info` lists its recordings");
    } while (strcmp(member.name, name) != 0);
    if ((uint64_t)member.size > limit)
        return rbk_fail(error, RBK_ERROR_LIMIT, "it unpacks to more than the limit of %zu MiB; unpack it yourself",
                        limit >> 20);

    char block[BLOCK];
    for (int64_t left = member.size;;) {
        la_ssize_t size = archive_read_data(self->archive, block, sizeof block);
        if (size <= 0)
            return size == 0 ? RBK_OK : fail_damaged(self, error);
        left -= size;
        if (left < 0)
            return rbk_fail(error, RBK_ERROR_FORMAT, "the zip is damaged: this file is larger than it says");
        rbk_buffer_add(contents, block, (size_t)size);
        RBK_TRY(rbk_buffer_check(contents, error));
    }
}

static rbk_status list(rbk_stream *stream, rbk_archive_visitor *visit, void *user, rbk_error *error) {
    unpacking self;
    rbk_status status = begin(&self, stream, error);
    if (status == RBK_OK)
        status = visit_members(&self, visit, user, error);
    end(&self);
    return status;
}

static rbk_status read_member(rbk_stream *stream, const char *name, size_t limit, rbk_buffer *contents,
                              rbk_error *error) {
    unpacking self;
    rbk_status status = begin(&self, stream, error);
    if (status == RBK_OK)
        status = unpack_member(&self, name, limit, contents, error);
    end(&self);
    return status;
}

const rbk_unpacker rbk_libarchive = {.list = list, .read = read_member};

/* The only file that calls libarchive. */
#include "platform/archive.h"
#include "platform/posix/member_cache.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 1 << 12 };

typedef struct rbk_unpacking {
    struct archive *archive;
    rbk_stream *stream;
    rbk_packing packing;
    int64_t position;
    int64_t size; /* of the member at hand, as the archive claims; or -1 */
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
    const char *kind = self->packing == RBK_COMPRESSED ? "compressed file" : "archive";
    reason = reason ? reason : "no reason is given";
    return rbk_fail(error, RBK_ERROR_FORMAT, "the %s is damaged, cut short or locked (%.*s); fetch it again",
                    self->packing == RBK_ZIP ? "zip" : kind, (int)strcspn(reason, "\n"), reason);
}

/* Not all that libarchive knows, since it runs other programs for some. */
static void support_compression(struct archive *archive) {
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_lz4(archive);
    archive_read_support_filter_lzma(archive);
}

/* It goes by the directory at a zip's end, so that a zip that was cut short is never taken for a whole one. */
static void support(struct archive *archive, rbk_packing packing) {
    switch (packing) {
    case RBK_ZIP: archive_read_support_format_zip_seekable(archive); break;
    case RBK_7ZIP: archive_read_support_format_7zip(archive); break;
    case RBK_RAR:
        archive_read_support_format_rar(archive);
        archive_read_support_format_rar5(archive);
        break;
    case RBK_TAR:
        support_compression(archive);
        archive_read_support_format_tar(archive);
        break;
    default:
        support_compression(archive);
        archive_read_support_format_raw(archive);
        archive_read_support_format_empty(archive);
    }
}

static rbk_status begin(rbk_stream *stream, rbk_packing packing, unpacking **made, rbk_error *error) {
    unpacking *self = *made = calloc(1, sizeof *self);
    if (!self)
        return rbk_fail_memory(error);
    self->archive = archive_read_new();
    self->stream = stream;
    self->packing = packing;
    self->utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    self->earlier_locale = uselocale(self->utf8);
    if (!self->archive)
        return rbk_fail_memory(error);

    support(self->archive, packing);
    archive_read_set_read_callback(self->archive, read_block);
    if (packing != RBK_TAR) { /* a skip past the end would hide that a tar was cut short */
        archive_read_set_seek_callback(self->archive, seek);
        archive_read_set_skip_callback(self->archive, skip);
    }
    archive_read_set_callback_data(self->archive, self);
    return archive_read_open1(self->archive) == ARCHIVE_OK ? RBK_OK : fail_damaged(self, error);
}

static void end(unpacking *self) {
    if (!self)
        return;
    archive_read_free(self->archive);
    uselocale(self->earlier_locale);
    if (self->utf8)
        freelocale(self->utf8);
    free(self);
}

/* The next that is a file or a link. */
static rbk_status next_member(unpacking *self, rbk_archive_member *member, rbk_error *error) {
    struct archive_entry *entry = NULL;
    bool is_link = false;
    *member = (rbk_archive_member){0};
    do {
        int outcome = archive_read_next_header(self->archive, &entry);
        if (outcome == ARCHIVE_EOF)
            return RBK_OK;
        if (outcome < ARCHIVE_WARN || !archive_entry_pathname(entry))
            return fail_damaged(self, error);
        is_link = archive_entry_filetype(entry) == AE_IFLNK || archive_entry_hardlink(entry);
    } while (!is_link && archive_entry_filetype(entry) != AE_IFREG);

    const char *name = archive_entry_pathname(entry);
    self->size = archive_entry_size_is_set(entry) ? archive_entry_size(entry) : -1;
    *member = (rbk_archive_member){strncmp(name, "./", 2) == 0 ? name + 2 : name, self->size, is_link};
    return RBK_OK;
}

static rbk_status read_member(unpacking *self, size_t limit, rbk_buffer *contents, rbk_error *error) {
    char block[BLOCK];
    for (int64_t total = 0; total <= (int64_t)limit && self->size <= (int64_t)limit;) {
        la_ssize_t size = archive_read_data(self->archive, block, sizeof block);
        if (size <= 0)
            return size == 0 ? RBK_OK : fail_damaged(self, error);
        total += size;
        if (self->size >= 0 && total > self->size)
            return rbk_fail(error, RBK_ERROR_FORMAT, "the archive is damaged: this file is larger than it says");
        rbk_buffer_add(contents, block, (size_t)size);
        RBK_TRY(rbk_buffer_check(contents, error));
    }
    return rbk_fail(error, RBK_ERROR_LIMIT, "it unpacks to more than the limit of %zu MiB; unpack it yourself",
                    limit >> 20);
}

const rbk_unpacker rbk_libarchive = {.begin = begin,
                                     .next = next_member,
                                     .read = read_member,
                                     .end = end,
                                     .keep = rbk_member_cache_keep,
                                     .recall = rbk_member_cache_recall};

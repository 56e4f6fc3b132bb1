/* Reads archives as folders: `x.zip/first.rbk` is a path that rbk_stream_open takes. So is `game.slp.gz`. */
#pragma once

#include "platform/stream.h"

#include <runback/words.h>

enum { RBK_MAX_MEMBER_MIB = 256, RBK_MAX_ARCHIVE_MIB = 4096 };

/* Those after RBK_COMPRESSED are archives. */
typedef enum rbk_packing { RBK_NOT_PACKED, RBK_COMPRESSED, RBK_ZIP, RBK_TAR, RBK_7ZIP, RBK_RAR } rbk_packing;

typedef struct rbk_archive_member {
    const char *name; /* NULL after the last */
    int64_t size;     /* once unpacked, as the archive claims */
    bool is_link;
} rbk_archive_member;

typedef struct rbk_unpacking rbk_unpacking;

/* What knows the formats. It reads streams and knows no paths, so archives may nest, and its errors name no file. A
 * compressed file is an archive of one member. */
typedef struct rbk_unpacker {
    /* Call `end` whatever this returns. */
    rbk_status (*begin)(rbk_stream *archive, rbk_packing packing, rbk_unpacking **self, rbk_error *error);
    rbk_status (*next)(rbk_unpacking *self, rbk_archive_member *member, rbk_error *error);
    /* Adds the contents of the member at hand. It fails rather than add more than `limit` bytes. */
    rbk_status (*read)(rbk_unpacking *self, size_t limit, rbk_buffer *contents, rbk_error *error);
    void (*end)(rbk_unpacking *self);
    /* As in posix/member_cache.h. */
    bool (*keep)(const char *path, rbk_bytes contents);
    bool (*recall)(const char *path, rbk_buffer *contents);
} rbk_unpacker;

/* In the program alone, so that neither the library's users nor a page need libarchive. */
extern const rbk_unpacker rbk_libarchive;

/* Call it before any thread starts. Until then archives can't be opened, and searches of folders pass them over. */
void rbk_archives_enable(const rbk_unpacker *unpacker);
bool rbk_archives_are_enabled(void);

/* What the name says. Only Slippi games are taken for compressed: a recording is gzip already, and may have any name.
 */
rbk_packing rbk_path_packing(const char *path);
bool rbk_path_is_archive(const char *path);
/* The length of the start of the path that names the innermost archive that holds it; or 0. */
size_t rbk_archive_prefix(const char *path);
/* How many archives hold it. */
int32_t rbk_archive_depth(const char *path);
/* Whether the path is a member, at any depth, of that very file. */
bool rbk_archive_holds(const char *archive, const char *path);

typedef rbk_status rbk_archive_visitor(void *user, rbk_archive_member member, rbk_error *error);
rbk_status rbk_archive_list(const char *path, rbk_archive_visitor *visit, void *user, rbk_error *error);

/* Opens a member of an archive, or a compressed file. */
rbk_status rbk_packed_file_open(rbk_stream *stream, const char *path, rbk_error *error);

/* Gets a file's place in the list, and either its contents or, unless that is NULL, why it can't be read. */
typedef void rbk_file_taker(void *user, int32_t index, rbk_bytes contents, const rbk_error *fault);
/* Reads each file once, in no set order, going through an archive once for all its members that stand together. */
void rbk_files_read_each(rbk_names paths, rbk_file_taker *take, void *user);

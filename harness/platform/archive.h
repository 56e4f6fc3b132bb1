/* Reads zips as folders: `x.zip/first.rbk` is a path that rbk_stream_open takes, and rbk_files_find looks inside.
 * Nothing is unpacked to disk. */
#pragma once

#include "platform/stream.h"

#include <runback/words.h>

typedef struct rbk_archive_member {
    const char *name;
    int64_t size; /* once unpacked, as the archive claims */
} rbk_archive_member;

typedef rbk_status rbk_archive_visitor(void *user, rbk_archive_member member, rbk_error *error);

/* What knows the formats. It reads streams and knows no paths, so archives may nest, and its errors name no file. */
typedef struct rbk_unpacker {
    rbk_status (*list)(rbk_stream *archive, rbk_archive_visitor *visit, void *user, rbk_error *error);
    /* Fails rather than add more than `limit` bytes. */
    rbk_status (*read)(rbk_stream *archive, const char *name, size_t limit, rbk_buffer *contents, rbk_error *error);
} rbk_unpacker;

/* In the program alone, so that neither the library's users nor a page need libarchive. */
extern const rbk_unpacker rbk_libarchive;

/* Call it before any thread starts. Until then archives can't be opened, and searches of folders pass them over. */
void rbk_archives_enable(const rbk_unpacker *unpacker);

bool rbk_path_is_archive(const char *path);
/* Whether it is an archive that a search for these endings goes into. */
bool rbk_archive_is_searched(const char *path, const char *endings);
/* The length of the start of the path that names the innermost archive that holds it; or 0. */
size_t rbk_archive_prefix(const char *path);
/* Whether the path is a member, at any depth, of that very file. */
bool rbk_archive_holds(const char *archive, const char *path);

/* Adds the sorted paths of the members that have one of the endings, as `const char *`. Those of archives inside it
 * are among them; such an archive that can't be read is added itself, so that opening it tells why. */
rbk_status rbk_archive_search(const char *path, const char *endings, rbk_arena *arena, rbk_buffer *found,
                              rbk_error *error);
rbk_status rbk_archive_open_member(rbk_stream *stream, const char *path, rbk_error *error);

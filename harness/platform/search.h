/* Finding files by their endings, in folders and archives. */
#pragma once

#include "platform/files.h"

typedef struct rbk_search {
    /* An archive that can't be read is among them, as a damaged file is: opening it tells why. */
    rbk_names files;
    rbk_names faults;      /* a message for each folder that could not be searched */
    rbk_names passed_over; /* a message for each thing that somebody might take to have been found, and wasn't */
    rbk_names unread;      /* the paths of those of them that may hold what the search is for */
} rbk_search;

/* As rbk_files_find, but only running out of memory stops it. */
rbk_status rbk_files_search(rbk_names paths, const char *endings, rbk_arena *arena, rbk_search *found,
                            rbk_error *error);
/* Fails as rbk_files_find would. */
rbk_status rbk_search_check(const rbk_search *found, rbk_names paths, const char *endings, rbk_error *error);

/* The members that have one of the endings, with those of the archives inside it. It fails if it can't be read. */
rbk_status rbk_archive_search(const char *path, const char *endings, rbk_arena *arena, rbk_names *files,
                              rbk_error *error);

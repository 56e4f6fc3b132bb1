/* Unpacked members of archives, by path, in a temporary file that has no name and goes with the process. Any thread
 * may call these. */
#pragma once

#include <runback/memory.h>

/* False if there is no room. Of two with one path, the first stays. */
bool rbk_member_cache_keep(const char *path, rbk_bytes contents);
/* Adds the contents, if they were kept. */
bool rbk_member_cache_recall(const char *path, rbk_buffer *contents);

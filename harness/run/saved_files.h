/* Data files inside JSON, byte for byte. A text file is a list of its lines, so that a change to it reads well in a
 * diff; any other is one text of hexadecimal digits. */
#pragma once

#include "reports/results.h"

#include <runback/data.h>

json_t *saved_files_json(rbk_files files);

/* Returns false if the JSON is not what saved_files_json makes. The names are borrowed from it. */
bool saved_files_read(json_t *object, rbk_arena *arena, rbk_files *files);

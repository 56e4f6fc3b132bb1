/* A report's plots/ folder: each chart's data and script, and the pictures that gnuplot draws from them. */
#pragma once

#include "platform/files.h"
#include "reports/document.h"

/* Adds the files to the set, and gives each chart its `svg`. `*warning` is as for report_publish. */
rbk_status plots_draw(document *doc, const char *folder, rbk_file_set *files, const char **warning, rbk_error *error);
/* Removes what an earlier report drew there and this one hasn't. Other files stay. */
void plots_remove_stale(document *doc, const char *folder);

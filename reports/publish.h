/* Writes a report's folder. */
#ifndef RUNBACK_REPORTS_PUBLISH_H
#define RUNBACK_REPORTS_PUBLISH_H

#include "reports/document.h"

/* Writes results.json, results.csv, summary.md, index.html and plots/. Plots that can't be drawn don't fail it: then
 * `*warning` says why and what to do, and lasts as long as the document. */
rbk_status report_publish(const json_t *results, document *doc, const char *folder, const char **warning,
                          rbk_error *error);

#endif

/* A chart as a CSV file and the gnuplot script that draws it. */
#ifndef RUNBACK_REPORTS_WRITERS_GNUPLOT_H
#define RUNBACK_REPORTS_WRITERS_GNUPLOT_H

#include "reports/document.h"

void chart_to_csv(const chart *plot, rbk_buffer *out);

/* The script reads NAME.csv and writes NAME.svg, NAME.png and NAME.pdf, each followed by the variable `suffix` if
 * that is set. */
void chart_to_gnuplot(const chart *plot, rbk_buffer *out);

#endif

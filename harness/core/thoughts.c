#include <runback/agent.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

rbk_thought *rbk_think(rbk_thoughts *thoughts, const char *topic, const char *format, ...) {
    thoughts->count += thoughts->count < RBK_MAX_THOUGHTS;
    rbk_thought *line = &thoughts->lines[thoughts->count - 1];
    *line = (rbk_thought){.percent = RBK_NO_PERCENT};
    strncpy(line->topic, topic, sizeof line->topic - 1);
    va_list arguments;
    va_start(arguments, format);
    if (format[0] == '%' && format[1] == 's' && !format[2]) /* the usual case, for which printf is slow */
        strncpy(line->text, va_arg(arguments, const char *), sizeof line->text - 1);
    else
        vsnprintf(line->text, sizeof line->text, format, arguments);
    va_end(arguments);
    return line;
}

void rbk_think_gauge(rbk_thoughts *thoughts, const char *name, int32_t value) {
    if (thoughts->gauge_count < RBK_MAX_GAUGES)
        thoughts->gauges[thoughts->gauge_count++] = (rbk_gauge){name, value};
}

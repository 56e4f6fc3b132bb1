#include <runback/error.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void rbk_error_print(rbk_error *error, const char *format, ...) {
    char message[sizeof error->message]; /* the old message may be an argument */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(error->message, message, strlen(message) + 1);
}

rbk_status rbk_error_at(rbk_error *error, const char *format, ...) {
    char place[sizeof error->message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    rbk_error_print(error, "%s: %s", place, error->message);
    return error->status;
}

/* Assertions, and text that lasts as long as the test. */
#include "support.h"

#include <stdio.h>
#include <string.h>

rbk_error error;
rbk_arena test_arena;

void *keep_reachable(void *thing) {
    *RBK_NEW(&test_arena, void *, 1) = thing;
    return thing;
}

void assert_holds(const char *text, const char *part, const char *file, int line) {
    cr_assert(strstr(text, part), "%s:%d: \"%s\" is not in:\n%.3000s", file, line, part, text);
}

void assert_failed(rbk_status status, const char *file, int line) {
    cr_assert(status != RBK_OK, "%s:%d: it should have failed", file, line);
}

const char *text_of_list(const char *format, va_list arguments) {
    char *text = NULL;
    cr_assert(vasprintf(&text, format, arguments) >= 0);
    return keep_reachable(text);
}

const char *text_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = text_of_list(format, arguments);
    va_end(arguments);
    return text;
}

const char *replaced(const char *text, const char *old, const char *new) {
    must_hold(text, old);
    const char *at = strstr(text, old);
    return text_of("%.*s%s%s", (int)(at - text), text, new, at + strlen(old));
}

int32_t occurrences(const char *text, const char *part) {
    int32_t count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part))
        count++;
    return count;
}

/* inih isn't packaged for WebAssembly. Nobody edits a file in a page, so this reads only what Runback itself writes:
 * lines of [SECTION] and of KEY=VALUE. */
#include <ini.h>
#include <stdlib.h>
#include <string.h>

static int read_line(char *line, const char **section, ini_handler handler, void *user) {
    char *end = strchr(line, *line == '[' ? ']' : '=');
    if (!end)
        return 0;
    *end = '\0';
    if (*line != '[')
        return handler(user, *section, line, end + 1);
    *section = line + 1;
    return 1;
}

int ini_parse_string(const char *string, ini_handler handler, void *user) {
    enum { NO_MEMORY = -2 };
    char *copy = strdup(string), *rest = copy;
    if (!copy)
        return NO_MEMORY;

    const char *section = "";
    int bad_line = 0;
    for (int number = 1; rest && bad_line == 0; number++) {
        char *line = strsep(&rest, "\n");
        if (*line && !read_line(line, &section, handler, user))
            bad_line = number;
    }
    free(copy);
    return bad_line;
}

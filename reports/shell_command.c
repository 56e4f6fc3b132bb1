#include "reports/shell_command.h"

#include <ctype.h>
#include <string.h>

static bool is_clean(const char *text) {
    rbk_buffer clean = {0};
    rbk_buffer_add_clean(&clean, text);
    bool same = strcmp(rbk_buffer_text(&clean), text) == 0;
    rbk_buffer_free(&clean);
    return same;
}

/* Reports replace control characters and broken UTF-8, so the shell has to spell such a word out. It drops the newlines
 * that end printf's output, so those come from the last character of IFS. */
static void add_spelled_out(rbk_buffer *command, const char *word) {
    const char *end = word + strlen(word);
    while (end > word && end[-1] == '\n')
        end--;
    rbk_buffer_print(command, "%s\"$(printf '", command->size > 0 ? " " : "");
    for (; word < end; word++) {
        unsigned char byte = (unsigned char)*word;
        rbk_buffer_print(command, byte < 0x80 && (isalnum(byte) || strchr(" .,:=_/", byte)) ? "%c" : "\\%03o", byte);
    }
    rbk_buffer_print(command, "')");
    for (; *word; word++)
        rbk_buffer_print(command, "${IFS#??}");
    rbk_buffer_print(command, "\"");
}

void command_add(rbk_buffer *command, const char *word) {
    if (!is_clean(word)) {
        add_spelled_out(command, word);
        return;
    }
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./@%";
    const char *quote = *word && *word != '=' && !word[strspn(word, plain)] ? "" : "'";
    rbk_buffer_print(command, "%s%s", command->size > 0 ? " " : "", quote);
    for (; *word; word++)
        rbk_buffer_add(command, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    rbk_buffer_print(command, "%s", quote);
}

void command_add_path(rbk_buffer *command, const char *path) {
    rbk_buffer word = {0};
    rbk_buffer_print(&word, "%s%s", *path == '-' ? "./" : "", path);
    command_add(command, rbk_buffer_text(&word));
    command->failed |= word.failed;
    rbk_buffer_free(&word);
}

void command_add_flags(rbk_buffer *command, const char *flags) {
    if (flags && *flags)
        rbk_buffer_print(command, " %s", flags);
}

void command_add_watch(rbk_buffer *command, const char *path, int32_t frame) {
    rbk_buffer_print(command, "runback watch");
    command_add_path(command, path);
    if (frame > 0)
        rbk_buffer_print(command, " --frame %d", frame);
}

void command_add_watch_both(rbk_buffer *command, const char *const paths[2], const int32_t frames[2]) {
    command_add_watch(command, paths[0], 0);
    if (paths[1])
        command_add_path(command, paths[1]);
    if (frames[0] > 0)
        rbk_buffer_print(command, " --frame %d", frames[0]);
    if (paths[1] && frames[1] != frames[0])
        rbk_buffer_print(command, " --frame %d", frames[1]);
}

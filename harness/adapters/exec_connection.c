#include "adapters/exec_connection.h"

#include <string.h>

enum { BATCH_BYTES = 1 << 15, ARRAY_OF_TWO = 0x92, QUOTED_BYTES = 120 };

/* Words are parted by spaces. Either kind of quote keeps them together, and outside single quotes a backslash takes
 * the next character as it is. */
static rbk_status split_words(const char *text, rbk_arena *arena, const char ***split, rbk_error *error) {
    const char **words = *split = RBK_NEW(arena, const char *, strlen(text) / 2 + 2);
    char *out = RBK_NEW(arena, char, strlen(text) + 1), quote = 0;
    if (!words || !out)
        return rbk_fail_memory(error);
    for (text += strspn(text, " \t\n"); *text; text += strspn(text, " \t\n"), out++)
        for (*words++ = out; *text && (quote || !strchr(" \t\n", *text)); text++) {
            if (*text == quote)
                quote = 0;
            else if (!quote && (*text == '"' || *text == '\''))
                quote = *text;
            else if (*text == '\\' && quote != '\'' && text[1])
                *out++ = *++text;
            else
                *out++ = *text;
        }
    if (quote)
        return rbk_fail(error, RBK_ERROR_USAGE, "the command has a %c that is never closed", quote);
    if (words == *split)
        return rbk_fail(error, RBK_ERROR_USAGE, "it needs a command; write it as exec:COMMAND");
    return RBK_OK;
}

rbk_status rbk_connection_give_up(rbk_connection *link, const char *call, rbk_error *error) {
    error->status = RBK_ERROR_AGENT;
    rbk_error_at(error, "at `%s`", call);
    rbk_child_abandon(link->child, error);
    link->failure = *error;
    return RBK_ERROR_AGENT;
}

static rbk_status fail_quoting(const char *what, rbk_bytes bytes, size_t most, rbk_error *error) {
    rbk_buffer raw = {0}, clean = {0};
    rbk_buffer_add(&raw, bytes.data, bytes.size < most ? bytes.size : most);
    if (raw.data)
        rbk_buffer_cut(&raw, strcspn(raw.data, "\n"));
    rbk_buffer_add_clean(&clean, rbk_buffer_text(&raw));
    rbk_error_print(error, "%s: '%s'", what, rbk_buffer_text(&clean));
    rbk_buffer_free(&raw);
    rbk_buffer_free(&clean);
    return error->status = RBK_ERROR_AGENT;
}

/* Also true of what could never become an answer. */
static bool is_whole(void *user, rbk_bytes reply) {
    rbk_connection *link = user;
    rbk_error unused;
    rbk_unpacked_free(&link->in);
    return *(const uint8_t *)reply.data != ARRAY_OF_TWO || rbk_unpack(reply, &link->in, &unused) != RBK_ERROR_FORMAT;
}

static rbk_status check_reply(rbk_connection *link, const char *call, bool wanted, rbk_error *error) {
    rbk_bytes reply = rbk_buffer_bytes(&link->reply);
    if (reply.size == 0 && !wanted)
        return RBK_OK;
    if (reply.size > 0 && !link->in.root && *(const uint8_t *)reply.data == ARRAY_OF_TWO) {
        rbk_unpacked_free(&link->in);
        if (rbk_unpack(reply, &link->in, error) == RBK_ERROR_LIMIT)
            return rbk_error_at(error, "its answer is too large");
    }
    const rbk_value *tag = rbk_get_item(link->in.root, 0);
    if (rbk_get_is(tag, "error"))
        return fail_quoting("it reported an error", rbk_get_bytes(&link->in, rbk_get_item(link->in.root, 1)),
                            (size_t)2 * QUOTED_BYTES, error);
    if (wanted && rbk_get_is(tag, call)) {
        if (link->in.size == reply.size)
            return RBK_OK;
        reply = (rbk_bytes){link->reply.data + link->in.size, reply.size - link->in.size};
    }
    return fail_quoting("it wrote something other than the answer to its standard output", reply, QUOTED_BYTES, error);
}

rbk_status rbk_connection_send(rbk_connection *link, const char *call, const rbk_value **result, rbk_error *error) {
    if (link->failure.status != RBK_OK) {
        rbk_buffer_cut(&link->unsent, 0);
        *error = link->failure;
        return RBK_ERROR_AGENT;
    }
    if (!result && link->unsent.size < BATCH_BYTES)
        return RBK_OK;
    rbk_unpacked_free(&link->in);
    rbk_buffer_cut(&link->reply, 0);
    if (rbk_buffer_check(&link->unsent, error) != RBK_OK ||
        rbk_child_exchange(link->child, rbk_buffer_bytes(&link->unsent), &link->reply, result ? is_whole : NULL, link,
                           error) != RBK_OK ||
        check_reply(link, call, result != NULL, error) != RBK_OK)
        return rbk_connection_give_up(link, call, error);
    rbk_buffer_cut(&link->unsent, 0);
    link->in.last_key = call;
    if (result)
        *result = rbk_get_item(link->in.root, 1);
    return RBK_OK;
}

rbk_status rbk_connection_check(rbk_connection *link, const char *call, rbk_error *error) {
    if (rbk_unpacked_check(&link->in, error) == RBK_OK)
        return RBK_OK;
    rbk_error_at(error, "its answer is wrong");
    return rbk_connection_give_up(link, call, error);
}

rbk_status rbk_connection_open(rbk_connection *link, const char *command, rbk_error *error) {
    rbk_arena arena = {0};
    const char **words = NULL;
    rbk_status status = split_words(command, &arena, &words, error);
    if (status == RBK_OK)
        status = rbk_child_start(words, &link->child, error);
    rbk_arena_free(&arena);
    return status;
}

void rbk_connection_close(rbk_connection *link) {
    rbk_error unused;
    if (link->failure.status == RBK_OK && link->unsent.size > 0 && !link->unsent.failed)
        rbk_child_exchange(link->child, rbk_buffer_bytes(&link->unsent), &link->reply, NULL, NULL, &unused);
    rbk_child_close(link->child);
    rbk_unpacked_free(&link->in);
    rbk_buffer_free(&link->unsent);
    rbk_buffer_free(&link->reply);
}

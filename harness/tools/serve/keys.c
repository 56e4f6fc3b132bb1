#include "tools/serve/keys.h"

#include "platform/files.h"
#include "platform/server.h"

#include <runback/data.h>

#include <stdio.h>
#include <string.h>

static rbk_status draw_key(char key[KEY_DIGITS + 1], rbk_error *error) {
    uint8_t bytes[KEY_DIGITS / 2];
    RBK_TRY(rbk_secret_draw(bytes, sizeof bytes, error));
    for (size_t i = 0; i < sizeof bytes; i++)
        snprintf(key + 2 * i, 3, "%02x", bytes[i]);
    return RBK_OK;
}

static rbk_status draw_keys(const char *path, link_keys *keys, rbk_error *error) {
    RBK_TRY(draw_key(keys->playtesters, error));
    RBK_TRY(draw_key(keys->organiser, error));
    char text[128];
    snprintf(text, sizeof text, "playtesters %s\norganiser %s\n", keys->playtesters, keys->organiser);
    return rbk_file_commit(path, (rbk_bytes){text, strlen(text)}, RBK_OWNER_ONLY, error);
}

static bool parse_keys(const char *text, link_keys *keys) {
    return sscanf(text, "playtesters %32[0-9a-f] organiser %32[0-9a-f]", keys->playtesters, keys->organiser) == 2 &&
           strlen(keys->playtesters) == KEY_DIGITS && strlen(keys->organiser) == KEY_DIGITS &&
           strcmp(keys->playtesters, keys->organiser) != 0;
}

rbk_status keys_open(const char *path, link_keys *keys, rbk_error *error) {
    if (!rbk_path_exists(path))
        return draw_keys(path, keys, error);

    rbk_buffer text = {0};
    rbk_status status = rbk_file_read(path, &text, error);
    if (status == RBK_OK && !parse_keys(rbk_buffer_text(&text), keys))
        status = rbk_fail(error, RBK_ERROR_FORMAT, "%s: it doesn't hold two keys; remove it to get new links", path);
    rbk_buffer_free(&text);
    return status;
}

bool key_matches(const char key[KEY_DIGITS + 1], const char *given) {
    if (!given || strlen(given) != KEY_DIGITS)
        return false;
    volatile int differences = 0; /* so that the compiler can't stop at the first */
    for (int32_t i = 0; i < KEY_DIGITS; i++)
        differences |= key[i] ^ given[i];
    return differences == 0;
}

#include "web/markup.h"

#include <runback/words.h>

void markup_add(rbk_buffer *out, const char *text) {
    rbk_buffer clean = {0};
    rbk_buffer_add_clean(&clean, text);
    for (const char *at = rbk_buffer_text(&clean); *at; at++) {
        switch (*at) {
        case '<': rbk_buffer_print(out, "&lt;"); break;
        case '>': rbk_buffer_print(out, "&gt;"); break;
        case '&': rbk_buffer_print(out, "&amp;"); break;
        case '"': rbk_buffer_print(out, "&quot;"); break;
        default: rbk_buffer_add(out, at, 1);
        }
    }
    rbk_buffer_free(&clean);
}

void base64_add(rbk_buffer *out, rbk_bytes bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *data = bytes.data;
    for (size_t at = 0; at < bytes.size; at += 3) {
        size_t left = bytes.size - at;
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (i < left ? data[at + i] : 0U);

        char group[] = "====";
        for (size_t i = 0; i < 4 && i <= left; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        rbk_buffer_add(out, group, 4);
    }
}

/* Puts any text or bytes safely into HTML or XML. */
#pragma once

#include <runback/memory.h>

void markup_add(rbk_buffer *out, const char *text);
void base64_add(rbk_buffer *out, rbk_bytes bytes);

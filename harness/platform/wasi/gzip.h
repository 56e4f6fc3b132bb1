/* The calls that gzip.js gives the module. Each of the first two returns the size of a result, for gzip_take. */
#pragma once

#include "platform/wasi/host.h"

#include <stddef.h>
#include <stdint.h>

enum { GZIP_DAMAGED = -1, GZIP_TOO_LARGE = -2 };

/* `extra` goes into the header's extra field. */
WASM_IMPORT(gzip_deflate) int32_t gzip_deflate(const void *bytes, size_t size, const void *extra, size_t extra_size);
WASM_IMPORT(gzip_inflate) int32_t gzip_inflate(const void *bytes, size_t size, size_t limit);
WASM_IMPORT(gzip_take) void gzip_take(void *result);

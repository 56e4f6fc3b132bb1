/* Marks the functions by which the WebAssembly module and a page's scripts call each other. */
#pragma once

/* Only scripts call the exports, so no header declares them. */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

#ifdef __wasm__
#define WASM_EXPORT(name) __attribute__((export_name(#name)))
#define WASM_IMPORT(name) __attribute__((import_module("host"), import_name(#name)))
#else /* for the linter */
#define WASM_EXPORT(name)
#define WASM_IMPORT(name)
#endif

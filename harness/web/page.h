/* Writes HTML that carries the WebAssembly module, its scripts and its files, and so asks the network for nothing. */
#pragma once

#include <runback/data.h>

#include <jansson.h>

/* The content security policy under which the scripts work. */
#define WEB_PAGE_POLICY \
    "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:"

typedef struct web_page {
    const char *title;
    const json_t *config; /* the scripts get it from pageConfig() */
    rbk_files files;      /* and these from pageFiles() */
    rbk_names scripts;    /* .js and .css assets, to follow the back end's own */
    rbk_bytes module;     /* gzipped, in place of the built-in one; or zeroes */
} web_page;

/* Adds a whole page, whose scripts fill its body. They may call the server that it came from, and no other. Fails,
 * saying what is missing, if this build has no module. */
rbk_status web_page_write(const web_page *page, rbk_buffer *html, rbk_error *error);

/* Adds only the data, styles and scripts, for the end of another page's body. A page can hold them once. */
rbk_status web_page_embed(const web_page *page, rbk_buffer *html, rbk_error *error);

#include "web/page.h"

#include "web/assets.h"
#include "web/markup.h"

static const char *const back_end[] = {
    "view.css",     "pako.min.js", "files.js",        "wasi.js",    "gzip.js",    "module.js",
    "page_data.js", "painter.js",  "text_painter.js", "surface.js", "speaker.js", "keyboard.js",
    "pointer.js",   "gamepads.js", "clock.js",        "view.js",
};

/* In JSON a "<" can only be in a string. Left as it is, it could end the element. */
static int add_json_part(const char *text, size_t size, void *html) {
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '<')
            rbk_buffer_print(html, "\\u003c");
        else
            rbk_buffer_add(html, &text[i], 1);
    }
    return 0;
}

static void begin_data(const char *name, rbk_buffer *html) {
    rbk_buffer_print(html, "<script type=\"text/plain\" id=\"runback-%s\">", name);
}

static rbk_status add_json(const char *name, const json_t *value, rbk_buffer *html, rbk_error *error) {
    begin_data(name, html);
    if (json_dump_callback(value, add_json_part, html, JSON_COMPACT | JSON_ENCODE_ANY) != 0)
        return rbk_fail_memory(error);
    rbk_buffer_print(html, "</script>\n");
    return RBK_OK;
}

static rbk_status list_file(rbk_file file, json_t *list, rbk_error *error) {
    rbk_buffer encoded = {0};
    base64_add(&encoded, file.bytes);
    rbk_status status = rbk_buffer_check(&encoded, error);
    if (status == RBK_OK && json_array_append_new(list, json_pack("[ss]", file.name, rbk_buffer_text(&encoded))) != 0)
        status = rbk_fail(error, RBK_ERROR_USAGE, "%s: a page needs a file's name in UTF-8; rename it", file.name);
    rbk_buffer_free(&encoded);
    return status;
}

static rbk_status add_files(rbk_files files, rbk_buffer *html, rbk_error *error) {
    json_t *list = json_array();
    rbk_status status = list ? RBK_OK : rbk_fail_memory(error);
    for (int32_t i = 0; status == RBK_OK && i < files.count; i++)
        status = list_file(files.items[i], list, error);
    if (status == RBK_OK)
        status = add_json("files", list, html, error);
    json_decref(list);
    return status;
}

static void add_asset(const char *name, rbk_buffer *html) {
    rbk_bytes asset = web_asset(name);
    rbk_buffer_add(html, asset.data, asset.size);
}

static void add_scripts(rbk_names names, rbk_buffer *html) {
    for (int32_t i = 0; i < names.count; i++) {
        const char *element = rbk_word_ends(names.items[i], ".css") ? "style" : "script";
        rbk_buffer_print(html, "<%s>\n", element);
        add_asset(names.items[i], html);
        rbk_buffer_print(html, "</%s>\n", element);
    }
}

rbk_status web_page_embed(const web_page *page, rbk_buffer *html, rbk_error *error) {
    RBK_TRY(web_check_built(error));
    RBK_TRY(add_json("config", page->config ? page->config : json_null(), html, error));
    RBK_TRY(add_files(page->files, html, error));

    begin_data("module", html);
    base64_add(html, page->module.data ? page->module : web_asset("runback.wasm.gz"));
    rbk_buffer_print(html, "</script>\n");
    begin_data("notices", html);
    add_asset("notices.txt", html);
    rbk_buffer_print(html, "</script>\n");

    add_scripts((rbk_names){back_end, RBK_COUNT(back_end)}, html);
    add_scripts(page->scripts, html);
    return rbk_buffer_check(html, error);
}

rbk_status web_page_write(const web_page *page, rbk_buffer *html, rbk_error *error) {
    rbk_buffer_print(html, "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                           "<meta name=\"color-scheme\" content=\"dark\">\n"
                           "<meta name=\"referrer\" content=\"no-referrer\">\n"
                           "<meta http-equiv=\"Content-Security-Policy\" content=\"" WEB_PAGE_POLICY
                           "; connect-src 'self'\">\n"
                           "<link rel=\"icon\" href=\"data:,\">\n<title>");
    markup_add(html, page->title);
    rbk_buffer_print(html,
                     "</title>\n"
                     "<style>body{margin:0;background:#10131a;color:#fff;font:16px/1.5 system-ui,sans-serif}</style>\n"
                     "</head>\n<body>\n"
                     "<p id=\"runback-loading\" style=\"margin:2em\">Loading. If this stays, JavaScript is off, the "
                     "browser is too old, or only part of the file arrived.</p>\n");
    RBK_TRY(web_page_embed(page, html, error));
    rbk_buffer_print(html,
                     "<script>if (window.mountView) document.getElementById('runback-loading')?.remove()</script>\n"
                     "</body>\n</html>\n");
    return rbk_buffer_check(html, error);
}

/* A document as one HTML file that needs nothing else. */
#include "reports/document.h"

#include "web/markup.h"
#include "web/page.h"

#include <string.h>

static const char head[] = "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                           "<meta http-equiv=\"Content-Security-Policy\" content=\"";
static const char policy_without_scripts[] = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

static const char style[] =
    "<style>\n"
    "body { font: 16px/1.5 system-ui, sans-serif; color: #1c2127; background: #fff; max-width: 76rem;\n"
    "  margin: 0 auto; padding: 1.5rem 1rem 4rem; overflow-wrap: break-word }\n"
    "h1 { font-size: 1rem; font-weight: 600; color: #5a6470; margin: 0 }\n"
    "h2 { font-size: 1.25rem; margin: 2rem 0 .5rem; padding-top: 1rem; border-top: 1px solid #dde1e6 }\n"
    "p { max-width: 52rem }\n"
    ".verdict { font-size: clamp(1.2rem, 3vw, 1.6rem); line-height: 1.3; font-weight: 600; margin: .4rem 0 1rem }\n"
    ".pass { --ink: #17663a; --wash: #eaf6ee; --sign: '\\2713' }\n"
    ".doubt { --ink: #7a5200; --wash: #fff8e8; --sign: '?' }\n"
    ".fail { --ink: #b3261e; --wash: #fdeeec; --sign: '\\2717' }\n"
    ".marked { color: var(--ink); background: var(--wash); border-left: 6px solid; padding: .7rem 1rem; max-width: "
    "none }\n"
    "p.marked::before, tr[class] td:first-child::before { content: var(--sign); display: inline-block; width: 1.2em }\n"
    "tr[class] td:first-child { color: var(--ink) }\n"
    "tr.fail { background: var(--wash); font-weight: 600 }\n"
    ".item { font-weight: 600; max-width: none; margin: .9rem 0 .3rem 1.75rem }\n"
    ".item span { float: left; margin-left: -1.75rem }\n"
    ".under { margin: .3rem 0 .3rem 1.75rem }\n"
    ".warning { border-left: 4px solid #e69f00; background: #fff8e8; padding: .4rem .8rem }\n"
    ".sheet { overflow-x: auto; margin: 1rem 0 }\n"
    "table { border-collapse: collapse; font-size: .875rem; font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .3rem .6rem; text-align: right; white-space: nowrap; vertical-align: top }\n"
    "th { border-bottom: 2px solid #1c2127 }\n"
    "td { border-bottom: 1px solid #e8ebee }\n"
    ".name { text-align: left }\n"
    "code, pre { font-size: .8125rem; background: #f2f4f6; padding: .1rem .3rem; user-select: all }\n"
    "pre { padding: .6rem; white-space: pre-wrap; overflow-wrap: anywhere }\n"
    "summary { cursor: pointer; color: #0063a0 }\n"
    ".charts { display: grid; gap: 1.5rem 2rem; margin: 1.5rem 0;\n"
    "  grid-template-columns: repeat(auto-fill, minmax(min(100%, 28rem), 1fr)) }\n"
    "figure { margin: 0 }\n"
    "figure svg, figure img { width: 100%; height: auto }\n"
    "figure img { max-width: 60rem; display: block }\n"
    "figcaption { font-size: .8125rem; color: #5a6470 }\n"
    "@media (max-width: 40rem) { table { font-size: .75rem } th, td { padding: .3rem; white-space: normal }\n"
    "  td:first-child { white-space: nowrap } }\n"
    "</style>\n";

static const char *const tone_classes[] = {[TONE_PASS] = "pass", [TONE_DOUBT] = "doubt", [TONE_FAIL] = "fail"};

static void add_element(rbk_buffer *out, const char *open, const char *text, const char *close) {
    rbk_buffer_print(out, "%s", open);
    markup_add(out, text);
    rbk_buffer_print(out, "%s", close);
}

static void begin_row(tone mark, rbk_buffer *out) {
    if (mark == TONE_PLAIN)
        rbk_buffer_print(out, "</tr>\n<tr>");
    else
        rbk_buffer_print(out, "</tr>\n<tr class=\"%s\">", tone_classes[mark]);
}

static void add_table(const text_table *table, rbk_buffer *out) {
    int32_t command = table->last_is_command ? table->width - 1 : -1;
    rbk_buffer_print(out, "<div class=\"sheet\"><table>\n<tr>");
    for (int32_t i = 0; i < table->width; i++)
        add_element(out, i < table->text_columns || i == command ? "<th class=\"name\">" : "<th>", table->columns[i],
                    "</th>");
    for (int32_t i = 0; i < RBK_LENGTH(table->cells, const char *); i++) {
        const char *cell = RBK_ITEMS(table->cells, const char *)[i];
        int32_t column = i % table->width;
        if (column == 0)
            begin_row(table_tone(table, i / table->width), out);
        if (column == command && *cell)
            add_element(out, "<td class=\"name\"><details><summary>command</summary><code>", cell,
                        "</code></details></td>");
        else
            add_element(out, column < table->text_columns ? "<td class=\"name\">" : "<td>", cell, "</td>");
    }
    rbk_buffer_print(out, "</tr>\n</table></div>\n");
}

static void add_chart(const chart *plot, rbk_buffer *out) {
    rbk_buffer_print(out, "<figure>\n");
    if (plot->svg)
        rbk_buffer_print(out, "%s", plot->svg);
    else
        add_element(out, "<p>", plot->title, chart_is_empty(plot) ? ": no data.</p>" : ": not drawn.</p>");
    add_element(out, "<figcaption>", plot->caption, "");
    for (const char *const *format = (const char *const[]){"csv", "gp", "svg", "png", "pdf", NULL};
         *format && !chart_is_empty(plot); format++)
        if (plot->svg || strchr("cg", **format))
            rbk_buffer_print(out, " <a href=\"plots/%s.%s\">%s</a>", plot->name, *format, *format);
    rbk_buffer_print(out, "</figcaption>\n</figure>\n");
}

/* The viewer's script puts a button in each empty figure, so there is none where scripts can't run. */
static void add_fight(const shown_fight *fight, rbk_buffer *out) {
    const char *indent = fight->under_item ? " under" : "";
    if (fight->number > 0) {
        rbk_buffer_print(out, "<figure class=\"fight%s\" data-fight=\"%d\"", indent, fight->number);
        add_element(out, " data-label=\"", fight->label, "\"></figure>\n");
    } else if (fight->note) {
        rbk_buffer_print(out, "<p class=\"warning%s\">", indent);
        add_element(out, "", fight->note, "</p>\n");
    } else if (fight->picture.size > 0) {
        rbk_buffer_print(out, "<figure class=\"fight%s\"><img src=\"data:image/png;base64,", indent);
        base64_add(out, fight->picture);
        add_element(out, "\" alt=\"One frame of ", fight->label, "\">\n");
        add_element(out, "<figcaption>One frame of ", fight->label,
                    ". A Runback with its web build would play it here.</figcaption></figure>\n");
    }
}

static void add_block(const block *at, rbk_buffer *out) {
    switch (at->kind) {
    case BLOCK_HEADING: add_element(out, "<h2>", at->text, "</h2>\n"); break;
    case BLOCK_TEXT: add_element(out, "<p>", at->text, "</p>\n"); break;
    case BLOCK_WARNING:
    case BLOCK_CAVEAT: add_element(out, "<p class=\"warning\">", at->text, "</p>\n"); break;
    case BLOCK_FAILURE: add_element(out, "<p class=\"marked fail\">", at->text, "</p>\n"); break;
    case BLOCK_COMMAND: add_element(out, "<pre>", at->text, "</pre>\n"); break;
    case BLOCK_ITEM:
        rbk_buffer_print(out, "<p class=\"item\"><span>%d.</span> ", at->number);
        add_element(out, "", at->text, "</p>\n");
        break;
    case BLOCK_ITEM_TEXT: add_element(out, "<p class=\"under\">", at->text, "</p>\n"); break;
    case BLOCK_ITEM_COMMAND: add_element(out, "<pre class=\"under\">", at->text, "</pre>\n"); break;
    case BLOCK_TABLE: add_table(&at->table, out); break;
    case BLOCK_CHART: add_chart(&at->chart, out); break;
    case BLOCK_FIGHT: add_fight(&at->fight, out); break;
    }
}

void document_to_page(const document *doc, rbk_buffer *out) {
    const char *policy = doc->viewer.size > 0 ? WEB_PAGE_POLICY : policy_without_scripts;
    rbk_buffer_print(out, "%s%s\">\n%s", head, policy, style);
    add_element(out, "<title>", doc->title, "</title>\n");
    add_element(out, "<h1>", doc->title, "</h1>\n");
    rbk_buffer_print(out, "<p class=\"verdict");
    if (doc->tone != TONE_PLAIN)
        rbk_buffer_print(out, " marked %s", tone_classes[doc->tone]);
    add_element(out, "\">", doc->verdict, "</p>\n");
    bool in_charts = false;
    for (const block *at = doc->first; at; at = at->next) {
        if (in_charts != (at->kind == BLOCK_CHART))
            rbk_buffer_print(out, "%s", in_charts ? "</div>\n" : "<div class=\"charts\">\n");
        in_charts = at->kind == BLOCK_CHART;
        add_block(at, out);
    }
    rbk_buffer_print(out, "%s%s</html>\n", in_charts ? "</div>\n" : "", rbk_buffer_text(&doc->viewer));
}

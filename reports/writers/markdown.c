/* A document's brief blocks as Markdown. */
#include "reports/document.h"

#include <string.h>

static const char *const signs[] = {[TONE_PLAIN] = "", [TONE_PASS] = "✓ ", [TONE_DOUBT] = "? ", [TONE_FAIL] = "✗ "};

static void add_text(rbk_buffer *out, const char *text) {
    rbk_buffer clean = {0};
    rbk_buffer_add_clean(&clean, text);
    for (const char *at = rbk_buffer_text(&clean); *at; at++) {
        if (*at == '<' || *at == '&')
            rbk_buffer_print(out, "&#%d;", *at);
        else
            rbk_buffer_print(out, "%s%c", strchr("\\`*_[]>|#~$@", *at) ? "\\" : "", *at);
    }
    rbk_buffer_free(&clean);
}

static void add_row(const char *const *cells, int32_t count, tone mark, rbk_buffer *out) {
    const char *bold = mark == TONE_FAIL ? "**" : "";
    for (int32_t i = 0; i < count; i++) {
        rbk_buffer_print(out, "| %s%s", i == 0 ? signs[mark] : "", bold);
        add_text(out, cells[i]);
        rbk_buffer_print(out, "%s ", bold);
    }
    rbk_buffer_print(out, "|\n");
}

static void add_table(const text_table *table, rbk_buffer *out) {
    add_row(table->columns, table->width, TONE_PLAIN, out);
    for (int32_t i = 0; i < table->width; i++)
        rbk_buffer_print(out, "| ---%s ",
                         i < table->text_columns || (table->last_is_command && i + 1 == table->width) ? "" : ":");
    rbk_buffer_print(out, "|\n");
    for (int32_t i = 0; i + table->width <= RBK_LENGTH(table->cells, const char *); i += table->width)
        add_row(RBK_ITEMS(table->cells, const char *) + i, table->width, table_tone(table, i / table->width), out);
}

static void add_block(const block *at, rbk_buffer *out) {
    static const char *const prefixes[] = {
        [BLOCK_HEADING] = "## ", [BLOCK_TEXT] = "",        [BLOCK_WARNING] = "",      [BLOCK_CAVEAT] = "> ",
        [BLOCK_FAILURE] = "✗ ",  [BLOCK_COMMAND] = "    ", [BLOCK_ITEM_TEXT] = "   ", [BLOCK_ITEM_COMMAND] = "       "};
    rbk_buffer_print(out, "\n");
    switch (at->kind) {
    case BLOCK_TABLE: add_table(&at->table, out); return;
    case BLOCK_CHART:
        rbk_buffer_print(out, "![");
        add_text(out, at->chart.title);
        rbk_buffer_print(out, "](plots/%s.png)", at->chart.name);
        break;
    case BLOCK_COMMAND:
    case BLOCK_ITEM_COMMAND:
        rbk_buffer_print(out, "%s", prefixes[at->kind]);
        rbk_buffer_add_clean(out, at->text);
        break;
    case BLOCK_ITEM:
        rbk_buffer_print(out, "%d. ", at->number);
        add_text(out, at->text);
        break;
    default: rbk_buffer_print(out, "%s", prefixes[at->kind]); add_text(out, at->text);
    }
    rbk_buffer_print(out, "\n");
}

void document_to_markdown(const document *doc, bool pictures, rbk_buffer *out) {
    rbk_buffer_print(out, "# ");
    add_text(out, doc->title);
    rbk_buffer_print(out, "\n\n**");
    add_text(out, doc->verdict);
    rbk_buffer_print(out, "**\n");
    for (const block *at = doc->first; at; at = at->next)
        if (at->brief && (at->kind != BLOCK_CHART || (pictures && at->chart.svg)))
            add_block(at, out);
}

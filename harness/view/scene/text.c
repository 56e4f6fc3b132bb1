/* Text of several lines: paragraphs and lists. */
#include "view/scene/scene.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_ROW = 200 }; /* bytes */

static bool fits(canvas *surface, const char *text, size_t length, float width) {
    char part[LONGEST_ROW + 1];
    snprintf(part, sizeof part, "%.*s", (int)length, text);
    return length <= LONGEST_ROW && canvas_text_width(surface, TEXT_SMALL, part) <= width;
}

size_t text_row_length(canvas *surface, const char *text, float width) {
    size_t length = strlen(text);
    if (fits(surface, text, length, width))
        return length;
    for (size_t end = length; end > 0; end--)
        if (text[end] == ' ' && fits(surface, text, end, width))
            return end;
    while (length > 1 && ((text[length] & 0xc0) == 0x80 || !fits(surface, text, length, width)))
        length--;
    return length;
}

float draw_paragraph(canvas *surface, rect room, int32_t colour, const char *text) {
    int32_t rows = 0;
    for (; *text && rows <= list_rows(room); rows++) {
        size_t length = text_row_length(surface, text, room.w);
        canvas_text(surface, room.x, room.y + LIST_ROW * ((float)rows + 0.5F),
                    (text_style){TEXT_SMALL, colour, FROM_LEFT, 0}, "%.*s", (int)length, text);
        text += length + strspn(text + length, " ");
    }
    return (float)(rows * LIST_ROW);
}

int32_t list_rows(rect area) {
    return rbk_max((int32_t)area.h / LIST_ROW - 1, 0);
}

void draw_list_heading(canvas *surface, rect area, const char *heading) {
    canvas_text(surface, area.x, area.y + LIST_ROW / 2.0F, (text_style){TEXT_SMALL, WHITE, FROM_LEFT, area.w}, "%s",
                heading);
    canvas_box(surface, (rect){area.x, area.y + LIST_ROW - 1, area.w, 1}, paint(WHITE, 0.25F));
}

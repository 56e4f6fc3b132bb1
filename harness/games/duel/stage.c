#include "games/duel/stage.h"

#include <stdlib.h>
#include <string.h>

typedef struct parser {
    rbk_stage *stage;
    rbk_arena *arena;
} parser;

rbk_status rbk_line_colour(const rbk_line *line, int32_t index, int32_t *colour, rbk_error *error) {
    const char *word = line->words[index];
    if (strlen(word) != 6 || strspn(word, "0123456789abcdefABCDEF") != 6)
        return rbk_fail(error, RBK_ERROR_FORMAT, "a colour is six hex digits, such as ff8800, not '%.80s'", word);
    *colour = (int32_t)strtol(word, NULL, 16);
    return RBK_OK;
}

static rbk_status read_colours(const rbk_line *line, const char *form, int32_t colours[2], rbk_error *error) {
    RBK_TRY(rbk_line_expect(line, 2, 2, form, error));
    RBK_TRY(rbk_line_colour(line, 1, &colours[0], error));
    return rbk_line_colour(line, 2, &colours[1], error);
}

static rbk_status read_size(const rbk_line *line, int32_t index, int32_t *half, rbk_error *error) {
    RBK_TRY(rbk_line_number(line, index, "a size in millimetres", 2 * RBK_MIN_STAGE_SIZE, 2 * RBK_MAX_STAGE_SIZE, half,
                            error));
    *half /= 2;
    return RBK_OK;
}

static rbk_status read_line(void *user, const rbk_line *line, rbk_error *error) {
    enum { STAGE, CIRCLE, RECTANGLE, SKY, FLOOR, SCENERY };
    const parser *in = user;
    rbk_stage *stage = in->stage;
    int32_t keyword = 0;
    RBK_TRY(rbk_choices_pick("stage circle rectangle sky floor scenery", "keyword", line->words[0], &keyword, error));
    switch (keyword) {
    case STAGE:
        RBK_TRY(rbk_line_expect(line, 1, 1, "stage NAME", error));
        return rbk_line_name(line, 1, in->arena, &stage->name, error);
    case CIRCLE:
    case RECTANGLE: {
        stage->round = keyword == CIRCLE;
        int32_t sizes = stage->round ? 1 : 2;
        RBK_TRY(rbk_line_expect(line, sizes, sizes, stage->round ? "circle DIAMETER" : "rectangle WIDTH DEPTH", error));
        RBK_TRY(read_size(line, 1, &stage->half_width, error));
        return read_size(line, sizes, &stage->half_depth, error);
    }
    case SKY: return read_colours(line, "sky ZENITH HORIZON", stage->sky, error);
    case FLOOR: return read_colours(line, "floor COLOUR COLOUR", stage->floor, error);
    default:
        RBK_TRY(rbk_line_expect(line, 2, 2, "scenery KIND COLOUR", error));
        RBK_TRY(rbk_choices_pick("pillars trees towers peaks", "scenery", line->words[1], &stage->scenery, error));
        return rbk_line_colour(line, 2, &stage->scenery_colour, error);
    }
}

rbk_status rbk_stage_load(rbk_file file, rbk_arena *arena, rbk_stage *stage, rbk_error *error) {
    *stage = (rbk_stage){.sky = {0x304060, 0xa0b0c0}, .floor = {0x707070, 0x606060}, .scenery_colour = 0x505050};
    RBK_TRY(rbk_text_check_definition(file, error));
    RBK_TRY(rbk_text_lines(file, read_line, &(parser){stage, arena}, error));
    if (!stage->name)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: the stage has no name; add a line: stage NAME", file.name);
    if (stage->half_width == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "%s: the stage has no floor; add a line: circle DIAMETER, or rectangle WIDTH DEPTH", file.name);
    return RBK_OK;
}

void rbk_stage_confine(const rbk_stage *stage, int32_t *x, int32_t *z) {
    if (!stage->round) {
        *x = rbk_clamp(*x, -stage->half_width, stage->half_width);
        *z = rbk_clamp(*z, -stage->half_depth, stage->half_depth);
    } else if (!rbk_stage_holds(stage, *x, *z)) {
        int32_t radius = stage->half_width, length = rbk_length(*x, *z) + 1;
        *x = rbk_scale(*x, radius, length);
        *z = rbk_scale(*z, radius, length);
    }
}

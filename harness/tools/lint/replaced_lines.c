#include "tools/lint/replaced_lines.h"

#include "import/dictionary.h"

/* Each has keywords, parted by spaces. */
typedef struct line_rules {
    const char *ending;
    const char *once, *once_a_name; /* in the file; the name is the line's second word */
    const char *sections, *once_a_section;
} line_rules;

static const line_rules all_rules[] = {
    {".fgt", "fighter about health walk jump", "", "pose move attack",
     "shift buttons timing damage stun push track poses"},
    {".stage", "stage circle rectangle sky floor scenery", "", "", ""},
    {".battle", "battle size armies battalion speed acceleration sight ring spacing separation alignment cohesion goal",
     "", "", ""},
    {".persona", "persona delay fumble enthusiasm attitude fascination switch_every reflex", "", "", ""},
    {".rival", "delay spread fumble punish guard_low repeat learn forget other_moves curiosity", "plan answer", "", ""},
};

typedef struct line_search {
    const line_rules *rules;
    const char *file;
    int32_t section;    /* the line that began this one */
    rbk_dictionary set; /* what the lines so far have set */
    rbk_buffer lines;   /* of int32_t: the latest for each of those */
    rbk_buffer *notes;
    rbk_arena arena;
} line_search;

/* What the line sets, or NULL if it adds to something. */
static const char *setting_of(line_search *self, const rbk_line *line) {
    const char *keyword = line->words[0];
    int32_t once = rbk_choices_find(self->rules->once, keyword);
    int32_t in_section = rbk_choices_find(self->rules->once_a_section, keyword);
    int32_t named = rbk_choices_find(self->rules->once_a_name, keyword);
    if (once >= 0)
        return rbk_arena_print(&self->arena, "file %d", once);
    if (in_section >= 0)
        return rbk_arena_print(&self->arena, "section %d %d", self->section, in_section);
    return named >= 0 && line->count > 1 ? rbk_arena_print(&self->arena, "name %d %s", named, line->words[1]) : NULL;
}

static rbk_status check_line(void *user, const rbk_line *line, rbk_error *error) {
    line_search *self = user;
    if (rbk_choices_find(self->rules->sections, line->words[0]) >= 0)
        self->section = line->number;
    const char *setting = setting_of(self, line);
    if (!setting)
        return RBK_OK;

    int32_t number = rbk_dictionary_add(&self->set, setting, &self->arena);
    if (number < 0)
        return rbk_fail_memory(error);
    if (number == RBK_LENGTH(self->lines, int32_t)) {
        rbk_buffer_add(&self->lines, &line->number, sizeof line->number);
        return rbk_buffer_check(&self->lines, error);
    }
    int32_t *earlier = &RBK_ITEMS(self->lines, int32_t)[number];
    rbk_buffer_print(self->notes, "%s:%d: this '%s' line replaces line %d\n", self->file, line->number, line->words[0],
                     *earlier);
    *earlier = line->number;
    return RBK_OK;
}

rbk_status lint_replaced_lines(rbk_file file, rbk_buffer *notes, rbk_error *error) {
    line_search self = {.file = file.name, .notes = notes};
    for (int32_t i = 0; i < RBK_COUNT(all_rules); i++)
        if (rbk_word_ends(file.name, all_rules[i].ending))
            self.rules = &all_rules[i];
    rbk_status status = self.rules ? rbk_text_lines(file, check_line, &self, error) : RBK_OK;
    rbk_dictionary_free(&self.set);
    rbk_buffer_free(&self.lines);
    rbk_arena_free(&self.arena);
    return status;
}

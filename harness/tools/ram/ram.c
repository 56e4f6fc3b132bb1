#include "tools/ram/ram.h"

#include "retro/steps.h"

#include <runback/data.h>

#include <string.h>

enum { MAX_OPTIONS = 64 };

typedef struct console {
    const ram_config *config;
    ram_result *result;
    const char *core_name;
    rbk_option options[MAX_OPTIONS];
    rbk_emulator_config machine;
    rbk_step_player player; /* its emulator is NULL until the first step */
    rbk_random random[RBK_PADS + 1];
    int32_t frame;
    ram_row row; /* the one that this frame would get */
    bool poking;
} console;

static void note_change(void *user) {
    console *self = user;
    self->frame += !self->poking;
    self->row.frames += !self->poking;
    ram_row_add(self->result, self->row, rbk_emulator_ram(self->player.emulator));
    self->row.step = NULL;
}

static rbk_status read_core(console *self, rbk_error *error) {
    const char *path = self->config->core, *hash = NULL;
    if (!path && !self->core_name)
        return rbk_fail(error, RBK_ERROR_USAGE, "no core is named; start with a line such as: core nestopia");
    if (!path)
        RBK_TRY(rbk_core_find(self->core_name, &self->result->arena, &path, error));
    return rbk_emulator_file_read(path, &self->result->arena, &self->machine.core, &hash, error);
}

static rbk_status power_on(console *self, rbk_error *error) {
    if (self->player.emulator)
        return RBK_OK;
    RBK_TRY(read_core(self, error));
    RBK_TRY(rbk_emulator_open(&self->machine, &self->player.emulator, error));
    rbk_ram ram = rbk_emulator_ram(self->player.emulator);
    self->player.input = (rbk_formula_input){
        .ram = {ram.bytes, ram.size}, .rom = self->machine.rom.bytes, .random = &self->random[RBK_PADS]};
    self->result->ram_size = (int32_t)ram.size;
    for (int32_t i = 0; i < self->config->shown.count; i++)
        RBK_TRY(ram_shown_add(self->result, self->config->shown.items[i], error));
    return RBK_OK;
}

static const char *text_of_line(const rbk_line *line, int32_t first, rbk_arena *arena) {
    const char *text = rbk_arena_print(arena, "%s", line->words[first]);
    for (int32_t i = first + 1; i < line->count; i++)
        text = rbk_arena_print(arena, "%s %s", text, line->words[i]);
    return text;
}

static rbk_status check_off(const console *self, const rbk_line *line, rbk_error *error) {
    if (self->player.emulator)
        return rbk_fail(error, RBK_ERROR_FORMAT, "'%s' must come before the first step or mark", line->words[0]);
    return RBK_OK;
}

static rbk_status choose_core(console *self, const rbk_line *line, rbk_error *error) {
    RBK_TRY(rbk_line_expect(line, 1, 1, "core NAME", error));
    RBK_TRY(check_off(self, line, error));
    return rbk_line_name(line, 1, &self->result->arena, &self->core_name, error);
}

static rbk_status choose_option(console *self, const rbk_line *line, rbk_error *error) {
    RBK_TRY(rbk_line_expect(line, 2, RBK_MAX_WORDS, "option KEY VALUE", error));
    RBK_TRY(check_off(self, line, error));
    if (self->machine.options.count == MAX_OPTIONS)
        return rbk_fail(error, RBK_ERROR_LIMIT, "there are more options than the limit of %d", MAX_OPTIONS);
    rbk_option *option = &self->options[self->machine.options.count++];
    option->value = text_of_line(line, 2, &self->result->arena);
    return rbk_line_name(line, 1, &self->result->arena, &option->key, error);
}

static rbk_status keep_screen(console *self, rbk_drawing *screen, rbk_error *error) {
    RBK_TRY(rbk_emulator_picture(self->player.emulator, screen, error));
    size_t area = (size_t)screen->width * (size_t)screen->height;
    uint32_t *pixels = RBK_NEW(&self->result->arena, uint32_t, area);
    if (!pixels)
        return rbk_fail_memory(error);
    screen->pixels = memcpy(pixels, screen->pixels, area * sizeof *pixels);
    return RBK_OK;
}

static rbk_bytes kept(console *self, rbk_bytes bytes) {
    return (rbk_bytes){rbk_arena_copy(&self->result->arena, bytes.data, bytes.size), bytes.size};
}

static rbk_status save_machine(console *self, ram_mark *mark, rbk_error *error) {
    rbk_buffer state = {0};
    rbk_status status = rbk_emulator_save(self->player.emulator, &state, error);
    if (status == RBK_OK)
        mark->state = kept(self, rbk_buffer_bytes(&state));
    rbk_buffer_free(&state);
    mark->ram = kept(self, self->player.input.ram);
    return status == RBK_OK ? rbk_arena_check(&self->result->arena, error) : status;
}

/* Adds a row that names the last mark. */
static void show_mark(console *self) {
    ram_row row = {.mark = self->row.mark, .frames = self->row.frames, .names_mark = true};
    ram_row_add(self->result, row, rbk_emulator_ram(self->player.emulator));
}

static void count_from(console *self, int32_t mark) {
    self->frame = RBK_ITEMS(self->result->marks, ram_mark)[mark].frame;
    self->row = (ram_row){.mark = mark};
    show_mark(self);
}

static rbk_status check_mark_name(const ram_result *result, const char *name, rbk_error *error) {
    int32_t unused = 0;
    if (!rbk_formula_can_name(name))
        return rbk_fail(error, RBK_ERROR_FORMAT,
                        "'%s' can't be a name in --find; use letters, digits and _, and no word of formulas", name);
    if (ram_mark_pick(result, name, &unused, error) == RBK_OK)
        return rbk_fail(error, RBK_ERROR_FORMAT, "there is a mark '%s' already", name);
    if (RBK_LENGTH(result->marks, ram_mark) == RAM_MAX_MARKS)
        return rbk_fail(error, RBK_ERROR_LIMIT, "there are more marks than the limit of %d", RAM_MAX_MARKS);
    return RBK_OK;
}

static rbk_status make_mark(console *self, const rbk_line *line, rbk_error *error) {
    ram_result *result = self->result;
    ram_mark mark = {.frame = self->frame};
    RBK_TRY(rbk_line_expect(line, 1, 1, "mark NAME", error));
    RBK_TRY(rbk_line_name(line, 1, &result->arena, &mark.name, error));
    RBK_TRY(check_mark_name(result, mark.name, error));
    RBK_TRY(power_on(self, error));
    RBK_TRY(save_machine(self, &mark, error));
    if (self->config->folder)
        RBK_TRY(keep_screen(self, &mark.screen, error));

    rbk_buffer_add(&result->marks, &mark, sizeof mark);
    RBK_TRY(rbk_buffer_check(&result->marks, error));
    count_from(self, RBK_LENGTH(result->marks, ram_mark) - 1);
    return RBK_OK;
}

static rbk_status rewind_to_mark(console *self, const rbk_line *line, rbk_error *error) {
    int32_t mark = 0;
    RBK_TRY(rbk_line_expect(line, 1, 1, "rewind MARK", error));
    RBK_TRY(ram_mark_pick(self->result, line->words[1], &mark, error));
    RBK_TRY(rbk_emulator_load(self->player.emulator, RBK_ITEMS(self->result->marks, ram_mark)[mark].state, error));
    count_from(self, mark);
    return RBK_OK;
}

static rbk_status refuse_name(void *user, const char *word, rbk_formula_name *name, rbk_error *error) {
    (void)user, (void)name;
    return rbk_fail(error, RBK_ERROR_FORMAT, "only a profile has fields; in place of '%s', write ram[ADDRESS]", word);
}

static rbk_status play_step(console *self, const rbk_line *line, rbk_error *error) {
    rbk_step step;
    rbk_formula_scope scope = {refuse_name, .arena = &self->result->arena, .allows_random = true};
    RBK_TRY(rbk_step_parse(line, &scope, &step, error));
    RBK_TRY(power_on(self, error));
    self->row.step = text_of_line(line, 0, &self->result->arena);
    self->poking = step.kind == RBK_STEP_POKE;
    return rbk_step_play(&step, &self->player, error);
}

static rbk_status play_line(void *self, const rbk_line *line, rbk_error *error) {
    static rbk_status (*const own_lines[])(console *, const rbk_line *, rbk_error *) = {choose_core, choose_option,
                                                                                        make_mark, rewind_to_mark};
    int32_t kind = 0;
    RBK_TRY(rbk_choices_pick("core option mark rewind " RBK_STEP_WORDS, "step", line->words[0], &kind, error));
    return kind < RBK_COUNT(own_lines) ? own_lines[kind](self, line, error) : play_step(self, line, error);
}

static rbk_status play_script(console *self, const char *path, rbk_error *error) {
    /* Only the last file's rows are kept: the others lead up to it, through menus that use RAM for other things. */
    rbk_buffer_cut(&self->result->rows, 0);
    if (self->player.emulator)
        show_mark(self);

    rbk_buffer text = {0};
    rbk_status status = rbk_file_read(path, &text, error);
    if (status == RBK_OK)
        status = rbk_text_lines((rbk_file){path, rbk_buffer_bytes(&text)}, play_line, self, error);
    rbk_buffer_free(&text);
    return status;
}

static rbk_status play_and_search(console *self, rbk_error *error) {
    const ram_config *config = self->config;
    ram_result *result = self->result;
    RBK_TRY(rbk_emulator_file_read(config->rom, &result->arena, &self->machine.rom, &result->rom_hash, error));
    for (int32_t i = 0; i < config->scripts.count; i++)
        RBK_TRY(play_script(self, config->scripts.items[i], error));
    RBK_TRY(power_on(self, error));
    result->rate = rbk_emulator_rate(self->player.emulator);

    if (result->marks.size == 0 && (config->folder || config->shown.count > 0))
        return rbk_fail(error, RBK_ERROR_USAGE, "--pictures and --show need a mark; add a line such as: mark start");
    if (config->folder)
        RBK_TRY(ram_pictures_save(result, config->folder, error));
    for (int32_t i = 0; i < config->conditions.count; i++)
        RBK_TRY(ram_search_add(result, config->conditions.items[i], error));
    RBK_TRY(rbk_buffer_check(&result->rows, error));
    return rbk_arena_check(&result->arena, error);
}

rbk_status ram_run(const ram_config *config, ram_result *result, rbk_error *error) {
    console self = {.config = config, .result = result};
    self.machine.options.items = self.options;
    self.player = (rbk_step_player){.changed = note_change, .user = &self, .pad_random = self.random};
    for (int32_t i = 0; i < RBK_COUNT(self.random); i++)
        self.random[i] = rbk_random_stream(1, (uint64_t)i);
    rbk_status status = play_and_search(&self, error);
    rbk_emulator_close(self.player.emulator);
    return status;
}

void ram_result_free(ram_result *result) {
    rbk_buffer_free(&result->marks);
    rbk_buffer_free(&result->shown);
    rbk_buffer_free(&result->rows);
    rbk_buffer_free(&result->searches);
    rbk_arena_free(&result->arena);
}

#include "session/input_script.h"

enum { LONGEST_SCRIPT = 1 << 30 }; /* frames */

typedef struct hold {
    int32_t end; /* the time at which the next one takes over */
    rbk_input input;
} hold;

typedef struct parser {
    rbk_script *script;
    rbk_names buttons;
    int32_t length;
} parser;

static rbk_status read_line(void *user, const rbk_line *line, rbk_error *error) {
    parser *in = user;
    if (in->script->repeats)
        return rbk_fail(error, RBK_ERROR_FORMAT, "nothing can follow 'repeat'; move it to the last line");
    if (rbk_word_is(line->words[0], "repeat")) {
        in->script->repeats = true;
        if (in->length == 0)
            return rbk_fail(error, RBK_ERROR_FORMAT, "there is nothing to repeat; put some frames above this line");
        return rbk_line_expect(line, 0, 0, "repeat", error);
    }
    int32_t frames = 0, button = 0;
    RBK_TRY(rbk_line_number(line, 0, "a line's first word, its frames,", 0, LONGEST_SCRIPT, &frames, error));
    if (frames > LONGEST_SCRIPT - in->length)
        return rbk_fail(error, RBK_ERROR_LIMIT, "the script is longer than the limit of %d frames", LONGEST_SCRIPT);
    in->length += frames;
    hold next = {in->length, 0};
    for (int32_t i = 1; i < line->count; i++) {
        RBK_TRY(rbk_names_pick(in->buttons, "button", line->words[i], &button, error));
        next.input |= 1 << button;
    }
    rbk_buffer_add(&in->script->holds, &next, sizeof next);
    return rbk_buffer_check(&in->script->holds, error);
}

rbk_status rbk_script_load(rbk_script *script, rbk_data *data, const char *name, rbk_names buttons, rbk_error *error) {
    rbk_file file = {0};
    RBK_TRY(rbk_data_read(data, (rbk_data_kind){"scripts", ".inputs"}, name, &file, error));
    RBK_TRY(rbk_text_lines(file, read_line, &(parser){script, buttons, 0}, error));
    if (script->holds.size == 0)
        return rbk_fail(error, RBK_ERROR_FORMAT, "%s: the script is empty; write lines such as: 30 forward", file.name);
    return RBK_OK;
}

void rbk_script_free(rbk_script *script) {
    rbk_buffer_free(&script->holds);
}

int32_t rbk_script_length(const rbk_script *script) {
    return RBK_ITEMS(script->holds, hold)[RBK_LENGTH(script->holds, hold) - 1].end;
}

rbk_script_hold rbk_script_hold_at(const rbk_script *script, int32_t time) {
    const hold *first = RBK_ITEMS(script->holds, hold), *found = first;
    int32_t count = RBK_LENGTH(script->holds, hold), length = rbk_script_length(script);
    if (time >= length && !script->repeats)
        return (rbk_script_hold){0, length, INT32_MAX};

    int32_t time_in_pass = time % length, pass_start = time - time_in_pass;
    while (count > 1) {
        int32_t half = count / 2;
        found += (ptrdiff_t)(found[half - 1].end <= time_in_pass) * half; /* a branch here would be a coin toss */
        count -= half;
    }
    int32_t start = pass_start + (found > first ? found[-1].end : 0);
    int32_t end = pass_start < INT32_MAX - found->end ? pass_start + found->end : INT32_MAX;
    return (rbk_script_hold){found->input, start, end};
}

rbk_input rbk_script_input(const rbk_script *script, int32_t time) {
    return rbk_script_hold_at(script, time).input;
}

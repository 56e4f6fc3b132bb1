/* Input scripts: each line is a number of frames and the buttons held for them. */
#ifndef RUNBACK_SCRIPT_H
#define RUNBACK_SCRIPT_H

#include <runback/game.h>

RBK_BEGIN

typedef struct rbk_script {
    rbk_buffer holds; /* private */
    bool repeats;
} rbk_script;

/* `name` is a file's path or a fixture's name. Start from zeroes, and free the script whatever this returns. */
RBK_API rbk_status rbk_script_load(rbk_script *script, rbk_data *data, const char *name, rbk_names buttons,
                                   rbk_error *error);
RBK_API void rbk_script_free(rbk_script *script);

/* Of one pass, in frames. */
RBK_API int32_t rbk_script_length(const rbk_script *script);

/* What is held `time` frames after the script starts. */
RBK_API rbk_input rbk_script_input(const rbk_script *script, int32_t time);

RBK_END
#endif

/* Short input loops, and ways to vary them. They know a game only by its buttons and its actions' chords. */
#ifndef RUNBACK_CHECKS_LOOPS_H
#define RUNBACK_CHECKS_LOOPS_H

#include <runback/game.h>
#include <runback/random.h>

enum { MAX_HOLDS = 6 };

typedef struct loop_hold {
    int32_t frames;
    rbk_input input;
} loop_hold;

typedef struct input_loop {
    int32_t count;
    loop_hold holds[MAX_HOLDS];
} input_loop;

/* What loops are made of. */
typedef struct loop_parts {
    const rbk_input *chords; /* those that start actions, then single buttons, then nothing */
    int32_t chord_count, button_count;
} loop_parts;

rbk_status loop_parts_gather(const rbk_game *game, rbk_arena *arena, loop_parts *parts, rbk_error *error);

/* The loops that a search starts from. The plainest come first, so a small budget can stop anywhere. */
int32_t loop_opener_count(const loop_parts *parts);
input_loop loop_opener(const loop_parts *parts, int32_t number);

/* `parent` with a few changes, sometimes crossed with `mate` first. */
input_loop loop_breed(const loop_parts *parts, const input_loop *parent, const input_loop *mate, rbk_random *random);
bool loops_equal(const input_loop *first, const input_loop *second);

/* What is held `time` frames after the start. */
rbk_input loop_input(const input_loop *loop, int32_t time);
/* Adds the loop as an input script. */
void loop_print(const input_loop *loop, rbk_names buttons, rbk_buffer *text);

#endif

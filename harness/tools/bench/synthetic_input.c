#include "tools/bench/synthetic_input.h"

#include <runback/random.h>

enum { SPEED = 48, WIDTH = 760, NEIGHBOURS = 6, SCRIPT_LINES = 2000 };

static rbk_vector random_vector(rbk_random *random, int32_t least, int32_t most) {
    int32_t angle = rbk_random_below(random, RBK_TURN), length = least + rbk_random_below(random, most - least + 1);
    return rbk_times((rbk_vector){rbk_cosine(angle), rbk_sine(angle)}, length, RBK_UNIT);
}

static rbk_avoidance random_query(rbk_random *random) {
    rbk_avoidance query = {.speed = SPEED, .hazard_count = NEIGHBOURS};
    query.wanted = random_vector(random, SPEED, SPEED);
    query.velocity = rbk_clipped(rbk_plus(query.wanted, random_vector(random, 0, SPEED / 2)), SPEED);
    for (rbk_hazard *hazard = query.hazards; hazard < query.hazards + NEIGHBOURS; hazard++) {
        *hazard = (rbk_hazard){.offset = random_vector(random, WIDTH, 4 * WIDTH), .radius = WIDTH, .yields = true};
        hazard->velocity = random_vector(random, 0, SPEED);
    }
    return query;
}

/* A query whose way is clear takes one sample, and would flatter the figure. */
void make_avoidance_queries(rbk_avoidance *queries, int32_t count) {
    rbk_random random = {1};
    for (int32_t i = 0; i < count; i++)
        do
            queries[i] = random_query(&random);
        while (rbk_avoid(&queries[i]).samples <= 1);
}

/* The shares of time, and the six frames to a hold, are those of 16 Melee players' controllers. */
void make_input_script(rbk_buffer *text) {
    static const struct {
        const char *name;
        int32_t percent;
    } buttons[] = {{"forward", 34}, {"back", 17},  {"left", 5},  {"right", 5}, {"down", 18},
                   {"jump", 8},     {"block", 19}, {"punch", 9}, {"kick", 7},  {"heavy", 6}};
    rbk_random random = {1};
    for (int32_t line = 0; line < SCRIPT_LINES; line++) {
        int32_t frames = 1;
        while (rbk_random_below(&random, 6) > 0)
            frames++;
        rbk_buffer_print(text, "%d", frames);
        for (int32_t i = 0; i < RBK_COUNT(buttons); i++)
            if (rbk_random_percent(&random, buttons[i].percent))
                rbk_buffer_print(text, " %s", buttons[i].name);
        rbk_buffer_print(text, "\n");
    }
    rbk_buffer_print(text, "repeat\n");
}

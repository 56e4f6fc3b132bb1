#include "view/synthesis.h"

#include <math.h>

/* A falling or rising tone mixed with noise, dying away. */
static const struct recipe {
    float seconds, from_hertz, to_hertz, tone, noise;
} recipes[SOUND_COUNT] = {
    [SOUND_SWING] = {0.10F, 300, 500, 0, 0.10F},     [SOUND_HIT] = {0.18F, 170, 50, 0.50F, 0.35F},
    [SOUND_BLOCK] = {0.08F, 900, 600, 0.20F, 0.12F}, [SOUND_BELL] = {0.80F, 660, 655, 0.25F, 0},
    [SOUND_TICK] = {0.04F, 1200, 1200, 0.12F, 0},    [SOUND_PUNISH] = {0.25F, 500, 1400, 0.15F, 0},
};

void sound_synthesise(sound which, rbk_buffer *samples) {
    const struct recipe *recipe = &recipes[which];
    int32_t length = (int32_t)(recipe->seconds * SAMPLE_RATE);
    rbk_random random = {0};
    float phase = 0, noise = 0;
    for (int32_t i = 0; i < length; i++) {
        float left = (float)(length - i) / (float)length;
        phase += (recipe->to_hertz + (recipe->from_hertz - recipe->to_hertz) * left) / SAMPLE_RATE;
        noise += ((float)rbk_random_below(&random, 4001) / 1000 - 2 - noise) / 4; /* softened */
        float sample = left * left * (recipe->tone * sinf(phase * 6.2831853F) + recipe->noise * noise);
        rbk_buffer_add(samples, &sample, sizeof sample);
    }
}

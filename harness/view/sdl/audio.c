/* Makes the sounds, and plays them through SDL. */
#include "view/sound.h"

#include <SDL.h>
#include <math.h>

enum { RATE = 44100 };

/* A falling or rising tone mixed with noise, dying away. */
static const struct recipe {
    float seconds, from_hertz, to_hertz, tone, noise;
} recipes[SOUND_COUNT] = {
    [SOUND_SWING] = {0.10F, 300, 500, 0, 0.10F},     [SOUND_HIT] = {0.18F, 170, 50, 0.50F, 0.35F},
    [SOUND_BLOCK] = {0.08F, 900, 600, 0.20F, 0.12F}, [SOUND_BELL] = {0.80F, 660, 655, 0.25F, 0},
    [SOUND_TICK] = {0.04F, 1200, 1200, 0.12F, 0},
};

typedef struct voice {
    int32_t samples_left;
    float phase;
} voice;

struct audio_device {
    SDL_AudioDeviceID device;
    voice voices[SOUND_COUNT];
    rbk_random random;
    float noise;
};

static float next_sample(voice *playing, const struct recipe *recipe, float noise) {
    if (playing->samples_left == 0)
        return 0;
    float left = (float)playing->samples_left-- / (recipe->seconds * RATE);
    playing->phase += (recipe->to_hertz + (recipe->from_hertz - recipe->to_hertz) * left) / RATE;
    return left * left * (recipe->tone * sinf(playing->phase * 6.2831853F) + recipe->noise * noise);
}

static void fill(void *user, Uint8 *stream, int size) {
    audio_device *self = user;
    float *samples = (float *)(void *)stream;
    for (size_t i = 0; i < (size_t)size / sizeof *samples; i++) {
        self->noise += ((float)rbk_random_below(&self->random, 4001) / 1000 - 2 - self->noise) / 4; /* softened */
        samples[i] = 0;
        for (int32_t which = 0; which < SOUND_COUNT; which++)
            samples[i] += next_sample(&self->voices[which], &recipes[which], self->noise);
    }
}

audio_device *audio_open(void) {
    audio_device *self = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_calloc(1, sizeof *self) : NULL;
    SDL_AudioSpec wanted = {
        .freq = RATE, .format = AUDIO_F32SYS, .channels = 1, .samples = 512, .callback = fill, .userdata = self};
    if (self)
        self->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (!self || self->device == 0) {
        SDL_free(self);
        return NULL;
    }
    SDL_PauseAudioDevice(self->device, 0);
    return self;
}

void audio_close(audio_device *self) {
    if (self)
        SDL_CloseAudioDevice(self->device);
    SDL_free(self);
}

void audio_play(audio_device *self, sound which) {
    if (!self)
        return;
    SDL_LockAudioDevice(self->device);
    self->voices[which] = (voice){(int32_t)(recipes[which].seconds * RATE), 0};
    SDL_UnlockAudioDevice(self->device);
}

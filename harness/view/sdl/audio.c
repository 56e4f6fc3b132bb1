/* Mixes the sounds, and plays them through SDL. */
#include "view/synthesis.h"

#include <SDL.h>

typedef struct voice {
    rbk_buffer samples; /* of float */
    int32_t samples_left;
} voice;

struct audio_device {
    SDL_AudioDeviceID device;
    voice voices[SOUND_COUNT];
};

static float next_sample(voice *playing) {
    if (playing->samples_left == 0)
        return 0;
    return RBK_ITEMS(playing->samples, float)[RBK_LENGTH(playing->samples, float) - playing->samples_left--];
}

static void fill(void *user, Uint8 *stream, int size) {
    audio_device *self = user;
    float *samples = (float *)(void *)stream;
    for (size_t i = 0; i < (size_t)size / sizeof *samples; i++) {
        samples[i] = 0;
        for (int32_t which = 0; which < SOUND_COUNT; which++)
            samples[i] += next_sample(&self->voices[which]);
    }
}

audio_device *audio_open(void) {
    audio_device *self = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_calloc(1, sizeof *self) : NULL;
    SDL_AudioSpec wanted = {
        .freq = SAMPLE_RATE, .format = AUDIO_F32SYS, .channels = 1, .samples = 512, .callback = fill, .userdata = self};
    if (self)
        self->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (!self || self->device == 0) {
        SDL_free(self);
        return NULL;
    }

    for (int32_t which = 0; which < SOUND_COUNT; which++)
        sound_synthesise((sound)which, &self->voices[which].samples);
    SDL_PauseAudioDevice(self->device, 0);
    return self;
}

void audio_close(audio_device *self) {
    if (!self)
        return;
    SDL_CloseAudioDevice(self->device);
    for (int32_t which = 0; which < SOUND_COUNT; which++)
        rbk_buffer_free(&self->voices[which].samples);
    SDL_free(self);
}

void audio_play(audio_device *self, sound which) {
    if (!self)
        return;
    SDL_LockAudioDevice(self->device);
    self->voices[which].samples_left = RBK_LENGTH(self->voices[which].samples, float);
    SDL_UnlockAudioDevice(self->device);
}

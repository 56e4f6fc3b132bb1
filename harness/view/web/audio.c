/* Hands the sounds to speaker.js, and tells it when to play them. */
#include "platform/wasi/host.h"
#include "view/synthesis.h"

WASM_IMPORT(speaker_load) void speaker_load(sound which, const float *samples, int32_t count, int32_t rate);
WASM_IMPORT(speaker_play) void speaker_play(sound which);

struct audio_device {
    bool is_open;
};

audio_device *audio_open(void) {
    static audio_device speaker;
    for (int32_t which = 0; which < SOUND_COUNT; which++) {
        rbk_buffer samples = {0};
        sound_synthesise((sound)which, &samples);
        speaker_load((sound)which, RBK_ITEMS(samples, float), RBK_LENGTH(samples, float), SAMPLE_RATE);
        rbk_buffer_free(&samples);
    }
    speaker.is_open = true;
    return &speaker;
}

void audio_close(audio_device *self) {
    if (self)
        self->is_open = false;
}

void audio_play(audio_device *self, sound which) {
    if (self && self->is_open)
        speaker_play(which);
}

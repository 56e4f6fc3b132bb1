/* Short synthesised sounds. Without an audio device they are silently left out. */
#pragma once

#include <runback/session.h>

typedef enum sound { SOUND_SWING, SOUND_HIT, SOUND_BLOCK, SOUND_BELL, SOUND_TICK, SOUND_PUNISH, SOUND_COUNT } sound;

typedef struct audio_device audio_device;

/* The back end's part. Opening gives NULL if there is no device, and the other calls accept that. */
audio_device *audio_open(void);
void audio_close(audio_device *self);
void audio_play(audio_device *self, sound which);

/* Plays the events that concern the seat, and the bell. */
void audio_play_events(audio_device *self, const rbk_frame *frame, int32_t seat);

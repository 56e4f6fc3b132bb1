/* Short synthesised sounds. Without an audio device they are silently left out. */
#ifndef RUNBACK_VIEW_SOUND_H
#define RUNBACK_VIEW_SOUND_H

#include <runback/session.h>

typedef enum sound { SOUND_SWING, SOUND_HIT, SOUND_BLOCK, SOUND_BELL, SOUND_TICK, SOUND_COUNT } sound;

typedef struct speaker speaker;

/* NULL if there is no device. The other calls accept NULL. */
speaker *speaker_open(void);
void speaker_close(speaker *self);
void speaker_play(speaker *self, sound which);
/* Those that concern the seat, and the bell. */
void speaker_play_events(speaker *self, const rbk_frame *frame, int32_t seat);

#endif

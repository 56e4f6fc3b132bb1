/* Makes the sounds' samples, for any back end to play. */
#pragma once

#include "view/sound.h"

enum { SAMPLE_RATE = 44100 };

/* Adds the whole sound to the buffer, as floats of one channel. */
void sound_synthesise(sound which, rbk_buffer *samples);

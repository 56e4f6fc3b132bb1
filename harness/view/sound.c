#include "view/sound.h"

void audio_play_events(audio_device *self, const rbk_frame *frame, int32_t seat) {
    for (int32_t i = 0; i < frame->event_count; i++) {
        const rbk_event *event = &frame->events[i];
        if (event->kind != RBK_EVENT_ROUND_END && event->actor != seat && event->target != seat)
            continue;
        if (event->kind == RBK_EVENT_ACTION)
            audio_play(self, SOUND_SWING);
        else if (event->kind == RBK_EVENT_ROUND_END)
            audio_play(self, SOUND_BELL);
        else if (event->result == RBK_RESULT_HIT)
            audio_play(self, SOUND_HIT);
        else if (event->result == RBK_RESULT_BLOCKED || event->result == RBK_RESULT_CLASHED)
            audio_play(self, SOUND_BLOCK);
    }
}

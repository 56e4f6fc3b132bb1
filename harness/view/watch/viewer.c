/* Opens the viewer's recordings, and keeps them in step. */
#include "view/watch/viewer.h"

#include "platform/clock.h"

#include <stdio.h>
#include <string.h>

static void move_to(viewer *self, int32_t frame, float camera_share) {
    self->frame = rbk_clamp(frame, self->first, self->last);
    EACH_PANE(each, self) {
        playback_seek(&each->playback, self->frame + each->offset);
        duel_pane_follow(&each->duel, camera_share);
    }
    if (self->pane_count == 1) /* alone, it needn't wait out a gap */
        self->frame = self->panes[0].playback.frame.number;
}

void viewer_seek(viewer *self, int32_t frame) {
    move_to(self, frame, 1);
    self->pause_at = INT32_MAX;
}

void viewer_play_up_to(viewer *self, int32_t frame) {
    viewer_seek(self, frame - self->panes[0].playback.game->info->frame_rate * 3 / 2);
    self->paused = self->frame >= frame;
    self->pause_at = self->paused ? INT32_MAX : frame;
}

void viewer_advance(viewer *self) {
    move_to(self, self->frame + 1, 0.12F);
    if (self->frame >= self->pause_at) {
        self->paused = true;
        self->pause_at = INT32_MAX;
    }
    EACH_PANE(each, self) {
        if (!viewer_has_frame(self, each))
            continue;
        audio_play_events(self->audio, &each->playback.frame, each->duel.seat);
        return; /* two fights' sounds couldn't be told apart */
    }
}

bool viewer_is_catching_up(const viewer *self) {
    for (int32_t i = 0; i < self->pane_count; i++)
        if (pane_is_catching_up(&self->panes[i]))
            return true;
    return false;
}

void viewer_update_pictures(viewer *self, int64_t nanoseconds) {
    EACH_PANE(each, self) {
        pane_update(each, rbk_clock_nanoseconds() + nanoseconds);
    }
}

void viewer_update(viewer *self, int64_t now) {
    for (input_event event; input_poll(NULL, &event);)
        viewer_handle(self, &event);

    int32_t rate = rbk_max(self->panes[0].playback.game->info->frame_rate * self->speed / 100, 1);
    int32_t due = viewer_is_catching_up(self) ? 0 : pacer_frames(&self->clock, now, rate);
    for (; due > 0 && !self->paused && !self->scrubbing && self->frame < self->last; due--)
        viewer_advance(self);
    viewer_update_pictures(self, LONGEST_WAIT);
}

static bool has_agent(const rbk_header *header, const char *agent) {
    return strcmp(side_agent(&header->sides[0]), agent) == 0 || strcmp(side_agent(&header->sides[1]), agent) == 0;
}

static bool stands_for_player(const rbk_side *side) {
    static const char *const kinds[] = {"persona:", "ghost:", "script:"};
    for (int32_t i = 0; side->agent && i < RBK_COUNT(kinds); i++)
        if (strncmp(side->agent, kinds[i], strlen(kinds[i])) == 0)
            return true;
    return !side->agent;
}

/* The side of the one agent that the other fight lacks; or RBK_NOBODY. */
static int32_t unshared_side(const rbk_header *own, const rbk_header *other) {
    bool is_first_shared = has_agent(other, side_agent(&own->sides[0]));
    return is_first_shared != has_agent(other, side_agent(&own->sides[1])) ? is_first_shared : RBK_NOBODY;
}

/* The side of the AI that is being compared: one that only one fight has, or else the player's opponent. */
static int32_t compared_side(const rbk_header *own, const rbk_header *other) {
    if (unshared_side(own, other) != RBK_NOBODY)
        return unshared_side(own, other);
    if (unshared_side(other, own) != RBK_NOBODY)
        return unshared_side(other, own);
    if (stands_for_player(&own->sides[0]) != stands_for_player(&own->sides[1]))
        return stands_for_player(&own->sides[0]);
    return !rbk_header_player_side(own, RBK_NOBODY);
}

static rbk_status line_up(viewer *self, const watch_config *config, rbk_error *error) {
    playback *first = &self->panes[0].playback, *second = &self->panes[1].playback;
    int32_t offset = config->frames[1] - config->frames[0];
    if (offset == 0) {
        RBK_TRY(parting_find(first, second, &self->mark, error));
    } else {
        self->mark.frame = config->frames[0];
        snprintf(self->mark.words, sizeof self->mark.words, "Lined up on frames %d and %d", config->frames[0],
                 config->frames[1]);
    }
    self->panes[1].offset = offset;
    self->first = rbk_min(0, -offset);
    self->last = rbk_max(first->length, second->length - offset);
    return RBK_OK;
}

static void pick_thought_sides(viewer *self, int32_t seat) {
    for (int32_t i = 0; i < MOST_WATCHED; i++) {
        const playback *own = &self->panes[i].playback, *other = &self->panes[!i].playback;
        self->panes[i].thought_side = seat == RBK_NOBODY ? compared_side(own->recording.header, other->recording.header)
                                                         : rbk_seat_side(own->game->info, seat);
    }

    bool has_thoughts = false, other_has_thoughts = false;
    EACH_PANE(each, self) {
        has_thoughts |= each->playback.has_thoughts[each->thought_side];
        other_has_thoughts |= each->playback.has_thoughts[!each->thought_side];
    }
    EACH_PANE(each, self) {
        if (seat == RBK_NOBODY && !has_thoughts && other_has_thoughts)
            each->thought_side = !each->thought_side;
    }
}

rbk_status viewer_open(viewer *self, const watch_config *config, rbk_error *error) {
    *self = (viewer){.pane_count = config->paths.count,
                     .mark.frame = RBK_NOBODY,
                     .view = (body_view)config->view,
                     .speed = 100,
                     .typed = RBK_NOBODY,
                     .paused = config->frames[0] != RBK_NOBODY};
    for (int32_t i = 0; i < self->pane_count; i++) {
        RBK_TRY(pane_open(&self->panes[i], config->paths.items[i], config->offered, config->seat, error));
        self->panes[i].wants_fields = config->fields;
    }

    const int32_t frames[] = {config->frames[0], config->frames[self->pane_count - 1]};
    RBK_TRY(
        playback_check_frames(&self->panes[0].playback, &self->panes[self->pane_count - 1].playback, frames, error));
    if (self->pane_count == 1) {
        self->last = self->panes[0].playback.length;
    } else {
        RBK_TRY(line_up(self, config, error));
        pick_thought_sides(self, config->seat);
    }
    bool starts_at_mark = config->png && config->frames[0] == RBK_NOBODY;
    viewer_seek(self, starts_at_mark ? self->mark.frame : config->frames[0]);
    return RBK_OK;
}

void viewer_close(viewer *self) {
    audio_close(self->audio);
    canvas_close(self->surface);
    EACH_PANE(each, self) {
        pane_close(each);
    }
}

/* What the keys and the mouse do in `watch`. */
#include "view/watch/viewer.h"

static void pause_on(viewer *self, int32_t frame) {
    viewer_seek(self, frame);
    self->paused = true;
}

static void change_speed(viewer *self, int32_t steps) {
    static const int32_t speeds[] = {10, 25, 50, 100, 200, 400, 800};
    int32_t now = 0;
    while (now < RBK_COUNT(speeds) - 1 && speeds[now] < self->speed)
        now++;
    self->speed = speeds[rbk_clamp(now + steps, 0, RBK_COUNT(speeds) - 1)];
}

/* To the nearest in either fight. `direction` is 1 or -1. */
static void jump_to_hit(viewer *self, int32_t direction) {
    int32_t nearest = INT32_MAX;
    EACH_PANE(each, self) {
        for (int32_t i = 0; i < RBK_LENGTH(each->playback.events, rbk_event); i++) {
            const rbk_event *event = &RBK_ITEMS(each->playback.events, rbk_event)[i];
            bool is_hit = event->kind == RBK_EVENT_RESULT && event->result == RBK_RESULT_HIT;
            int32_t away = (event->frame - each->offset - self->frame) * direction;
            if (away > 0 && is_hit && pane_shows_event(each, event))
                nearest = rbk_min(nearest, away);
        }
    }
    if (nearest != INT32_MAX)
        pause_on(self, self->frame + nearest * direction);
}

static bool type_frame(viewer *self, int32_t key) {
    if (key >= KEY_1 && key <= KEY_0) {
        int32_t digit = (key - KEY_1 + 1) % 10;
        self->typed = rbk_clamp(self->typed, 0, 99999999) * 10 + digit;
        return true;
    }
    if (self->typed == RBK_NOBODY)
        return false;
    if (key == KEY_ENTER || key == KEY_NUMPAD_ENTER)
        pause_on(self, self->typed);
    self->typed = key == KEY_BACKSPACE && self->typed >= 10 ? self->typed / 10 : RBK_NOBODY;
    return true;
}

static void handle_scene_key(duel_pane *duel, int32_t key) {
    if (key == KEY_Z)
        duel_pane_next_duel(duel);
    if (key == KEY_C) {
        duel->free_camera = !duel->free_camera;
        duel_pane_follow(duel, 1);
    }
}

static void handle_fields_key(field_table *fields, int32_t key) {
    switch (key) {
    case KEY_C: fields->only_changed = !fields->only_changed; break;
    case KEY_PAGE_UP: field_table_scroll(fields, -fields->page); break;
    case KEY_PAGE_DOWN: field_table_scroll(fields, fields->page); break;
    default: break;
    }
}

static void handle_pane_key(pane *self, int32_t key) {
    if (key == KEY_TAB)
        self->thought_side = !self->thought_side;
    else if (key == KEY_F)
        self->wants_fields = !self->wants_fields;
    else if (pane_shows_scene(self))
        handle_scene_key(&self->duel, key);
    else if (pane_shows_fields(self))
        handle_fields_key(&self->fields, key);
}

static void go_back(viewer *self) {
    bool left_duel = false;
    EACH_PANE(each, self) {
        left_duel |= duel_pane_leave_duel(&each->duel);
    }
    self->closed = !left_duel;
}

static void handle_key(viewer *self, const input_event *key) {
    int32_t stride = key->shift ? self->panes[0].playback.game->info->frame_rate : 1;
    if (type_frame(self, key->label))
        return;
    EACH_PANE(each, self) {
        handle_pane_key(each, key->label);
    }
    switch (key->label) {
    case KEY_SPACE: self->paused = !self->paused; break;
    case KEY_LEFT: pause_on(self, self->frame - stride); break;
    case KEY_RIGHT: pause_on(self, self->frame + stride); break;
    case KEY_UP: change_speed(self, 1); break;
    case KEY_DOWN: change_speed(self, -1); break;
    case KEY_HOME: viewer_seek(self, self->first); break;
    case KEY_END: viewer_seek(self, self->last); break;
    case KEY_N: jump_to_hit(self, 1); break;
    case KEY_P: jump_to_hit(self, -1); break;
    case KEY_D:
        if (self->mark.frame != RBK_NOBODY)
            pause_on(self, self->mark.frame);
        break;
    case KEY_V: self->view = (self->view + 1) % VIEW_COUNT; break;
    case KEY_TAB: self->hides_thoughts = !self->hides_thoughts; break;
    case KEY_F11: canvas_toggle_fullscreen(self->surface); break;
    case KEY_ESCAPE: go_back(self); break;
    default: break;
    }
}

static void scrub(viewer *self, float x) {
    int32_t along = rbk_clamp((int32_t)x - TIMELINE_LEFT, 0, TIMELINE_WIDTH);
    viewer_seek(self, self->first + rbk_scale(along, self->last - self->first, TIMELINE_WIDTH));
}

/* Where the point is in the picture that it is over. The mouse works on both pictures, so that they stay alike. */
static point2 in_picture(const viewer *self, point2 at) {
    viewport place = viewer_viewport(self, at.x >= CANVAS_WIDTH / 2.0F ? self->pane_count - 1 : 0);
    return (point2){(at.x - place.area.x) / place.scale, (at.y - place.area.y) / place.scale};
}

static void press(viewer *self, const input_event *button) {
    self->scrubbing = button->down && button->at.y >= CONTROL_BAR_TOP;
    if (self->scrubbing)
        scrub(self, button->at.x);
    if (self->scrubbing || !button->down || !button->primary)
        return;
    EACH_PANE(each, self) {
        if (pane_shows_scene(each))
            duel_pane_click(&each->duel, in_picture(self, button->at));
    }
}

static void move_pointer(viewer *self, const input_event *motion) {
    float scale = viewer_viewport(self, 0).scale;
    self->pointer = motion->at;
    if (self->scrubbing)
        scrub(self, motion->at.x);
    if (self->scrubbing || !motion->down)
        return;
    EACH_PANE(each, self) {
        if (pane_shows_scene(each))
            duel_pane_drag(&each->duel, (point2){motion->moved.x / scale, motion->moved.y / scale}, motion->primary);
    }
}

static void turn_wheel(viewer *self, int32_t notches) {
    enum { ROWS_A_NOTCH = 3 };
    EACH_PANE(each, self) {
        if (pane_shows_scene(each))
            duel_pane_zoom(&each->duel, in_picture(self, self->pointer), (float)notches);
        else
            field_table_scroll(&each->fields, -notches * ROWS_A_NOTCH);
    }
}

void viewer_handle(viewer *self, const input_event *event) {
    switch (event->kind) {
    case INPUT_QUIT: self->closed = true; break;
    case INPUT_KEY:
        if (event->down)
            handle_key(self, event);
        break;
    case INPUT_MOUSE_BUTTON: press(self, event); break;
    case INPUT_MOUSE_MOTION: move_pointer(self, event); break;
    case INPUT_MOUSE_WHEEL: turn_wheel(self, event->amount); break;
    default: break;
    }
}

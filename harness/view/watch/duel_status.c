/* A duellist's panel in the viewer: its move, a meter of the move's frames, its input and its frame advantage. */
#include "view/scene/frame_data.h"
#include "view/watch/duel_pane.h"

#include <math.h>

enum { PADDING = 10, FIRST_LINE = 13, METER_TOP = 25, METER_HEIGHT = 7, SECOND_LINE = 44, ADVANTAGE_WIDTH = 112 };

static const int32_t phase_colours[PHASE_COUNT] = {
    [PHASE_FREE] = DIM,       [PHASE_STARTUP] = 0x5fdc8c, [PHASE_ACTIVE] = 0xff6a5c,   [PHASE_RECOVERY] = 0x6cb0ff,
    [PHASE_AIRBORNE] = WHITE, [PHASE_BLOCK_STUN] = GOLD,  [PHASE_HIT_STUN] = 0xff9d45, [PHASE_DOWN] = 0xd09cff};

/* A cell for each frame of the move; those still to come are faint. */
static void draw_meter(canvas *surface, const move_status *move, rect box) {
    int32_t total = 0, drawn = 0;
    for (move_phase phase = 0; phase < PHASE_COUNT; phase++)
        total += move->lengths[phase];
    float cell = fminf(box.w / (float)rbk_max(total, 1), 6);
    cell = cell >= 3 ? floorf(cell) : cell;
    for (move_phase phase = 0; phase < PHASE_COUNT; phase++)
        for (int32_t frame = 1; frame <= move->lengths[phase]; frame++) {
            bool is_past = phase < move->phase || (phase == move->phase && frame <= move->frame);
            canvas_box(surface, (rect){box.x + cell * (float)drawn++, box.y, cell >= 3 ? cell - 1 : ceilf(cell), box.h},
                       paint(phase_colours[phase], is_past ? 1 : 0.3F));
        }
}

static void draw_move(canvas *surface, const move_status *move, rect box) {
    text_style phase = {TEXT_SMALL, phase_colours[move->phase], FROM_RIGHT, 0};
    float right = box.x + box.w, y = box.y + FIRST_LINE;
    canvas_text(surface, box.x, y, (text_style){TEXT_SMALL, WHITE, FROM_LEFT, box.w - 150}, "%s", move->name);
    if (move->lengths[move->phase] > 0)
        canvas_text(surface, right, y, phase, "%s %d of %d", move_phase_name(move->phase), move->frame,
                    move->lengths[move->phase]);
    else
        canvas_text(surface, right, y, phase, "%s", move_phase_name(move->phase));
    draw_meter(surface, move, (rect){box.x, box.y + METER_TOP, box.w, METER_HEIGHT});
}

static void draw_advantage(canvas *surface, const duel_contact *contact, int32_t seat, rect box) {
    static const int32_t colours[] = {0xff6a5c, WHITE, 0x5fdc8c};
    int32_t frames = contact->actor == seat ? contact->advantage : -contact->advantage;
    canvas_text(surface, box.x + box.w, box.y + SECOND_LINE,
                (text_style){TEXT_SMALL, colours[rbk_clamp(frames, -1, 1) + 1], FROM_RIGHT, ADVANTAGE_WIDTH},
                "%+d on %s", frames, contact->blocked ? "block" : "hit");
}

static void draw_held(const duel_pane *self, canvas *surface, int32_t seat, rect box) {
    rbk_buffer held = {0};
    if (self->brawl)
        rbk_buffer_print(&held, "seat %d ", seat + 1);
    rbk_buffer_print(&held, "holds ");
    rbk_input_describe(self->playback->game->info, self->playback->frame.inputs[seat], &held);
    canvas_text(surface, box.x, box.y + SECOND_LINE, (text_style){TEXT_SMALL, DIM, FROM_LEFT, box.w}, "%s",
                rbk_buffer_text(&held));
    rbk_buffer_free(&held);
}

void duel_pane_draw_status(const duel_pane *self, canvas *surface, int32_t side, rect box) {
    shown_duel duel;
    if (!duel_pane_find(self, self->seat, &duel))
        return;
    canvas_box(surface, box, paint(mix_colours(INK, WHITE, 0.07F), 0.86F));
    rect inside = {box.x + PADDING, box.y, box.w - 2 * PADDING, box.h};
    move_status move = move_status_of(&duel.state.duellists[side], self->rules->corners[side].fighter);
    draw_move(surface, &move, inside);

    const duel_contact *contact = duel_pane_latest_contact(self, &duel);
    if (contact) {
        draw_advantage(surface, contact, duel.seats[side], inside);
        inside.w -= ADVANTAGE_WIDTH;
    }
    draw_held(self, surface, duel.seats[side], inside);
}

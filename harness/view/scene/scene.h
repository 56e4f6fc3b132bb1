/* The duel in three dimensions. Nothing here reaches the game's state, so it may use floats. */
#pragma once

#include "games/brawl/brawl.h"
#include "games/duel/duel.h"
#include "view/scene/canvas.h"

#include <runback/session.h>

#define FULL_TURN 6.2831853F

/* In millimetres, as the game has them. */
typedef struct vector {
    float x, y, z;
} vector;

/* It circles its target. */
typedef struct camera {
    vector target;
    float yaw, pitch, distance;
} camera;

/* A camera ready to project. */
typedef struct projection {
    vector eye, right, up, forward;
    float distance;
} projection;

typedef enum body_view { VIEW_BODIES, VIEW_SHAPES, VIEW_BOTH, VIEW_COUNT } body_view;

enum { SPARK_LIFE = 14 }; /* frames */

typedef struct spark {
    int32_t frame, side;   /* the attacker's */
    int32_t actor, target; /* seats */
    bool blocked;
    vector at;
} spark;

static inline bool spark_involves(const spark *flash, int32_t seat) {
    return flash->actor == seat || flash->target == seat;
}

typedef struct scene {
    const rbk_duel_rules *rules;
    const rbk_duel_state *state;
    int32_t frame;
    camera camera;
    body_view view;
    const spark *sparks;
    int32_t spark_count;
    int32_t seat; /* one of the two: other duels' sparks are left out */
} scene;

/* camera.c */
/* Side on, with the first fighter on the left. */
camera camera_for(const rbk_duel_state *state);
/* Moves part of the way there. */
void camera_ease(camera *from, camera to, float share);
projection camera_projection(camera from);
/* x to the right, y up and z away from the eye. */
vector to_view_space(const projection *eye, vector point);
/* Pixels to a millimetre at a depth. */
float perspective_scale(float depth);
point2 to_screen(vector seen);
/* Draws a convex polygon of at most 8 corners, clipped to the view. */
void draw_world_polygon(canvas *surface, const projection *eye, const vector *corners, int32_t count, rgba colour);

/* scenery.c */
void draw_stage(canvas *surface, const projection *eye, const rbk_stage *stage);

/* fighters.c */
void scene_draw(canvas *surface, const scene *shown);
/* Adds a spark if the event is a hit or a block. */
void sparks_note(rbk_buffer *sparks, const rbk_duel_rules *rules, const rbk_duel_state *state, const rbk_event *event);

/* hud.c */
enum { PANEL_WIDTH = 384 }; /* of the thoughts beside a fight */
/* Measured from the side's own edge of the screen. */
rect from_edge(int32_t side, float inset, float top, float width, float height);
/* `share` is from 0 to 1. */
void draw_health_bar(canvas *surface, int32_t side, float share, int32_t colour, const char *name, const char *about);
/* Marks the part of the bar that has just gone, beyond the `share` that is left. */
void draw_health_loss(canvas *surface, int32_t side, float share, float lost);
/* The seconds left, over a caption such as "Round 2". */
void draw_clock(canvas *surface, int32_t frames, const char *noun, int32_t number);
/* The clock, and the rounds won. */
void draw_rounds(canvas *surface, const rbk_duel_state *state);
void draw_health(canvas *surface, const scene *shown, const char *const names[RBK_SIDES]);
void draw_banner(canvas *surface, const char *text, int32_t colour);
/* "K.O." or "Time" while a round winds down. */
void draw_round_end(canvas *surface, const rbk_duel_state *state);
/* Lines of help along the bottom; line 0 is the lowest. */
void draw_hint(canvas *surface, int32_t line, const char *text);

/* text.c, all in TEXT_SMALL */
enum { LIST_ROW = 20 };
/* How many bytes go on a row: whole words, or whole characters if one word is too long. */
size_t text_row_length(canvas *surface, const char *text, float width);
/* From the top of the room. Returns the height that it took. */
float draw_paragraph(canvas *surface, rect room, int32_t colour, const char *text);
/* How many rows fit under a list's heading. */
int32_t list_rows(rect area);
void draw_list_heading(canvas *surface, rect area, const char *heading);

/* thoughts.c; the thoughts may be NULL */
/* Beside the fight, on the side's own edge. */
void draw_thoughts(canvas *surface, int32_t side, const rbk_thoughts *thoughts);
/* From the top of the room. If they need more, they rise above it. */
void draw_thoughts_in(canvas *surface, rect room, const rbk_thoughts *thoughts);

/* overhead.c: the brawl from above */
/* The part of the field that is shown. */
typedef struct map_window {
    float x, z;  /* of its middle */
    float scale; /* pixels to a millimetre */
} map_window;

typedef struct overhead {
    const rbk_brawl_rules *rules;
    const rbk_brawl_state *state;
    map_window window;
    int32_t marked; /* a seat to point out, or RBK_NOBODY */
} overhead;

map_window map_window_for(const rbk_battle *battle);
/* Keeps the point under the pointer where it is. */
void map_window_zoom(map_window *window, const rbk_battle *battle, point2 pointer, float factor);

void overhead_draw(canvas *surface, const overhead *shown);
void overhead_draw_armies(canvas *surface, const overhead *shown, const char *const names[RBK_SIDES]);
/* A seat in the duel that is under the pointer, or RBK_NOBODY. */
int32_t overhead_duel_at(const overhead *shown, point2 pointer);

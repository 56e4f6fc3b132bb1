/* Every screen that is a list to choose from. One function lays out each menu, for both drawing and choosing. */
#include "view/play/play.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_ITEMS = 5, ITEM_HEIGHT = 44, MENU_WIDTH = 400, MENU_TOP = 200 };

typedef enum menu_action {
    PLAY_ALONE,
    PLAY_TOGETHER,
    CHANGE_PICK,
    START,
    BEGIN_FIGHT,
    RESUME,
    SHOW_CONTROLS,
    SHOW_LESSON,
    CHOOSE_AGAIN,
    NEXT_PART,
    ANSWER,
    QUIT
} menu_action;

typedef struct item {
    const char *label;
    menu_action action;
} item;

typedef struct menu {
    char title[96], text[160];
    item items[MAX_ITEMS + 1]; /* ends with a NULL label */
} menu;

void screen_go(play *self, screen next) {
    self->screen = next;
    self->cursor = next == SCREEN_SELECT ? PICK_COUNT : 0;
}

static int32_t matches_wanted(const play *self) {
    return self->part == WARM_UP ? 1 : self->config->blind_matches;
}

static menu result_menu(const play *self) {
    const scorecard *cards = self->fights[self->part].score.cards;
    int32_t played = RBK_LENGTH(cards[0].matches, int32_t), points = RBK_ITEMS(cards[0].matches, int32_t)[played - 1];
    menu shown = {.items = {{"Rematch", RESUME}, {"Change fighters", CHOOSE_AGAIN}, {"Quit", QUIT}}};
    if (!self->is_duel)
        shown = (menu){.items = {{"Rematch", RESUME}, {"Quit", QUIT}}};
    if (play_is_blind(self))
        shown = (menu){
            .items = {played < matches_wanted(self) ? (item){"Next match", RESUME} : (item){"Go on", NEXT_PART}}};
    const char *winner = fight_name(self, points == 0);
    if (points == WIN_POINTS / 2)
        snprintf(shown.title, sizeof shown.title, "Draw");
    else
        snprintf(shown.title, sizeof shown.title, "%.60s win%s", winner, strcmp(winner, "You") == 0 ? "" : "s");
    snprintf(shown.text, sizeof shown.text, "Matches: %g to %g", scorecard_points(&cards[0]) / 2.0,
             scorecard_points(&cards[1]) / 2.0);
    return shown;
}

static menu briefing_menu(const play *self) {
    menu shown = {.items = {{"Ready", BEGIN_FIGHT}}};
    snprintf(shown.title, sizeof shown.title, "%s", fight_name(self, 1));
    snprintf(shown.text, sizeof shown.text, "%d match%s. %s", matches_wanted(self),
             matches_wanted(self) == 1 ? "" : "es",
             self->part == WARM_UP ? "It doesn't count: try every button." : "Play to win.");
    return shown;
}

static menu question_menu(const play *self) {
    static const char *const questions[QUESTION_COUNT] = {"Which felt smarter?", "Which was harder?",
                                                          "Which was more fun?"};
    menu shown = {
        .items = {{"The first opponent", ANSWER}, {"The second opponent", ANSWER}, {"No difference", ANSWER}}};
    snprintf(shown.title, sizeof shown.title, "%s", questions[self->answer_count]);
    snprintf(shown.text, sizeof shown.text, "Question %d of %d", self->answer_count + 1, QUESTION_COUNT);
    return shown;
}

static menu title_menu(const play *self) {
    if (play_is_blind(self))
        return (menu){"Playtest",
                      "A warm-up, two opponents and three questions",
                      {{"Begin", PLAY_ALONE}, {"Controls", SHOW_CONTROLS}, {"Quit", QUIT}}};

    menu shown = {.title = "Runback", .text = "Every fight is recorded"};
    item *next = shown.items;
    if (!self->config->two_people)
        *next++ = (item){"One player", PLAY_ALONE};
    *next++ = (item){"Two players", PLAY_TOGETHER};
    *next++ = (item){"Controls", SHOW_CONTROLS};
    if (self->is_duel)
        *next++ = (item){"Learn to fight in a minute", SHOW_LESSON};
    *next = (item){"Quit", QUIT};
    return shown;
}

static menu menu_for(const play *self) {
    switch (self->screen) {
    case SCREEN_TITLE: return title_menu(self);
    case SCREEN_SELECT:
        return (menu){
            "Choose", "", {{"Left", CHANGE_PICK}, {"Right", CHANGE_PICK}, {"Stage", CHANGE_PICK}, {"Fight", START}}};
    case SCREEN_PAUSE: return (menu){"Paused", "", {{"Resume", RESUME}, {"Controls", SHOW_CONTROLS}, {"Quit", QUIT}}};
    case SCREEN_BRIEFING: return briefing_menu(self);
    case SCREEN_RESULT: return result_menu(self);
    case SCREEN_QUESTION: return question_menu(self);
    default: return (menu){"Thank you", "Your fights and answers are saved", {{"Quit", QUIT}}};
    }
}

static int32_t item_count(const menu *shown) {
    int32_t count = 0;
    while (shown->items[count].label)
        count++;
    return count;
}

static rbk_status change_pick(play *self, int32_t step, rbk_error *error) {
    pick *changed = &self->picks[self->cursor];
    changed->chosen = (changed->chosen + step + changed->choices.count) % changed->choices.count;
    return picks_apply(self, error);
}

/* Nothing is highlighted at first, so that the order of the answers doesn't nudge anybody. */
static void ask(play *self) {
    screen_go(self, SCREEN_QUESTION);
    self->cursor = RBK_NOBODY;
}

static rbk_status answer(play *self, rbk_error *error) {
    self->answers[self->answer_count++] = self->cursor;
    if (self->answer_count < QUESTION_COUNT) {
        ask(self);
        return RBK_OK;
    }
    screen_go(self, SCREEN_THANKS);
    return fights_finish(self, error);
}

static rbk_status start(play *self, rbk_error *error) {
    if (!play_is_blind(self))
        return fight_begin(self, error);
    if (self->is_duel)
        lesson_screen_open(self);
    else
        screen_go(self, SCREEN_BRIEFING);
    return RBK_OK;
}

static rbk_status perform(play *self, menu_action chosen, rbk_error *error) {
    switch (chosen) {
    case PLAY_ALONE:
    case PLAY_TOGETHER:
        self->two_people = chosen == PLAY_TOGETHER;
        if (!self->is_duel)
            return start(self, error);
        screen_go(self, SCREEN_SELECT);
        break;
    case CHANGE_PICK: return change_pick(self, 1, error);
    case START: return start(self, error);
    case BEGIN_FIGHT: return fight_begin(self, error);
    case SHOW_LESSON: lesson_screen_open(self); break;
    case RESUME: screen_go(self, SCREEN_FIGHT); break;
    case SHOW_CONTROLS:
        self->before_controls = self->screen;
        screen_go(self, SCREEN_CONTROLS);
        break;
    case CHOOSE_AGAIN:
        duel_effects_clear(self);
        screen_go(self, SCREEN_SELECT);
        RBK_TRY(fights_finish(self, error));
        return picks_apply(self, error);
    case NEXT_PART:
        if (self->part == SECOND_PART) {
            ask(self);
            break;
        }
        self->part++;
        screen_go(self, SCREEN_BRIEFING);
        break;
    case ANSWER: return answer(self, error);
    case QUIT: self->screen = SCREEN_CLOSED; break;
    }
    return RBK_OK;
}

rbk_status menu_handle(play *self, const input_event *event, rbk_error *error) {
    menu_key key = controls_menu_key(event);
    if (key == MENU_NONE)
        return RBK_OK;
    menu shown = menu_for(self);
    int32_t count = item_count(&shown);
    const item *current = self->cursor == RBK_NOBODY ? NULL : &shown.items[self->cursor];
    audio_play(self->audio, SOUND_TICK);
    if (key == MENU_DOWN)
        self->cursor = (self->cursor + 1) % count;
    else if (key == MENU_UP)
        self->cursor = self->cursor > 0 ? self->cursor - 1 : count - 1;
    else if ((key == MENU_LEFT || key == MENU_RIGHT) && current && current->action == CHANGE_PICK)
        return change_pick(self, key == MENU_LEFT ? -1 : 1, error);
    else if (key == MENU_ACCEPT && current)
        return perform(self, current->action, error);
    else if (key >= MENU_BACK && self->screen == SCREEN_PAUSE)
        return perform(self, RESUME, error);
    else if (key >= MENU_BACK && self->screen == SCREEN_SELECT)
        screen_go(self, SCREEN_TITLE);
    return RBK_OK;
}

/* The middle of the first item. */
static float first_item_y(const menu *shown) {
    return MENU_TOP + (*shown->text ? 128.0F : 100.0F);
}

int32_t menu_item_at(const play *self, point2 pointer) {
    menu shown = menu_for(self);
    float row = (pointer.y - first_item_y(&shown)) / ITEM_HEIGHT + 0.5F;
    bool is_inside =
        fabsf(pointer.x - CANVAS_WIDTH / 2.0F) < MENU_WIDTH / 2.0F && row >= 0 && row < (float)item_count(&shown);
    return is_inside ? (int32_t)row : RBK_NOBODY;
}

static void draw_fighter_notes(const play *self) {
    const rbk_duel_rules *rules = self->game->rules;
    for (int32_t side = 0; side < RBK_SIDES; side++) {
        float x = CANVAS_WIDTH * (side == 0 ? 0.25F : 0.75F);
        canvas_box(self->surface, (rect){x - 220, 622, 440, 62}, paint(INK, 0.78F));
        canvas_text(self->surface, x, 642, (text_style){TEXT_BODY, GOLD, FROM_CENTRE, 420}, "%s",
                    rules->corners[side].fighter->name);
        canvas_text(self->surface, x, 668, (text_style){TEXT_SMALL, WHITE, FROM_CENTRE, 420}, "%s",
                    rules->corners[side].fighter->about);
    }
}

void menu_draw(play *self) {
    menu shown = menu_for(self);
    const float middle = CANVAS_WIDTH / 2.0F, width = MENU_WIDTH, top = MENU_TOP, first = first_item_y(&shown);
    int32_t count = item_count(&shown);
    canvas_box(self->surface, (rect){middle - width / 2, top, width, first - top + ITEM_HEIGHT * (float)count},
               paint(INK, 0.86F));
    canvas_text(self->surface, middle, top + 42, (text_style){TEXT_LARGE, GOLD, FROM_CENTRE, width - 24}, "%s",
                shown.title);
    canvas_text(self->surface, middle, top + 80, (text_style){TEXT_SMALL, DIM, FROM_CENTRE, width - 24}, "%s",
                shown.text);
    for (int32_t i = 0; i < count; i++) {
        float y = first + ITEM_HEIGHT * (float)i;
        text_style style = {TEXT_BODY, i == self->cursor ? GOLD : WHITE, FROM_CENTRE, width - 48};
        if (i == self->cursor)
            canvas_box(self->surface, (rect){middle - width / 2 + 16, y - 19, width - 32, 38}, paint(GOLD, 0.18F));
        if (shown.items[i].action == CHANGE_PICK)
            canvas_text(self->surface, middle, y, style, "%s:  \xe2\x97\x80 %s \xe2\x96\xb6", shown.items[i].label,
                        self->picks[i].choices.items[self->picks[i].chosen]);
        else
            canvas_text(self->surface, middle, y, style, "%s", shown.items[i].label);
    }
    if (self->screen == SCREEN_SELECT)
        draw_fighter_notes(self);
    draw_hint(self->surface, 0,
              "Arrows or D-pad: choose      Enter or A: accept      Esc or B: back      F11: full screen");
}

/* `play` in this process, with no display and a clock that the test turns. */
#include "support.h"

#include "counter_game.h"
#include "tools/verify/verify.h"
#include "view/play/play.h"
#include "view/view_json.h"

#include <SDL.h>
#include <unistd.h>

static const int64_t second = 1000000000;

static play game;
static play_config config;
static play_result result;
static json_t *results; /* as of the last close */
static int64_t now;

static void set_up(void) {
    static const rbk_option short_rounds = {"round_seconds", "2"};
    char folder[256];
    scratch_enter();
    cr_assert(getcwd(folder, sizeof folder));
    SDL_setenv("XDG_CONFIG_HOME", folder, true);
    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    SDL_setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", true);
    config = (play_config){.catalog = &built_in_catalog,
                           .settings = {&short_rounds, 1},
                           .opponent = "adaptive",
                           .blind_matches = 1,
                           .folder = "recordings",
                           .seed = 7,
                           .mute = true};
}

TestSuite(play, .init = set_up, .fini = scratch_leave);

static void pass(int64_t nanoseconds) {
    now += nanoseconds;
    must(play_update(&game, now, &error));
}

static void pass_frames(int32_t count) {
    for (int32_t i = 0; i < count; i++)
        pass(second / RBK_DUEL_RATE + 1);
}

static void deliver(SDL_Event event) {
    cr_assert(SDL_PushEvent(&event) == 1, "%s", SDL_GetError());
    pass(0);
}

static void set_key(SDL_Scancode key, bool down) {
    deliver((SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = key}});
}

static void tap(SDL_Scancode key) {
    set_key(key, true);
    set_key(key, false);
}

static void open_play(void) {
    play_result_free(&result);
    result = (play_result){0};
    now = second;
    must(play_open(&game, &config, &result, &error));
    pass(0);
}

/* From the title to the moment before the first frame. */
static void start_fight(void) {
    tap(SDL_SCANCODE_RETURN);
    tap(SDL_SCANCODE_RETURN);
    cr_assert_eq(game.screen, SCREEN_FIGHT);
    pass_frames(INTRO_FRAMES);
}

static const rbk_frame *latest(void) {
    return rbk_session_frame(game.fights[game.part].session);
}

static const char *recorded_path(size_t index) {
    return get_text(get_item(results, "recordings", index), "path");
}

/* Closes the window, and gives the hash of the first recording, which must be complete and verify. */
static const char *close_play(void) {
    deliver((SDL_Event){.type = SDL_QUIT});
    cr_assert_eq(game.screen, SCREEN_CLOSED);
    must(play_close(&game, &error));
    json_decref(results);
    results = json_object();
    play_result_json(&result, results);
    verify_result verified;
    must(verify_file(recorded_path(0), config.game, &verified, &error));
    cr_assert(verified.ok && verified.complete, "%s", verified.message);
    const char *hash = text_of("%016llx", (unsigned long long)verified.hash);
    verify_result_free(&verified);
    return hash;
}

static SDL_Joystick *plug_in(void) {
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1, 0);
    cr_assert(index >= 0, "%s", SDL_GetError());
    pass(0);
    return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(index));
}

static void set_button(SDL_Joystick *stick, SDL_GameControllerButton button, bool down) {
    cr_assert(SDL_JoystickSetVirtualButton(stick, button, down) == 0, "%s", SDL_GetError());
    pass(0);
}

static void tap_button(SDL_Joystick *stick, SDL_GameControllerButton button) {
    set_button(stick, button, true);
    set_button(stick, button, false);
}

Test(play, a_controller_plugged_in_late_plays_a_round) {
    open_play();
    pass_frames(10);
    SDL_Joystick *stick = plug_in();
    tap_button(stick, SDL_CONTROLLER_BUTTON_A);
    tap_button(stick, SDL_CONTROLLER_BUTTON_A);
    cr_assert_eq(game.screen, SCREEN_FIGHT);
    pass_frames(INTRO_FRAMES);
    SDL_JoystickSetVirtualAxis(stick, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    pass_frames(1);
    cr_assert_eq(latest()->inputs[0], RBK_DUEL_FORWARD);
    for (int32_t i = 0; ((const rbk_duel_state *)latest()->state)->round < 2; i++) {
        cr_assert_lt(i, 100);
        tap_button(stick, SDL_CONTROLLER_BUTTON_X);
        pass_frames(20);
    }
    play_draw(&game);
    SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 1);
    pass(0);
    cr_assert_eq(game.screen, SCREEN_PAUSE);
    close_play();
    cr_assert_gt(get_number(get_item(results, "recordings", 0), "actions"), 0);
}

Test(play, the_button_that_resumes_does_not_reach_the_fight) {
    open_play();
    SDL_Joystick *stick = plug_in();
    start_fight();
    for (int32_t button = SDL_CONTROLLER_BUTTON_A; button <= SDL_CONTROLLER_BUTTON_B; button++) {
        tap_button(stick, SDL_CONTROLLER_BUTTON_START);
        cr_assert_eq(game.screen, SCREEN_PAUSE);
        set_button(stick, button, true);
        pass_frames(1);
        cr_assert_eq(game.screen, SCREEN_FIGHT);
        cr_assert_eq(latest()->inputs[0], 0);
        set_button(stick, button, false);
        tap_button(stick, button);
        pass_frames(1);
        cr_assert_neq(latest()->inputs[0], 0);
    }
    close_play();
}

Test(play, sixty_frames_a_second_on_any_display) {
    static const int32_t rates[] = {30, 60, 144};
    config.settings.count = 0;
    config.opponent = "idle";
    open_play();
    start_fight();
    for (int32_t i = 0; i < RBK_COUNT(rates); i++)
        for (int32_t seconds = 0; seconds < 5; seconds++) {
            int32_t before = latest()->number;
            for (int64_t shown = 0; shown < rates[i]; shown++)
                pass((shown + 1) * second / rates[i] - shown * second / rates[i]);
            cr_assert_eq(latest()->number - before, 60, "at %d Hz", rates[i]);
        }
    close_play();
}

Test(play, a_tap_shorter_than_a_frame_counts_once) {
    open_play();
    start_fight();
    tap(SDL_SCANCODE_J);
    pass(second / 1000);
    cr_assert_eq(latest()->number, 0);
    pass_frames(1);
    cr_assert_eq(latest()->inputs[0], RBK_DUEL_PUNCH);
    pass_frames(1);
    cr_assert_eq(latest()->inputs[0], 0);
    close_play();
}

static void pause_a_while(void) {
    tap(SDL_SCANCODE_ESCAPE);
    pass_frames(30);
    tap(SDL_SCANCODE_K);
    tap(SDL_SCANCODE_ESCAPE);
}

static void look_away(void) {
    deliver((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    pass_frames(30);
    tap(SDL_SCANCODE_RETURN);
}

static void stall(void) {
    pass(5 * second);
}

static void slow_frame(void) {
    pass(second / 10);
}

static void show_thoughts(void) {
    tap(SDL_SCANCODE_TAB);
    play_draw(&game);
}

static const char *hash_despite(void (*disturb)(void)) {
    open_play();
    start_fight();
    set_key(SDL_SCANCODE_D, true);
    for (int32_t until = 25; until <= 100; until += 25) {
        tap(SDL_SCANCODE_J);
        pass_frames(1);
        if (disturb)
            disturb();
        pass_frames(until - latest()->number);
        cr_assert_eq(latest()->number, until);
    }
    return close_play();
}

Test(play, pauses_and_stalls_leave_no_trace) {
    void (*const disturbances[])(void) = {pause_a_while, look_away, stall, slow_frame, show_thoughts};
    const char *calm = hash_despite(NULL);
    for (int32_t i = 0; i < RBK_COUNT(disturbances); i++)
        cr_assert_str_eq(hash_despite(disturbances[i]), calm, "disturbance %d", i);
}

Test(play, at_most_a_second_is_unwritten) {
    config.path = "fight.rbk";
    config.settings.count = 0;
    open_play();
    start_fight();
    for (int32_t i = 0; i < 190; i++) {
        pass_frames(1);
        rbk_reader *reader = NULL;
        must(rbk_reader_open(config.path, &reader, &error));
        int32_t written = 0;
        while (rbk_reader_next(reader))
            written++;
        rbk_reader_close(reader);
        cr_assert_leq(latest()->number - written, 60);
    }
    close_play();
}

Test(play, two_people_have_a_side_each) {
    config.two_people = true;
    config.players[1] = "Kim";
    open_play();
    start_fight();
    set_key(SDL_SCANCODE_D, true);
    set_key(SDL_SCANCODE_LEFT, true);
    tap(SDL_SCANCODE_KP_2);
    pass_frames(1);
    cr_assert_eq(latest()->inputs[0], RBK_DUEL_FORWARD);
    cr_assert_eq(latest()->inputs[1], RBK_DUEL_FORWARD | RBK_DUEL_KICK);
    tap(SDL_SCANCODE_TAB);
    play_draw(&game);
    close_play();
    rbk_reader *reader = NULL;
    must(rbk_reader_open(recorded_path(0), &reader, &error));
    cr_assert_null(rbk_reader_header(reader)->sides[1].agent);
    cr_assert_str_eq(rbk_reader_header(reader)->sides[1].player, "Kim");
    rbk_reader_close(reader);
}

Test(play, a_remapped_key_is_remembered) {
    open_play();
    tap(SDL_SCANCODE_DOWN);
    tap(SDL_SCANCODE_DOWN);
    tap(SDL_SCANCODE_RETURN);
    cr_assert_eq(game.screen, SCREEN_CONTROLS);
    for (int32_t row = 0; row < CONTROL_PUNCH; row++)
        tap(SDL_SCANCODE_DOWN);
    tap(SDL_SCANCODE_RETURN);
    tap(SDL_SCANCODE_SEMICOLON); /* which starts a comment in most INI files */
    play_draw(&game);
    must(play_close(&game, &error));

    open_play();
    start_fight();
    tap(SDL_SCANCODE_J);
    pass_frames(1);
    cr_assert_eq(latest()->inputs[0], 0);
    tap(SDL_SCANCODE_SEMICOLON);
    pass_frames(1);
    cr_assert_eq(latest()->inputs[0], RBK_DUEL_PUNCH);
    close_play();

    write_text("runback/controls.ini", "[player1]\npunch=Nothing\n");
    must_fail(play_open(&game, &config, &result, &error), "controls.ini:2");
    must(play_close(&game, &error));
}

static rbk_status load_controls(const char *text, controls *loaded) {
    *loaded = (controls){.scheme = scheme_of_duel()};
    shell_exits(0, "mkdir -p runback");
    write_text("runback/controls.ini", text);
    return bindings_load(loaded, &error);
}

Test(play, controls_may_be_indented_and_commented) {
    controls loaded;
    must(load_controls(
        text_of("; %0300d\r\n [player1]\r\n\tpunch = H  # hit\r\n\tkick=;\r\n  [controller]\r\n  punch=\"Y\"", 0),
        &loaded));
    cr_assert_str_eq(binding_name(FIRST_KEYS, loaded.bindings[FIRST_KEYS][CONTROL_PUNCH]), "H");
    cr_assert_str_eq(binding_name(FIRST_KEYS, loaded.bindings[FIRST_KEYS][CONTROL_KICK]), ";");
    cr_assert_eq(loaded.bindings[PAD][CONTROL_PUNCH], PAD_Y);
}

Test(play, controls_that_disagree_are_refused) {
    controls loaded;
    must(load_controls("[player1]\npunch=K\nkick=J\npunch=K\n", &loaded));
    must_fail(load_controls("[player1]\npunch=H\n[player2]\nkick=H\n", &loaded),
              "controls.ini:4: [player1] has punch=H");
    must_fail(load_controls("[player1]\npunch=H\npunch=G\n", &loaded), "controls.ini:3: [player1] has punch=H");
}

static void pass_counter_frames(int32_t count) {
    for (int32_t i = 0; i < count; i++)
        pass(second / 50);
}

Test(play, another_game_has_keys_of_its_own_and_its_recording_verifies) {
    config.game = &counter_game;
    config.settings = (rbk_options){0};
    config.opponent = "idle";
    open_play();
    tap(SDL_SCANCODE_RETURN);
    pass_counter_frames(INTRO_FRAMES);
    tap(SDL_SCANCODE_A);
    tap(SDL_SCANCODE_J);
    pass_counter_frames(1);
    cr_assert_eq(latest()->inputs[0], COUNTER_LEFT | COUNTER_SWING);
    pass_counter_frames(49);
    cr_assert_eq(latest()->number, 50, "the game's own frame rate");

    tap(SDL_SCANCODE_ESCAPE);
    tap(SDL_SCANCODE_DOWN);
    tap(SDL_SCANCODE_RETURN);
    tap(SDL_SCANCODE_RETURN);
    tap(SDL_SCANCODE_Z);
    must_hold(read_text("runback/controls-counter.ini"), "left=Z");
    cr_assert_neq(access("runback/controls.ini", F_OK), 0);
    close_play();

    open_play();
    tap(SDL_SCANCODE_RETURN);
    pass_counter_frames(INTRO_FRAMES);
    tap(SDL_SCANCODE_Z);
    pass_counter_frames(1);
    cr_assert_eq(latest()->inputs[0], COUNTER_LEFT);
    play_draw(&game);
    for (int32_t i = 0; game.screen != SCREEN_RESULT; i++) {
        cr_assert_lt(i, 1000);
        pass_frames(30);
    }
    play_draw(&game);
    tap(SDL_SCANCODE_RETURN);
    pass_counter_frames(INTRO_FRAMES);
    cr_assert_eq(latest()->number, COUNTER_MATCH_FRAMES + 1, "a rematch waits for the player");
    close_play();
}

static void must_be_blind(const char *text) {
    cr_assert(!strstr(text, "adaptive") && !strstr(text, "random"), "%s", text);
}

/* Answers that the first was smarter, the second harder, and neither more fun. */
static void take_part(void) {
    open_play();
    for (int32_t i = 0; game.screen != SCREEN_QUESTION; i++) {
        cr_assert_lt(i, 1000);
        tap(game.screen == SCREEN_FIGHT ? SDL_SCANCODE_J : SDL_SCANCODE_RETURN);
        must_be_blind(fight_name(&game, 1));
        pass_frames(30);
    }
    tap(SDL_SCANCODE_RETURN);
    cr_assert_eq(game.answer_count, 0, "no answer is chosen beforehand");
    for (int32_t question = 0; question < QUESTION_COUNT; question++) {
        for (int32_t i = 0; i <= question; i++)
            tap(SDL_SCANCODE_DOWN);
        tap(SDL_SCANCODE_RETURN);
    }
    cr_assert_eq(game.screen, SCREEN_THANKS);
    close_play();
    rbk_buffer printed = {0};
    results_print(results, &printed);
    must_be_blind(rbk_buffer_text(&printed));
    rbk_buffer_free(&printed);
}

Test(play, another_game_has_blind_playtests_too) {
    config.game = &counter_game;
    config.settings = (rbk_options){0};
    config.blind[0] = "idle:salt=1";
    config.blind[1] = "idle:salt=2";
    take_part();
    cr_assert_eq(json_array_size(json_object_get(results, "recordings")), PART_COUNT);
}

/* The player, the AI and the answers. */
static const char *described(int32_t part) {
    rbk_reader *reader = NULL;
    must(rbk_reader_open(recorded_path((size_t)part), &reader, &error));
    while (rbk_reader_next(reader))
        continue;
    const rbk_side *sides = rbk_reader_header(reader)->sides;
    rbk_options answers = rbk_reader_ending(reader)->answers;
    const char *text = text_of("%s %s", sides[0].player, sides[1].agent);
    for (int32_t i = 0; i < answers.count; i++)
        text = text_of("%s %s=%s", text, answers.items[i].key, answers.items[i].value);
    rbk_reader_close(reader);
    return text;
}

Test(play, a_blind_playtest_alternates_and_keeps_the_answers) {
    config.blind[0] = "adaptive";
    config.blind[1] = "random";
    int32_t first = 0;
    for (int32_t i = 0; i < 2; i++) {
        config.participant = i == 0 ? "0123456789" : "9876543210";
        take_part();
        first = i == 0 ? game.swapped : !first;
        const char *name = text_of("participant-%.8s", config.participant);
        cr_assert_str_eq(described(WARM_UP), text_of("%s script:combo", name));
        must_hold(described(FIRST_PART),
                  text_of("%s %s smarter=this harder=other fun=neither", name, config.blind[first]));
        must_hold(described(SECOND_PART),
                  text_of("%s %s smarter=other harder=this fun=neither", name, config.blind[!first]));
    }
    must_be_blind(shell_exits(0, "ls recordings").out);
    shell_exits(0, "runback verify recordings");
}

Test(play, with_no_earlier_recordings_the_order_is_drawn_unless_it_is_forced) {
    config.blind[0] = "idle:salt=1";
    config.blind[1] = "idle:salt=2";
    for (config.order = ORDER_OPEN; config.order <= ORDER_SWAPPED; config.order++) {
        int32_t swaps = 0;
        for (int32_t i = 0; i < 12; i++) {
            config.participant = text_of("%016x", i);
            open_play();
            swaps += game.swapped;
            must(play_close(&game, &error));
        }
        if (config.order == ORDER_OPEN)
            cr_assert(swaps > 2 && swaps < 10, "%d", swaps);
        else
            cr_assert_eq(swaps, config.order == ORDER_SWAPPED ? 12 : 0);
    }
}

Test(play, two_who_give_one_name_on_two_machines_stay_two) {
    config.blind[0] = "adaptive";
    config.blind[1] = "random";
    config.players[0] = "Sam";
    config.order = ORDER_SWAPPED;
    take_part();
    config.folder = "elsewhere";
    take_part();
    const json_t *compared = shell_json(0, "runback compare --recorded . --where player=Sam --json");
    cr_assert_eq(get_number(get_item(compared, "differences", 0), "players"), 2);
    must_hold(shell_exits(0, "runback compare --recorded .").out, "unbalanced: random went first in 2 playtests");
}

static const rbk_duellist *own_fighter(void) {
    return &((const rbk_duel_state *)play_shown_frame(&game)->state)->duellists[0];
}

/* Jabs, taps the keys `early` frames before the first frame that is free, and names the attack made on that frame. */
static const char *attack_after_tapping(int32_t early, const SDL_Scancode *keys, int32_t count) {
    const rbk_fighter *fighter = ((const rbk_duel_rules *)game.game->rules)->corners[0].fighter;
    pass_frames(90);
    tap(SDL_SCANCODE_J);
    pass_frames(1);
    pass_frames(rbk_duellist_recovery(own_fighter(), fighter) - 1 - early);
    for (int32_t i = 0; i < count; i++)
        tap(keys[i]);
    pass_frames(early);
    cr_assert_gt(own_fighter()->time, 0, "the jab isn't over");
    pass_frames(1);
    if (own_fighter()->stance == RBK_STANCE_ATTACK)
        return fighter->attacks[own_fighter()->attack].name;
    return rbk_duel_stances.items[own_fighter()->stance];
}

Test(play, a_tap_made_a_little_early_comes_out_as_it_was_made) {
    const SDL_Scancode keys[] = {SDL_SCANCODE_J, SDL_SCANCODE_S, SDL_SCANCODE_SPACE, SDL_SCANCODE_L};
    config.settings.count = 0;
    config.opponent = "idle";
    open_play();
    start_fight();
    cr_assert_str_eq(attack_after_tapping(1, keys, 1), "jab");
    cr_assert_str_eq(attack_after_tapping(1, keys, 3), "gut_punch");
    cr_assert_str_eq(attack_after_tapping(TAP_BUFFER_FRAMES, keys, 2), "low_jab");
    cr_assert_str_eq(attack_after_tapping(TAP_BUFFER_FRAMES + 1, keys, 1), "stand");
    cr_assert_str_eq(attack_after_tapping(2, &(SDL_Scancode){SDL_SCANCODE_W}, 1), "jump");
    cr_assert_str_eq(attack_after_tapping(2, keys, 4), "stand", "a block cancels it");

    set_key(SDL_SCANCODE_SPACE, true);
    pass_frames(2);
    tap(SDL_SCANCODE_J);
    set_key(SDL_SCANCODE_SPACE, false);
    pass_frames(1);
    cr_assert_eq(latest()->inputs[0], RBK_DUEL_PUNCH | RBK_DUEL_HEAVY);
    close_play();
}

static void open_lesson(void) {
    open_play();
    for (int32_t i = 0; i < 3; i++)
        tap(SDL_SCANCODE_DOWN);
    tap(SDL_SCANCODE_RETURN);
    cr_assert_eq(game.screen, SCREEN_LESSON);
}

/* Does what the screen says, a sixth of a second late when it says to punch. */
static void follow_lesson(void) {
    static int32_t open_for;
    const lesson *taught = &game.lesson;
    open_for = taught->step == LESSON_PUNISH && lesson_is_open(taught) ? open_for + 1 : 0;
    set_key(SDL_SCANCODE_D, taught->step == LESSON_ATTACK);
    set_key(SDL_SCANCODE_L, taught->step != LESSON_ATTACK && open_for < 10);
    set_key(SDL_SCANCODE_S, taught->step < LESSON_PUNISH && taught->height == RBK_DUEL_LOW);
    if (open_for == 10 || (taught->step == LESSON_ATTACK && taught->frame.number % 40 == 0))
        tap(SDL_SCANCODE_J);
}

static void hold_high_guard(void) {
    set_key(SDL_SCANCODE_L, true);
}

/* Gives a bit for each step that was learned, and one for each kind of contact that each side took. */
static uint32_t take_lesson(void (*pupil)(void), uint32_t taken[RBK_SIDES]) {
    uint32_t learned = 0;
    open_lesson();
    for (int32_t frames = 0; game.screen == SCREEN_LESSON; frames++) {
        cr_assert_lt(frames, 60 * RBK_DUEL_RATE);
        learned |= (uint32_t)lesson_step_is_learned(&game.lesson) << game.lesson.step;
        for (int32_t side = 0; side < RBK_SIDES; side++)
            taken[side] |= 1U << game.feedback.taken[side].kind;
        if (frames % LESSON_STEP_FRAMES == 0)
            play_draw(&game);
        pupil();
        pass_frames(1);
    }
    cr_assert_eq(game.screen, SCREEN_TITLE);
    must(play_close(&game, &error));
    cr_assert_neq(access("recordings", F_OK), 0, "nothing is recorded");
    return learned;
}

Test(play, following_the_lesson_passes_every_step_with_either_fighter) {
    static const rbk_option pairs[][2] = {{{"p1.fighter", "ash"}, {"p2.fighter", "bruno"}},
                                          {{"p1.fighter", "bruno"}, {"p2.fighter", "ash"}}};
    for (int32_t i = 0; i < RBK_COUNT(pairs); i++) {
        uint32_t taken[RBK_SIDES] = {0};
        config.settings = (rbk_options){pairs[i], 2};
        cr_assert_eq(take_lesson(follow_lesson, taken), (1U << LESSON_STEPS) - 1);
        cr_assert_eq(taken[0], 1U << CONTACT_NONE | 1U << CONTACT_BLOCK);
        cr_assert_eq(taken[1], 1U << CONTACT_NONE | 1U << CONTACT_HIT | 1U << CONTACT_PUNISH);
    }
}

Test(play, the_high_guard_alone_passes_only_its_own_step) {
    uint32_t taken[RBK_SIDES] = {0};
    cr_assert_eq(take_lesson(hold_high_guard, taken), 1U << LESSON_HIGH);
    cr_assert_eq(taken[0], 1U << CONTACT_NONE | 1U << CONTACT_BLOCK | 1U << CONTACT_UNDER_GUARD);
}

Test(play, a_playtest_begins_with_the_lesson_which_waits_and_can_be_skipped) {
    config.blind[0] = "adaptive";
    config.blind[1] = "random";
    open_play();
    SDL_Joystick *stick = plug_in();
    for (int32_t i = 0; i < 3; i++)
        tap_button(stick, SDL_CONTROLLER_BUTTON_A);
    cr_assert_eq(game.screen, SCREEN_LESSON, "A kicks here");
    deliver((SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    pass_frames(10);
    cr_assert_eq(game.lesson.frame.number, 0);
    tap(SDL_SCANCODE_J);
    pass_frames(10);
    cr_assert_eq(game.lesson.frame.number, 10);
    play_draw(&game);
    tap_button(stick, SDL_CONTROLLER_BUTTON_START);
    cr_assert_eq(game.screen, SCREEN_BRIEFING);
    must(play_close(&game, &error));
}

static void click(int x, int y) {
    deliver((SDL_Event){
        .button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .state = SDL_PRESSED, .x = x, .y = y}});
}

Test(play, a_click_chooses_the_item_under_it) {
    open_play();
    click(100, 460);
    cr_assert_eq(game.screen, SCREEN_TITLE);
    click(640, 460);
    cr_assert_eq(game.screen, SCREEN_LESSON);
    must(play_close(&game, &error));
}

Test(play, a_journal_rebuilds_the_same_recording) {
    journal played = {0}, resumed = {0};
    open_play();
    must(play_resume(&game, &played, &error));
    start_fight();
    set_key(SDL_SCANCODE_D, true);
    pass_frames(40);
    tap(SDL_SCANCODE_K);
    pass_frames(30);
    journal_flush(&played);
    rbk_buffer_add(&resumed.text, played.text.data, played.text.size);
    const char *hash = close_play();

    config.folder = "again";
    open_play();
    must(play_resume(&game, &resumed, &error));
    cr_assert_eq(game.screen, SCREEN_PAUSE);
    cr_assert_eq(latest()->number, 70);
    cr_assert_eq(game.controls.keys[0], 0);
    cr_assert_str_eq(close_play(), hash);

    rbk_arena arena = {0};
    rbk_names distinct = {0};
    must(rbk_recordings_find((rbk_names){(const char *[]){"recordings", "again"}, 2}, &arena, &distinct, &error));
    cr_assert_eq(distinct.count, 1, "the two share an id");
    rbk_arena_free(&arena);
    rbk_buffer_free(&played.text);
    rbk_buffer_free(&resumed.text);
}

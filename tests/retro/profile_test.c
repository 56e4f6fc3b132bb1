/* Profiles, and what they make of RAM. None of this needs an emulator. */
#include "support.h"

#include "retro/game.h"
#include "retro/referee.h"

TestSuite(profile, IN_SCRATCH);

enum { SCREEN = 0x10, CLOCK = 0x11, X = 0x20, HEALTH = 0x22, STATE = 0x23, ROUNDS = 0x24, PAD_2 = 0x20 };
enum { JAB = 3, SWEEP = 4, BLOCKING = 8 };

static uint8_t ram[256];
static rbk_referee referee;

/* The example in the reference. */
static const char *example(void) {
    const char *start = strstr(read_text(source_path("docs/reference/profiles.md")), "game alley");
    return text_of("%.*s", (int)(strstr(start, "```") - start), start);
}

static rbk_status load(const char *text, const rbk_profile **profile) {
    return rbk_profile_load((rbk_file){"a.retro", {text, strlen(text)}}, &test_arena, profile, &error);
}

static void begin(const char *text) {
    referee = (rbk_referee){.ram = {ram, sizeof ram}};
    must(load(text, &referee.profile));
    ram[SCREEN] = 2;
    ram[CLOCK] = 0x99;
    ram[HEALTH] = ram[HEALTH + PAD_2] = 100;
    rbk_referee_read(&referee);
}

/* Judges a frame, and gives its events in words. */
static const char *frame(void) {
    rbk_events events = {(rbk_event[16]){{0}}, 0, 16};
    rbk_referee_read(&referee);
    rbk_referee_judge(&referee, &events);

    const char *text = "";
    for (const rbk_event *event = events.items; event < events.items + events.count; event++) {
        const char *attack = referee.profile->attack_names[event->action], *result = rbk_result_name(event->result);
        const char *words[] = {attack, text_of("%s %s %d", attack, result, event->amount), text_of("round %s", result),
                               text_of("match %s", result)};
        text = text_of("%s[%d %s]", text, event->actor + 1, words[event->kind]);
    }
    return text;
}

#define must_see(events) cr_assert_str_eq(keep_reachable((void *)frame()), events)

static int32_t field(const char *name) {
    int32_t slot = 0;
    must(rbk_fields_pick((rbk_fields){referee.profile->fields, referee.profile->field_count}, name, &slot, &error));
    return referee.values[slot];
}

Test(profile, fields_have_widths_signs_byte_orders_and_decimal_digits) {
    memcpy(ram + 0x80, (uint8_t[]){0x12, 0x34, 0xfe, 0xff}, 4);
    begin(text_of("%s\nfield little $80 bytes 2\nfield big_end $80 bytes 2 big\nfield minus $82 bytes 2 signed\n"
                  "field score $80 bytes 2 big bcd\nfield whole $80 bytes 4\nfighter lead = health - other.health\n"
                  "field age = before.age + 1",
                  example()));
    ram[HEALTH] = 70;
    frame();
    cr_assert(field("little") == 0x3412 && field("big_end") == 0x1234 && field("whole") == (int32_t)0xfffe3412);
    cr_assert(field("minus") == -2 && field("score") == 1234 && field("clock") == 99);
    cr_assert(field("p1.lead") == -30 && field("p2.lead") == 30 && field("age") == 2);

    int32_t checksum = field("ram");
    ram[0xff]++;
    frame();
    cr_assert_neq(field("ram"), checksum);

    must(rbk_referee_check_addresses(&referee, &error));
    must(load(text_of("field past 0xFF bytes 2\n%s", example()), &referee.profile));
    must_fail(rbk_referee_check_addresses(&referee, &error), "a.retro:1: the field at 0xFF goes past");
}

Test(profile, each_attack_gets_one_result) {
    begin(example());
    ram[STATE] = JAB;
    must_see("[1 jab]");
    must_see("");
    ram[STATE] = SWEEP;
    must_see("[1 jab missed 0][1 sweep]");
    ram[STATE + PAD_2] = BLOCKING;
    ram[HEALTH + PAD_2] -= 1;
    must_see("[1 sweep blocked 1]");

    ram[STATE] = ram[STATE + PAD_2] = JAB;
    must_see("[1 jab][2 jab]");
    ram[STATE] = 0;
    ram[HEALTH] -= 4;
    must_see("[1 jab interrupted 0][2 jab hit 4]");
    ram[HEALTH] -= 2;
    must_see("[2 jab][2 jab hit 2]");

    ram[SCREEN] = 1;
    ram[STATE] = JAB;
    must_see("");
}

Test(profile, an_attack_can_start_again_or_clash) {
    begin(text_of("%s\nrestarted ram[0x90]\nclashed ram[0x91]", example()));
    ram[STATE] = JAB;
    must_see("[1 jab]");
    ram[0x90] = ram[0x91] = 1;
    must_see("[1 jab missed 0][1 jab][1 jab clashed 0]");
}

Test(profile, rounds_end_once_and_the_last_ends_the_match) {
    begin(example());
    ram[ROUNDS + PAD_2] = 1;
    must_see("[2 round knockout]");
    must_see("");
    ram[CLOCK] = 0;
    ram[ROUNDS + PAD_2] = 2;
    must_see("[2 round time][2 match time]");
    cr_assert(field("match_over"));
}

Test(profile, at_the_limit_lives_count_before_health) {
    const char *brief = replaced(example(), "limit 20000", "limit 1");
    begin(brief);
    must_see("[0 round time][0 match time]");
    begin(brief);
    ram[HEALTH]--;
    must_see("[2 round time][2 match time]");
    begin(text_of("%s\nfighter lives 0x90 0x91", brief));
    ram[HEALTH]--;
    ram[0x90]++;
    must_see("[1 round time][1 match time]");
}

Test(profile, a_mistake_is_named_with_its_line) {
    const char *cases[][3] = {
        {"core nestopia", "core ../evil", "a.retro:2: '../evil' must be a name"},
        {"rom 0123456789abcdef0123456789abcdef01234567", "rom alley.nes", "a.retro:3: 'alley.nes' is not a hash"},
        {"rate 60", "rate 60\nRATE 50", "a.retro:5: 'rate' was already given, on line 4"},
        {"kick=a", "kick=b", "'kick=b' repeats a button"},
        {"0x20 0x40 bytes 2", "0x20", "write it as: fighter NAME ADDRESS ADDRESS"},
        {"field clock", "field screen", "'screen' is already defined, on line 7"},
        {"field clock", "field ram", "Runback uses the name 'ram'"},
        {"timeout clock = 0", "timeout health = 0", "p1.health or p2.health"},
        {"match won rounds", "match won p1.clock + rounds", "'clock' belongs to neither fighter"},
        {"match won", "match wins", "'match' must be followed by 'over' or 'won'"},
        {"press punch", "press pnuch", "punch"},
        {"damage 4 when", "damage when", "'damage' needs a value"},
        {"damage 4 when", "damage 4 damage 6 when", "'damage' twice"},
        {"0x20 0x40 bytes 2", "0020 0040", "a.retro:9: '0020' could be hexadecimal"},
        {"rate 60", "rate 60\noption region pal\noption region ntsc", "a.retro:6: the option 'region' was already"},
        {"rate 60", "rate 60\nsetting stage 1 2 boss", "'2' and 'boss' would both be 2"},
        {"rate 60", "rate 60\nsetting speed 1 1.5", "not '1.5'"},
        {"rate 60", "rate 60\nsetting handicap 0 -1", "not '-1'"},
        {"rate 60", "rate 60\ncontinue start", "continue BUTTON... when CONDITION"},
        {"tap start", "hold start", "hold BUTTON... for FRAMES"},
        {"guard left", "edges 1 9 if screen = 2", "only on settings"},
        {"limit 20000", "", "needs a line that starts with 'limit'"},
        {"fighter busy", "fighter stuck", "needs a line 'fighter busy'"},
        {"round won rounds > before.rounds", "", "both 'round over' and 'round won'"},
    };
    for (int32_t i = 0; i < RBK_COUNT(cases); i++)
        must_fail(load(replaced(example(), cases[i][0], cases[i][1]), &(const rbk_profile *){NULL}), cases[i][2]);
}

Test(profile, it_reads_alike_from_notepad_and_in_capitals) {
    write_text("a.retro", example());
    shell_exits(0, "tr a-z A-Z <a.retro | sed 's/$/\\r/' | iconv -t UTF-16 >B.RETRO");
    must_hold(shell_exits(0, "runback lint B.RETRO").out, "add --set rom=FILE");

    const rbk_profile *plain = NULL, *saved = NULL;
    must(load(example(), &plain));
    must(rbk_profile_load((rbk_file){"B.RETRO", read_bytes("B.RETRO")}, &test_arena, &saved, &error));
    cr_assert_str_eq(saved->core, plain->core);
    cr_assert_eq(saved->moves[1].input, plain->moves[1].input);
    for (int32_t slot = 0; slot < plain->field_count; slot++) {
        cr_assert_str_eq(saved->fields[slot].name, plain->fields[slot].name);
        cr_assert_eq(saved->sources[slot].address, plain->sources[slot].address);
    }
}

static rbk_status right_edge(const char *stage, int32_t *edge) {
    const char *text =
        text_of("%s\nsetting stage dock roof\nedges 10 200 if stage = dock\nedges 10 90 if stage = roof", example());
    const rbk_game_api *api = NULL;
    rbk_data *data = NULL;
    rbk_game *game = NULL;
    must(rbk_retro_game((rbk_file){"a.retro", {text, strlen(text)}}, &api, &error));
    must(rbk_data_open(NULL, &data, &error));
    RBK_TRY(rbk_game_open(api, (rbk_options){&(rbk_option){"stage", stage}, stage != NULL}, data, &game, &error));
    *edge = game->info->controls->stage_right;
    rbk_game_close(game);
    return RBK_OK;
}

Test(profile, the_edges_follow_the_settings) {
    const char *stages[] = {NULL, "ROOF", "any"};
    int32_t expected[] = {200, 90, 90}, edge = 0;
    for (int32_t i = 0; i < RBK_COUNT(stages); i++) {
        must(right_edge(stages[i], &edge));
        cr_assert_eq(edge, expected[i]);
    }
    must_fail(right_edge("moon", &edge), "stage: unknown value 'moon'");
}

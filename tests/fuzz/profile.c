/* Profiles of emulated games. Random bytes stand in for the console's RAM. */
#include "fuzz.h"

#include "retro/referee.h"

enum { FRAMES = 50, RAM_BYTES = 2048, CHANGES = 200 };

void run_profile(const target *self, rbk_bytes input) {
    (void)self;
    uint8_t ram[RAM_BYTES] = {0};
    rbk_referee referee = {.ram = {ram, sizeof ram}, .rom = input};
    if (!accepted(rbk_profile_load((rbk_file){"input.retro", input}, &texts, &referee.profile, &error)) ||
        !accepted(rbk_referee_check_addresses(&referee, &error)))
        return;

    rbk_random random = {input.size};
    bool is_open[RBK_SIDES] = {false};
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        for (int32_t i = 0; i < CHANGES; i++)
            ram[rbk_random_below(&random, 256)] = (uint8_t)rbk_random_below(&random, i % 2 ? 8 : 256);
        rbk_events events = {(rbk_event[16]){{0}}, 0, 16};
        rbk_referee_read(&referee);
        rbk_referee_judge(&referee, &events);

        require(events.count < events.capacity, "a frame's events fit");
        for (const rbk_event *event = events.items; event < events.items + events.count; event++) {
            if (event->kind != RBK_EVENT_ACTION && event->kind != RBK_EVENT_RESULT)
                continue;
            require(is_open[event->actor] == (event->kind == RBK_EVENT_RESULT), "each action gets one result");
            is_open[event->actor] = !is_open[event->actor];
        }
    }
}

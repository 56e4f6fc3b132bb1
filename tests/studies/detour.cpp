/* Times Runback's avoidance query and DetourCrowd's on the same situations, turn about. Prints each one's nanoseconds.
 */
#include <DetourObstacleAvoidance.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

extern "C" {
#include "tools/bench/synthetic_input.h"
}

namespace {

const int situation_count = 1000, rounds = 51;
const float metres = 0.001F, metres_a_second = 0.06F, radius = 0.35F;

int ask_runback(const rbk_avoidance &query) {
    return rbk_avoid(&query).velocity.x;
}

/* These are dtCrowd's default parameters. */
int ask_detour(dtObstacleAvoidanceQuery *detour, const rbk_avoidance &query) {
    static const dtObstacleAvoidanceParams parameters = {0.4F, 2, 0.75F, 0.75F, 2.5F, 2.5F, 33, 7, 2, 5};
    struct triple {
        float values[3];
        triple(rbk_vector from, float unit) : values{(float)from.x * unit, 0, (float)from.z * unit} {
        }
    };
    detour->reset();
    for (int i = 0; i < query.hazard_count; i++) {
        triple at(query.hazards[i].offset, metres), velocity(query.hazards[i].velocity, metres_a_second);
        detour->addCircle(at.values, radius, velocity.values, velocity.values);
    }
    triple here({0, 0}, 1), chosen = here, velocity(query.velocity, metres_a_second),
                            wanted(query.wanted, metres_a_second);
    return detour->sampleVelocityAdaptive(here.values, radius, (float)query.speed * metres_a_second, velocity.values,
                                          wanted.values, chosen.values, &parameters);
}

template <typename Ask> double time_each(const std::vector<rbk_avoidance> &situations, Ask ask) {
    static volatile int kept;
    auto start = std::chrono::steady_clock::now();
    for (const rbk_avoidance &situation : situations)
        kept = kept + ask(situation);
    return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count() / situation_count;
}

} // namespace

int main() {
    std::vector<rbk_avoidance> situations(situation_count);
    make_avoidance_queries(situations.data(), situation_count);
    dtObstacleAvoidanceQuery detour;
    if (!detour.init(RBK_MAX_HAZARDS, 1))
        return 2;
    std::vector<double> times[2];
    for (int round = 0; round < rounds; round++) {
        times[0].push_back(time_each(situations, ask_runback));
        times[1].push_back(
            time_each(situations, [&](const rbk_avoidance &query) { return ask_detour(&detour, query); }));
    }
    for (std::vector<double> &each : times) {
        std::sort(each.begin(), each.end());
        std::printf("%.0f\n", each[rounds / 2]);
    }
}

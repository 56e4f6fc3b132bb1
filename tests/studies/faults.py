"""Does the gate catch real faults? Plants each in a copy of the AI's source, builds that as a plugin, and gates it
against the unchanged AI. The subtle and the small ones are gated twenty times, on other seeds each time."""

import argparse
import resource
import sys
import tempfile
from statistics import mean

from common import gate, plant, print_table, results

GUARD = "    return threat;"
REACH = "!could_reach(self, seat, event->category)"
FLIP = "threat.height = !threat.height;\n" + GUARD

# Each is a file, a piece of it, and what takes its place.
FAULTS = {
    "learning off": ("adaptive/adaptive.c", "design->learns = learns;", "design->learns = false;"),
    "n-grams capped at 1": ("adaptive/adaptive.c", "design->order = NGRAM_MAX_ORDER;", "design->order = 1;"),
    "history never updated": ("adaptive/adaptive.c", "ngram_history_add(&seat->history, told->event.action);", ""),
    "block heights swapped": ("adaptive/prediction.c", GUARD, FLIP),
    "reinforcement reversed": ("adaptive/learning.c", "own ? percent : -percent", "own ? -percent : percent"),
    "attack model inverted": ("adaptive/learning.c", "RBK_RESULT_HIT ? worth : 0", "RBK_RESULT_HIT ? 0 : worth"),
    "forgets each round": (
        "adaptive/adaptive.c", "RBK_NOTICE_MATCH_END && design->forgets_each_match", "RBK_NOTICE_ROUND_END"),
    "reach ignored": ("adaptive/steps.c", "self->design->even ? attacks_within", "true ? attacks_within"),
    "counters never run": ("adaptive/adaptive.c", "if (seat->driving)", "if (false)"),
}
SUBTLE = {
    "wrong guard now and then": ("adaptive/prediction.c", GUARD, "if (rbk_random_percent(&self->random, 25)) " + FLIP),
    "misses some air attacks": (
        "adaptive/adaptive.c", REACH,
        REACH + " || (event->category == RBK_DUEL_AIR && rbk_random_percent(&self->random, 27))"),
}
# These cost about 3 points pooled. The guard's rate was chosen on 1000 seeds from 900000, which no run here plays.
SMALL = {
    "reach ignored": FAULTS["reach ignored"],
    "wrong guard, seldom": ("adaptive/prediction.c", GUARD, "if (rbk_random_percent(&self->random, 15)) " + FLIP),
}
MOST_CPU_SECONDS = 10


def failed_checks(verdict):
    return [check["name"] for check in verdict["checks"] if check["verdict"] == "regression"]


def cost(ai):
    rows = results("compare", "adaptive", ai, "--vs", "personas", "--seeds", 1000)["differences"]
    losses = {row["opponent"]: 100 * row["win_rate"]["value"] for row in rows}
    pooled, worst = losses.pop("all"), max(losses, key=losses.get)
    return f"{pooled:.1f} pooled; {losses[worst]:.1f} against `{worst}`"


def children_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def small_faults_are_caught(runs):
    rows, met = [], True
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, fault) in enumerate(SMALL.items()):
            ai = plant(folder, number, *fault)
            caught, seconds = 0, []
            for run in range(runs):
                before = children_cpu_seconds()
                caught += gate(ai, folder, run, recordings=False)["verdict"] == "regression"
                seconds.append(children_cpu_seconds() - before)
            rows.append([name, caught, f"{mean(seconds):.1f}", f"{max(seconds):.1f}"])
            met &= 20 * caught >= 18 * runs and max(seconds) <= MOST_CPU_SECONDS
    print_table(["fault", f"caught in {runs} runs, with personas alone", "mean CPU seconds", "most CPU seconds"], rows)
    return met


def other_faults_are_caught(runs):
    plain, subtle, named = [], [], 0
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, fault) in enumerate({**FAULTS, **SUBTLE}.items()):
            ai = plant(folder, number, *fault)
            if name in FAULTS:
                checks = ", ".join(f"`{check}`" for check in failed_checks(gate(ai, folder, 0)))
                plain.append([name, checks or f"nothing; points lost: {cost(ai)}"])
                named += bool(checks)
            else:
                caught = [sum(gate(ai, folder, run, recordings)["verdict"] == "regression" for run in range(runs))
                          for recordings in (True, False)]
                subtle.append([name, cost(ai), *caught])
    print_table(["fault", "caught by"], plain)
    print_table(["fault", "points lost", f"caught in {runs} runs", "with personas alone"], subtle)
    return named >= 8 and all(5 * min(row[2:]) >= 4 * runs for row in subtle)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="?", type=int, default=20)
    parser.add_argument("--small", action="store_true", help="gate only the faults that cost about 3 points")
    arguments = parser.parse_args()
    parts = [small_faults_are_caught] if arguments.small else [other_faults_are_caught, small_faults_are_caught]
    met = [part(arguments.runs) for part in parts]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())

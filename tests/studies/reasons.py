"""Does the gate's first reason point at the fault? Plants each fault in `adaptive`, gates it against the personas, and
holds `reasons[0]` to that fault's rule. Then counts how often a re-salted AI is given any reason at all.

The rules were fixed before the first run. Tune the reasons on other faults, and on seeds 900001 to 910000."""

import argparse
import sys
import tempfile
from collections.abc import Callable
from typing import Any

from common import gate, plant, print_table
from faults import FAULTS, REACH, SMALL, SUBTLE

Reason = dict[str, Any]
Rule = Callable[[Reason], bool]

LOW_ATTACKS = {"low_jab", "gut_punch", "shin_kick", "sweep"}
GUARD_STEP = "case STEP_BLOCK:\n        if (time_is_up(seat, step)"

NEW_FAULTS = {
    "no low guard": (
        "adaptive/steps.c", "static bool expects_low(adaptive *self, adaptive_seat *seat) {",
        "static bool expects_low(adaptive *self, adaptive_seat *seat) {\n    return false;"),
    "a short guard": ("adaptive/steps.c", GUARD_STEP, GUARD_STEP + " || seat->step_time >= 10"),
    "never punishes": ("adaptive/steps.c", "case STEP_PUNISH: return punish(self, seat);",
                       "case STEP_PUNISH: return DONE;"),
    "snap_kick never used": ("adaptive/steps.c", "if (attack->buttons &&",
                             'if (attack->buttons && strcmp(info->actions.items[action], "snap_kick") &&'),
    "ignores threats from close": ("adaptive/adaptive.c", REACH, REACH + " || event->context == 0"),
}


def fell(reason: Reason, by: str, *measures: str) -> bool:
    return reason["by"] == by and reason["measure"] in measures and reason["candidate"] < reason["baseline"]


def rose(reason: Reason, by: str, *measures: str) -> bool:
    return reason["by"] == by and reason["measure"] in measures and reason["candidate"] > reason["baseline"]


def guards_worse(reason: Reason) -> bool:
    return fell(reason, "opponent", "blocked") or rose(reason, "opponent", "landed")


def defends_worse(reason: Reason) -> bool:
    return guards_worse(reason) or fell(reason, "opponent", "missed", "interrupted")


def attacks_worse(reason: Reason) -> bool:
    return fell(reason, "ai", "landed") or rose(reason, "ai", "blocked", "missed", "interrupted", "punished")


def chooses_worse(reason: Reason) -> bool:
    return attacks_worse(reason) or (fell(reason, "ai", "thrown") and bool(reason["actions"]))


def learns_worse(reason: Reason) -> bool:
    """Its learning serves both its guard and its choice of attack."""
    return defends_worse(reason) or chooses_worse(reason)


RULES: dict[str, Rule] = {
    "learning off": learns_worse,
    "n-grams capped at 1": guards_worse,
    "history never updated": guards_worse,
    "block heights swapped": guards_worse,
    "reinforcement reversed": lambda reason: defends_worse(reason) or fell(reason, "opponent", "punished"),
    "attack model inverted": chooses_worse,
    "forgets each round": learns_worse,
    "reach ignored": lambda reason: rose(reason, "ai", "missed") or fell(reason, "ai", "landed"),
    "counters never run": lambda reason: guards_worse(reason) or fell(reason, "opponent", "punished"),
    "wrong guard now and then": guards_worse,
    "misses some air attacks": lambda reason: defends_worse(reason) and reason["action"] == "flying_kick",
    "wrong guard, seldom": guards_worse,
    "no low guard": lambda reason: guards_worse(reason) and set() < set(reason["actions"]) <= LOW_ATTACKS,
    "a short guard": guards_worse,
    "never punishes": lambda reason: fell(reason, "opponent", "punished"),
    "snap_kick never used": lambda reason: fell(reason, "ai", "thrown") and reason["action"] == "snap_kick",
    "ignores threats from close": lambda reason: guards_worse(reason) and reason["context"] == "close",
}


def faults_are_named(folder: str, first_run: int, runs: int) -> bool:
    """A run with no reason, or whose first is an improvement, is a miss."""
    rows, named = [], 0
    for number, (name, fault) in enumerate({**FAULTS, **SUBTLE, **SMALL, **NEW_FAULTS}.items()):
        ai = plant(folder, number, *fault)
        firsts = [gate(ai, folder, first_run + run, recordings=False)["reasons"][:1] for run in range(runs)]
        right = sum(reason["cost"] > 0 and RULES[name](reason) for first in firsts for reason in first)
        rows.append([name, right, firsts[0][0]["text"] if firsts[0] else "none"])
        named += right
    print_table(["fault", f"named in {runs} runs", "first reason of the first run"],
                [*rows, ["all", f"{named} of {runs * len(rows)}", ""]])
    return 5 * named >= 4 * runs * len(rows)


def noise_is_ignored(folder: str, first_run: int, runs: int) -> bool:
    given = sum(bool(gate(f"adaptive:salt={run + 1}", folder, run, recordings=False)["reasons"])
                for run in range(first_run, first_run + runs))
    print_table(["re-salted runs", "with any reason"], [[runs, given]])
    return 20 * given <= runs


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="of each fault")
    parser.add_argument("--salts", type=int, default=100, help="runs of the re-salted AI")
    parser.add_argument("--first", type=int, default=100, help="the first run, whose seeds start at 10000 times this")
    arguments = parser.parse_args()
    parts = [(faults_are_named, arguments.runs), (noise_is_ignored, arguments.salts)]
    with tempfile.TemporaryDirectory() as folder:
        met = [part(folder, arguments.first, runs) for part, runs in parts if runs > 0]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())

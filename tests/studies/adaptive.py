"""Does `adaptive` gain from learning? Plays it against its frozen self, the personas and the rivals, and with each
learning part switched off. Name some of frozen, personas and rivals to run only those."""

import sys
from statistics import mean

from common import print_table, results

FIRST_SEED = 1000001  # tuning used lower seeds
TUNED_ON = ("rival:boxer", "rival:explorer", "rival:gambler", "rival:veteran")
FROZEN, RELEASE_1 = "adaptive:learn=off", "adaptive:release=1"
PARTS = [f"adaptive:freeze={part}" for part in ("ngrams", "attacks", "regular_tactics", "counter_tactics")]


def compare(agents, opponent, matches, seeds):
    return results("compare", *agents, "--vs", opponent, "--matches", matches, "--seeds", seeds, "--seed", FIRST_SEED)


def win_rates(played, ai):
    """In percent, by opponent."""
    return {row["opponent"]: 100 * row["win_rate"]["value"] for row in played["results"] if row["ai"] == ai}


def shown(estimate):
    return "{:.1f} ({:.1f} to {:.1f})".format(*(100 * estimate[key] for key in ("value", "low", "high")))


def print_by_opponent(played, agents):
    columns = [win_rates(played, ai) for ai in agents]
    print_table(["opponent", *(f"`{ai}`" for ai in agents)],
                [[f"`{name}`", *(f"{column[name]:.1f}" for column in columns)] for name in columns[0]])


def frozen():
    rates = {ai: [compare([ai], FROZEN, matches, seeds)["results"][0]["win_rate"]
                  for matches, seeds in ((1, 1000), (7, 200))] for ai in ("adaptive", RELEASE_1)}
    print_table(["against `learn=off`", "one match", "seven matches"],
                [[f"`{ai}`", *map(shown, both)] for ai, both in rates.items()])
    short, long = rates["adaptive"]
    return short["value"] >= 0.55 and long["value"] >= 0.60


def personas():
    agents = ["adaptive", RELEASE_1, FROZEN, "random"]
    played = compare(agents, "personas", 1, 200)
    print_by_opponent(played, agents)
    return win_rates(played, "adaptive")["all"] >= win_rates(played, RELEASE_1)["all"] - 2


def rivals_in_sessions(matches, seeds):
    print(f"Sessions of {matches}, on {seeds} seeds:\n")
    others = [*PARTS, FROZEN, RELEASE_1]
    played = compare(["adaptive", *others], "rivals", matches, seeds)
    print_by_opponent(played, ["adaptive", FROZEN, RELEASE_1])

    leads = {row["other"]: row["win_rate"] for row in played["differences"]
             if row["ai"] == "adaptive" and row["opponent"] == "all"}
    rows = []
    for ai in ["adaptive", *others]:
        rates = win_rates(played, ai)
        pooled = rates.pop("all")
        set_aside = mean(rate for name, rate in rates.items() if name not in TUNED_ON)
        rows.append([f"`{ai}`", f"{pooled:.1f}", f"{set_aside:.1f}", shown(leads[ai]) if ai in leads else ""])
    print_table(["agent", "all rivals", "those set aside", "`adaptive`'s lead, over all"], rows)

    rates = win_rates(played, "adaptive")
    no_part_hurts = all(leads[ai]["value"] >= 0 for ai in PARTS)
    return 35 <= rates["all"] <= 65 and max(rates.values()) <= 85 and leads[FROZEN]["value"] >= 0.10 and no_part_hurts


def rivals():
    return all([rivals_in_sessions(1, 300), rivals_in_sessions(7, 50)])


STUDIES = {study.__name__: study for study in (frozen, personas, rivals)}

if __name__ == "__main__":
    missed = [name for name in sys.argv[1:] or STUDIES if not STUDIES[name]()]
    sys.exit(f"missed: {', '.join(missed)}" if missed else 0)

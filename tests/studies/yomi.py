"""What `yomi` is worth: against `adaptive` and each persona, with each part turned off, holding a target, and in time.
Name some of strength, parts, target and speed to run only those."""

import statistics
import subprocess
import sys
import tempfile

from common import BUILD, output, print_table, results

TARGET_SEED = 2000001  # the tuning of targets saw only lower ones

PARTS = {
    "nothing": "yomi",
    "the mixer (n-grams in its place)": "yomi:predictor=ngram",
    "prediction": "yomi:predictor=uniform",
    "look-ahead": "yomi:budget=0",
    "second-guessing": "yomi:second_guess=off",
    "all learning": "yomi:learn=off",
}


def rates(ai, *words):
    rows = results("compare", ai, "--vs", "personas", *words)["results"]
    return {row["opponent"]: 100 * row["win_rate"]["value"] for row in rows}


def shown(estimate, factor=1, digits=2):
    return "{:.{n}f} ({:.{n}f} to {:.{n}f})".format(*(factor * estimate[key] for key in ("value", "low", "high")),
                                                    n=digits)


def strength():
    new, old = (rates(ai, "--seeds", 1000) for ai in ("yomi", "adaptive"))
    print_table(["opponent", "`yomi`", "`adaptive`"], [[name, f"{new[name]:.1f}", f"{old[name]:.1f}"] for name in new])
    wins = results("compare", "yomi", "adaptive", "--seeds", 1000)["results"][0]["win_rate"]
    print(f"Against `adaptive` it wins {shown(wins, 100, 1)}%.\n")
    return wins["value"] >= 0.75 and all(new[name] >= old[name] - 5 for name in new)


def parts():
    rows = []
    for name, ai in PARTS.items():
        head = results("compare", ai, "adaptive", "--seeds", 200)["results"][0]
        pooled = results("compare", ai, "--vs", "personas", "--seeds", 50)["results"][-1]
        rows.append([name, f"`{ai}`", shown(head["win_rate"], 100, 1), shown(head["damage_ratio"]),
                     shown(pooled["damage_ratio"])])
    print_table(["turned off", "agent", "wins against `adaptive` (%)", "damage ratio", "against personas"], rows)
    return True


def target_rates(percent, opponents, seeds, matches):
    """The pooled win rate, and a cell that adds the lowest and the highest against one opponent."""
    *rows, pooled = results("compare", f"yomi:target={percent}", "--vs", opponents, "--seed", TARGET_SEED,
                            "--seeds", seeds, "--matches", matches)["results"]
    each = [100 * row["win_rate"]["value"] for row in rows]
    rate = 100 * pooled["win_rate"]["value"]
    return rate, f"{rate:.1f} ({min(each):.0f} to {max(each):.0f})"


def damage_gap(ai):
    """The mean size of a first match's damage balance, against the rivals."""
    rivals = results("compare", "idle", "--vs", "rivals", "--seeds", 1)["results"][:-1]
    with tempfile.TemporaryDirectory() as folder:
        for number, rival in enumerate(rivals * 5):
            output("record", "--p1", rival["opponent"], "--p2", ai, "--player", number, "--seed", TARGET_SEED + number,
                   "-o", f"{folder}/{number}.rbk")
        players = results("compare", "--recorded", folder)["players"]
    return statistics.mean(abs(player["balance"]["value"]) for player in players)


def target():
    rows, held = [], True
    for percent, seeds, matches in (30, 50, 1), (50, 100, 1), (70, 50, 1), (50, 3, 10):
        found = [target_rates(percent, opponents, seeds, matches) for opponents in ("personas", "rivals")]
        rows.append([percent, matches, seeds, *(cell for _, cell in found)])
        held &= all(abs(rate - percent) <= 10 for rate, _ in found)
    print_table(["`target`", "matches a session", "seeds", "wins against personas (%)", "against rivals"], rows)
    print(f"A first match against a rival ends {damage_gap('yomi:target=50'):.0f} damage apart with target=50, "
          f"and {damage_gap('yomi'):.0f} without.\n")
    return held


def speed():
    subprocess.run(["ninja", "-C", BUILD, "tests/studies/latency"], check=True, stdout=subprocess.DEVNULL)
    slow, rate = map(float, subprocess.check_output([BUILD / "tests/studies/latency"]).split())
    print(f"A decision takes {slow} ms at the 99.9th percentile, and matches run at {rate:,.0f} frames a second.\n")
    return slow < 1 and rate >= 100000


if __name__ == "__main__":
    studies = {study.__name__: study for study in (strength, parts, target, speed)}
    sys.exit(not all([studies[name]() for name in sys.argv[1:] or studies]))

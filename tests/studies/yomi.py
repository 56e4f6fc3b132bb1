"""What `yomi` is worth: against `adaptive` and each persona, with each part turned off, holding a target, and in time.
Name some of strength, parts, target and speed to run only those."""

import subprocess
import sys

from common import BUILD, print_table, results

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


def target():
    held = rates("yomi:target=50", "--seeds", 50, "--matches", 10).values()
    print(f"With target=50 it wins from {min(held):.1f} to {max(held):.1f}% against each persona.\n")
    return 40 <= min(held) and max(held) <= 60


def speed():
    subprocess.run(["ninja", "-C", BUILD, "tests/studies/latency"], check=True, stdout=subprocess.DEVNULL)
    slow, rate = map(float, subprocess.check_output([BUILD / "tests/studies/latency"]).split())
    print(f"A decision takes {slow} ms at the 99.9th percentile, and matches run at {rate:,.0f} frames a second.\n")
    return slow < 1 and rate >= 100000


if __name__ == "__main__":
    studies = {study.__name__: study for study in (strength, parts, target, speed)}
    sys.exit(not all([studies[name]() for name in sys.argv[1:] or studies]))

"""How the mixer predicts people whom it was not tuned on: its constants are chosen on two sources, and the third is
scored.

Usage: predictors.py FOLDER, which holds melee.csv, rps.csv and rps_bots.csv.
"""

import csv
import itertools
import re
import sys
import tempfile
from collections import namedtuple
from pathlib import Path

from common import ROOT, plant, print_table, results

VIEWS = "predictors/mix/views.c"
GRID = {"BROAD_PERCENT": [20, 30, 40], "NARROW_PERCENT": [4, 8], "RECENCY_PERCENT": [6, 12], "SLOWNESS": [256, 512]}
THROWS = "RPS"
NO_THROW = len(THROWS)

Score = namedtuple("Score", "blind given_category bits")


def write_throws(games, path):
    """Makes an action table of the people's throws. A round that timed out has no throw."""
    with open(games, newline="") as source, open(path, "w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["session", "frame", "context", "category", "action"])
        for game in csv.DictReader(source):
            contexts = [THROWS.index(throw) if throw in THROWS else NO_THROW for throw in "-" + game["bot_moves"]]
            for frame, (context, throw) in enumerate(zip(contexts, game["player_moves"]), 1):
                if throw in THROWS:
                    table.writerow([game["player"], frame, context, "throw", throw])
    return path


def scores(ai, tables):
    found = {}
    for source, path in tables.items():
        row = results("predict", path, "--ai", ai, "--jobs", 1)["results"][0]
        found[source] = Score(*(row[key]["value"] for key in ["accuracy", "accuracy_given_category", "log_loss_bits"]))
    return found


def mixer_with(setting, folder):
    source = (ROOT / "ai" / VIEWS).read_text()
    edits = []
    for name, value in zip(GRID, setting):
        edits += [re.search(rf"{name} = \d+", source)[0], f"{name} = {value}"]
    return plant(folder, "mixer", VIEWS, *edits) + ",predictor=mix"


def best_setting(by_setting, sources):
    """Each source counts alike, whatever its size."""
    return min(by_setting, key=lambda setting: sum(by_setting[setting][source].bits for source in sources))


def is_as_good(score, other):
    return score.blind >= other.blind and score.given_category >= other.given_category and score.bits <= other.bits


def main():
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    data = Path(sys.argv[1])
    tables = {name: data / name for name in ["melee.csv", "rps.csv", "rps_bots.csv"]}
    for path in tables.values():
        if not path.is_file():
            raise SystemExit(f"{path} is missing\n\n{__doc__}")

    with tempfile.TemporaryDirectory() as folder:
        tables["rps_bots.csv"] = write_throws(tables["rps_bots.csv"], Path(folder, "rps_bots.csv"))
        shipped, released, adaptive = (scores(ai, tables) for ai in ["yomi", "yomi:release=1", "adaptive"])
        by_setting = {setting: scores(mixer_with(setting, folder), tables)
                      for setting in itertools.product(*GRID.values())}

    chosen = {source: best_setting(by_setting, [other for other in tables if other != source]) for source in tables}
    left_out = {source: by_setting[chosen[source]][source] for source in tables}
    agents = {"`yomi`, this source left out": left_out, "`yomi` as shipped": shipped, "`yomi:release=1`": released,
              "`adaptive`": adaptive}
    print_table(["agent", "Melee, blind", "given the category", "bits", "throws", "bits", "throws at bots", "bits"],
                [[name, f"{melee.blind:.1%}", f"{melee.given_category:.1%}", f"{melee.bits:.3f}",
                  f"{rps.blind:.1%}", f"{rps.bits:.3f}", f"{bots.blind:.1%}", f"{bots.bits:.3f}"]
                 for name, (melee, rps, bots) in ((name, found.values()) for name, found in agents.items())])
    print_table(["left out", *GRID], [[source, *setting] for source, setting in chosen.items()])
    sound = sum(all(is_as_good(found[source], adaptive[source]) for source in tables) for found in by_setting.values())
    print(f"{sound} of the {len(by_setting)} settings are at least as good as `adaptive` on every source and measure.")

    beats_adaptive = all(is_as_good(found[source], adaptive[source])
                         for found in [left_out, shipped] for source in tables)
    return not (beats_adaptive and is_as_good(shipped["melee.csv"], released["melee.csv"]))


if __name__ == "__main__":
    sys.exit(main())

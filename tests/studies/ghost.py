"""Does a ghost tell the truth? Clones each persona from ten minutes against `random`, and compares the win rates that
the clone estimates for other AIs with their live ones, and with those from plain playback of the inputs."""

import csv
import itertools
import re
import sys
import tempfile
from pathlib import Path
from statistics import mean

from common import PERSONAS, ROOT, output, print_table, record, results

AIS = ["adaptive", "adaptive:predictor=uniform", "adaptive:predictor=uniform,weigh=damage", "adaptive:learn=off",
       "adaptive:learn=off,tactics=flat", "adaptive:predictor=uniform,tactics=unguarded"]


def playback(recording):
    inputs = (row["p1.input"] for row in csv.DictReader(output("export", recording, "--frames").splitlines()))
    script = recording.with_suffix(".inputs")
    script.write_text("".join(f"{len(list(run))} {held}\n" for held, run in itertools.groupby(inputs)) + "repeat\n")
    return f"script:{script}"


def write_weak_tactics(folder):
    """The usual tactics with equal starting points, and the usual tactics without those that guard."""
    usual = (ROOT / "fixtures/tactics/default.tactics").read_text()
    Path(folder, "tactics").mkdir()
    Path(folder, "tactics/flat.tactics").write_text(re.sub(r"(BEGIN_TACTIC \S+ \d) \d+", r"\1 100", usual))
    Path(folder, "tactics/unguarded.tactics").write_text(re.sub(r"(?s)BEGIN_TACTIC guard.*?END_TACTIC", "", usual))


def win_rates(opponent, seeds, folder):
    rows = results("compare", *AIS, "--vs", opponent, "--seeds", seeds, "--data", folder)["results"]
    return [100 * row["win_rate"]["value"] for row in rows if row["opponent"] == opponent]


def main(seeds=500):
    rows, cells = [], []
    with tempfile.TemporaryDirectory() as folder:
        write_weak_tactics(folder)
        for persona in PERSONAS:
            recording = record(folder, persona, "random", 10)
            ways = [f"persona:{persona}", f"ghost:{recording}", playback(recording)]
            rates = list(zip(*(win_rates(way, seeds, folder) for way in ways)))
            cells += rates
            rows.append([persona] + [" / ".join(f"{rate:.0f}" for rate in three) for three in rates])
    print_table(["live / ghost / playback"] + [f"`{ai}`" for ai in AIS], rows)
    live = [cell[0] for cell in cells]
    middling = sum(20 <= rate <= 80 for rate in live)
    ghost, played = (mean(abs(cell[way] - cell[0]) for cell in cells) for way in (1, 2))
    print(f"Live rates run from {min(live):.0f} to {max(live):.0f}%, and {middling} of {len(live)} lie between 20 and")
    print(f"80%. The ghost is off by {ghost:.1f} points on average, and playback by {played:.1f}.")
    return not (max(live) - min(live) >= 30 and 2 * middling >= len(live) and ghost <= 10 and 2 * ghost < played)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

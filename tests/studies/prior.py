"""What a prior adds to the mixer: each game of a table is predicted with a prior made of all the others.

Usage: prior.py TABLE.csv. A session's name without its last letter names its game.
"""

import csv
import sys
import tempfile
from pathlib import Path

from common import print_table, results

MEASURES = ["accuracy", "accuracy_given_category", "log_loss_bits"]
LEAST_ACCURACY, MOST_BITS = 0.36, 2.95


def write(path, rows):
    with open(path, "w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def cross_validate(rows, folder):
    """Each run scores the whole alphabet: a game's own actions alone would give away what its players never do."""
    prior, held = Path(folder) / "prior.csv", Path(folder) / "held.csv"
    ais = ["yomi", f"yomi:prior={prior}"]
    # Sessions of one row each bring in every name. Their score is measured apart and taken off.
    alphabet = [{**row, "session": f"alphabet {i}"}
                for i, row in enumerate({(row["action"], row["context"]): row for row in rows}.values())]

    def sums(table):
        write(held, table)
        found = results("predict", held, "--ai", ais[0], "--ai", ais[1])["results"]
        by_ai = {row["ai"]: row for row in found}
        return [by_ai[ai][measure]["value"] * len(table) for ai in ais for measure in MEASURES]

    totals = [0.0] * len(ais) * len(MEASURES)
    for game in sorted({row["session"][:-1] for row in rows}):
        write(prior, [row for row in rows if row["session"][:-1] != game])
        both = sums(alphabet + [row for row in rows if row["session"][:-1] == game])
        totals = [total + (whole - part) / len(rows) for total, whole, part in zip(totals, both, sums(alphabet))]
    return totals[:len(MEASURES)], totals[len(MEASURES):]


def main():
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    with open(sys.argv[1], newline="") as file, tempfile.TemporaryDirectory() as folder:
        alone, helped = cross_validate(list(csv.DictReader(file)), folder)
    print_table(["prior", "blind", "given the category", "bits"],
                [[name, f"{blind:.1%}", f"{given:.1%}", f"{bits:.3f}"]
                 for name, (blind, given, bits) in [("none", alone), ("the other games", helped)]])
    return helped[0] < LEAST_ACCURACY or helped[2] > MOST_BITS


if __name__ == "__main__":
    sys.exit(main())

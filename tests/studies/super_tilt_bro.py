"""Can the AIs play a real game? Plays `adaptive` against `random` in Super Tilt Bro., and each against the game's
own AI. RUNBACK_SUPER_TILT_BRO is the path of the ROM."""

import argparse
import sys
from pathlib import Path
from typing import Any

from common import BUILD, print_table, results, super_tilt_bro, with_interval

Row = dict[str, Any]

FIRST_SEED = 1000001
LEAST_WIN_RATE = 0.6
CPUS = [f"cpu:level={level}" for level in (1, 2, 3)]


def print_rows(rows: list[Row]) -> None:
    print_table(["AI", "opponent", "matches", "win rate", "damage balance", "attacks predicted"],
                [[f"`{row['ai']}`", f"`{row['opponent']}`", row["matches"], with_interval(row["win_rate"], 100),
                  with_interval(row["balance"], 1), with_interval(row["accuracy"], 100)] for row in rows])


def main() -> bool:
    parser = argparse.ArgumentParser(prog="./dev study super_tilt_bro", description=__doc__)
    parser.add_argument("--seeds", type=int, default=50, help="against random; each is played from both sides")
    parser.add_argument("--cpu-seeds", type=int, default=5, help="against each level of the game's AI")
    parser.add_argument("--out", metavar="DIR", help="write the report of adaptive against random here")
    parser.add_argument("--runback", metavar="PROGRAM", type=Path, default=BUILD / "runback")
    options = parser.parse_args()

    def compare(*words: object) -> list[Row]:
        return list(results("compare", "adaptive", "random", *super_tilt_bro(), "--seed", FIRST_SEED, *words,
                            program=options.runback)["results"])

    against_random = compare("--seeds", options.seeds, *(["--out", options.out] if options.out else []))[0]
    against_cpus = compare("--seeds", options.cpu_seeds, *(word for cpu in CPUS for word in ("--vs", cpu)))
    print_rows([against_random, *(row for row in against_cpus if row["opponent"] in CPUS)])
    return bool(against_random["win_rate"]["value"] < LEAST_WIN_RATE)


if __name__ == "__main__":
    sys.exit(main())

"""Do ghosts foretell games that weren't written for Runback? Records each player against `adaptive`, forecasts other
AIs from that, and compares the forecasts with real matches of those AIs against the players themselves."""

import argparse
import math
import os
import subprocess
import sys
import tempfile
from collections import namedtuple
from pathlib import Path
from statistics import mean, stdev

from common import BUILD, ROOT, print_table, results, super_tilt_bro, with_interval

CPUS = [f"cpu:level={level}" for level in (1, 2, 3)]
RECORDED_AI = "adaptive"
MOST_ERROR = 10  # points of win rate, as for the duel

# `recorded` counts matches for each player, and `seeds` pairs of matches for each player and AI.
Plan = namedtuple("Plan", "players ais recorded seeds")
PLANS = {
    "engine": Plan([*CPUS, "random", "adaptive:learn=off", "adaptive"], [*CPUS, "random", "adaptive:learn=off"],
                   12, 200),
    "super-tilt-bro": Plan(CPUS, ["adaptive:learn=off", "random"], 8, 5),
}

# Each of `real` and `forecast` is a row of results, with a `win_rate` and a `balance`.
Cell = namedtuple("Cell", "player ai real forecast")


def game_flags(name, folder):
    if name == "super-tilt-bro":
        return [*super_tilt_bro(), "--set", "stock=2"]  # short matches: the emulator is slow
    library = folder / "engine.so"
    subprocess.run([os.environ.get("CC", "cc"), "-O2", "-shared", "-fPIC", f"-I{ROOT}/harness/include",
                    *(ROOT / "docs/examples/engine").glob("*.c"), "-lm", "-o", library], check=True)
    return ["--game", library]


def play(options, folder):
    plan, flags = PLANS[options.game], game_flags(options.game, folder)
    first_seed = 1000000 * options.draw + 1

    def run(*words):
        return results(*words, *flags, program=options.runback)

    for number, player in enumerate(plan.players):
        for seed in range(first_seed + 1000 * number, first_seed + 1000 * number + plan.recorded):
            run("record", "--p1", player, "--p2", RECORDED_AI, "--player", f"player{number}", "--seed", seed,
                "-o", folder / f"{seed}.rbk")
    sample, ghosts = ["--seeds", plan.seeds, "--jobs", options.jobs], folder / "players.ghost"
    run("ghost", folder, "--side", 1, "--jobs", options.jobs, "-o", ghosts)

    for ai in plan.ais:
        rows = run("replay", ghosts, "--ai", ai, "--seed", first_seed + 700000, *sample)["ghost"]["players"]
        forecasts = {row["player"]: row for row in rows}
        for number, player in enumerate(plan.players):
            if player != ai:
                real = run("compare", ai, "--vs", player, "--seed", first_seed + 500000, *sample)["results"][0]
                yield Cell(player, ai, real, forecasts[f"player{number}"])


def mean_with_interval(values):
    """A 95% interval over cells, by a close approximation of Student's t."""
    half = (1.96 + 3 / (len(values) - 1)) * stdev(values) / math.sqrt(len(values))
    return f"{mean(values):.1f} ± {half:.1f}"


def errors(cells, key, scale):
    return [scale * (cell.forecast[key]["value"] - cell.real[key]["value"]) for cell in cells]


def summary_row(cells, about, key, scale):
    signed = errors(cells, key, scale)
    held = sum(cell.forecast[key]["low"] <= cell.real[key]["value"] <= cell.forecast[key]["high"] for cell in cells)
    return [about, mean_with_interval([abs(error) for error in signed]), mean_with_interval(signed),
            f"{held} of {len(cells)}"]


def parse_options(words):
    parser = argparse.ArgumentParser(prog="./dev study ghost_games", description=__doc__)
    parser.add_argument("game", nargs="?", choices=PLANS, default="engine")
    parser.add_argument("--draw", metavar="N", type=int, default=1, help="other seeds; ghosts were tuned on draw 0")
    parser.add_argument("--runback", metavar="PROGRAM", type=Path, default=BUILD / "runback")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    return parser.parse_args(words)


def main(words):
    with tempfile.TemporaryDirectory() as scratch:
        cells = list(play(parse_options(words), Path(scratch)))
    measures = [("win rate, in points", "win_rate", 100), ("damage balance", "balance", 1)]
    print_table(["player", "AI", "real win rate", "forecast", "real balance", "forecast"],
                [[f"`{cell.player}`", f"`{cell.ai}`",
                  *(with_interval(row[key], scale) for _, key, scale in measures for row in (cell.real, cell.forecast))]
                 for cell in cells])
    print_table(["", "mean error", "bias, in the AI's favour", "intervals that hold"],
                [summary_row(cells, *measure) for measure in measures])
    return mean(map(abs, errors(cells, "win_rate", 100))) > MOST_ERROR


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

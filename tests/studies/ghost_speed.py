"""What do ghosts cost? Times fitting an hour of play, and a match of `adaptive` against a ghost, in CPU time. Given an
older build of runback, it times that too, turn about, so that a slow spell of the machine falls on both alike."""

import argparse
import resource
import sys
import tempfile
from pathlib import Path
from statistics import median

from common import BUILD, print_table, results

PLAYERS = ["persona:baiter", "persona:jumper", "persona:poker", "persona:rushdown", "rival:boxer", "rival:veteran"]
MOST_FITTING_SECONDS = 2
SEEDS = 50


def timed(program, *words):
    """The CPU seconds that a command takes, and its results."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    found = results(*words, program=program)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, found


def record_an_hour(program, folder):
    for seed, player in enumerate(PLAYERS, 1):
        name = player.split(":")[1]
        results("record", "--p1", player, "--p2", "adaptive", "--player", name, "--seed", seed, "--max-frames", 36000,
                "-o", folder / f"{name}.rbk", program=program)


def time_fitting(program, folder):
    return timed(program, "record", "--p1", f"ghost:{folder}", "--p2", "idle", "--max-frames", 1,
                 "-o", folder.with_name("one-frame.rbk"), "--force")[0]


def time_play(program, folder):
    """Milliseconds a match and microseconds a frame, against each ten minutes' ghost, with the fitting taken off."""
    seconds = frames = 0
    for recording in sorted(folder.iterdir()):
        compare = ["compare", "adaptive", "--vs", f"ghost:{recording}", "--jobs", 1, "--seeds"]
        few_seconds, few = timed(program, *compare, 1)
        many_seconds, many = timed(program, *compare, 1 + SEEDS)
        seconds += many_seconds - few_seconds
        frames += many["frames"] - few["frames"]
    return 1e3 * seconds / (2 * SEEDS * len(PLAYERS)), 1e6 * seconds / frames


def main(words):
    parser = argparse.ArgumentParser(prog="./dev study ghost_speed", description=__doc__)
    parser.add_argument("older", nargs="?", metavar="OLD_RUNBACK", type=Path)
    parser.add_argument("--runback", metavar="PROGRAM", type=Path, default=BUILD / "runback")
    parser.add_argument("--rounds", type=int, default=3, help="each figure is the median of this many")
    options = parser.parse_args(words)
    builds = {"this build": options.runback} | ({"the older build": options.older} if options.older else {})

    rounds = {name: [] for name in builds}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "hour")
        folder.mkdir()
        record_an_hour(options.older or options.runback, folder)  # a newer build reads an older one's recordings
        for _ in range(options.rounds):
            for name, program in builds.items():
                rounds[name].append((time_fitting(program, folder), *time_play(program, folder)))

    costs = {name: [median(column) for column in zip(*rows)] for name, rows in rounds.items()}
    print_table(["CPU time", "seconds to fit an hour", "milliseconds a match", "microseconds a frame"],
                [[name, *(f"{cost:.2f}" for cost in row)] for name, row in costs.items()])
    fitting, match, _ = costs["this build"]
    return fitting >= MOST_FITTING_SECONDS or any(match > other for _, other, _ in costs.values())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""Does a trend cry wolf? Makes histories of `adaptive` in which only the salt and the seeds change."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from common import output, print_table, results

OPPONENTS = ["--vs", "persona:poker", "--vs", "persona:switcher"]


def save_run(command, number, folder):
    ai, path = f"adaptive:salt={number + 1}", Path(folder, f"{command}-{number}.json")
    words = [ai, "--seeds", 16] if command == "compare" else [
        "--ai", ai, "--baseline", "adaptive", "--max-seeds", 64]
    path.write_text(output(command, *words, *OPPONENTS, "--seed", 1 + 10000 * number, "--json", codes=(0, 1, 3)))
    return path


def count_alarms(paths, length):
    trends = [results("report", *paths[start:start + length], "--trend")
              for start in range(0, len(paths) - length + 1, length)]
    assert all(run["compared"] for trend in trends for run in trend["runs"])
    return len(trends), sum(bool(trend["changes"]) for trend in trends)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="?", type=int, default=1000, help="of compare; a fifth as many are of the gate")
    runs = parser.parse_args().runs
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)  # a failing gate leaves its worst fight here
        for command, count, lengths in ("compare", runs, [2, 10, 100]), ("gate", runs // 5, [2, 10]):
            paths = [save_run(command, number, folder) for number in range(count)]
            rows += [[f"`{command}`", length, *count_alarms(paths, length)] for length in lengths]
    print_table(["results of", "runs in a history", "histories", "with a false alarm"], rows)
    return 20 * sum(row[3] for row in rows) > sum(row[2] for row in rows)


if __name__ == "__main__":
    sys.exit(main())

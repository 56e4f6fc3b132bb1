"""Does the gate cry wolf? Gates `adaptive` against itself with only the salt changed, on other seeds each time."""

import argparse
import sys
import tempfile
from collections import Counter

from common import gate, print_table


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", nargs="?", type=int, default=200)
    parser.add_argument("--recordings", action="store_true", help="gate on the project's recordings as well")
    arguments = parser.parse_args()
    runs = arguments.runs
    with tempfile.TemporaryDirectory() as folder:
        verdicts = Counter(gate(f"adaptive:salt={run + 1}", folder, run, arguments.recordings)["verdict"]
                           for run in range(runs))
    names = ["pass", "inconclusive", "regression"]
    print_table(["runs", *names], [[runs, *(verdicts[name] for name in names)]])
    return 200 * verdicts["regression"] > runs or 200 * verdicts["pass"] < 190 * runs


if __name__ == "__main__":
    sys.exit(main())

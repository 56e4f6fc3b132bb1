"""Does the gate cry wolf? Gates `adaptive` against itself with only the salt changed, on other seeds each time."""

import sys
import tempfile
from collections import Counter

from common import gate, print_table


def main(runs=200):
    with tempfile.TemporaryDirectory() as folder:
        verdicts = Counter(gate(f"adaptive:salt={run + 1}", folder, run)["verdict"] for run in range(runs))
    names = ["pass", "inconclusive", "regression"]
    print_table(["runs", *names], [[runs, *(verdicts[name] for name in names)]])
    return 100 * verdicts["regression"] > runs or 20 * verdicts["inconclusive"] > runs


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

"""How fast does the example Python AI play? Times five recordings of it against `random`, start-up included."""

import os
import shlex
import sys
import tempfile
import time
from statistics import median

from common import ROOT, output

FRAMES = 100000
TARGET = 15000


def main():
    os.environ.update(PYTHONPATH=str(ROOT / "harness/python"), PYTHONDONTWRITEBYTECODE="1")
    ai = "exec:/usr/bin/python3 " + shlex.quote(str(ROOT / "docs/examples/python_ai/counter.py"))
    rates = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(1, 6):
            start = time.monotonic()
            output("record", "--p1", ai, "--p2", "random", "--seed", seed, "--max-frames", FRAMES,
                   "-o", f"{folder}/{seed}.rbk")
            rates.append(FRAMES / (time.monotonic() - start))
    print(f"The median is {median(rates):,.0f} frames a second, and the slowest ran at {min(rates):,.0f}.")
    return median(rates) < TARGET


if __name__ == "__main__":
    sys.exit(main())

"""How fast does a game in a child process run? Times five recordings of each example, start-up included.

Runback and the child take turns, so the figure is per second of the CPU time of both together.
"""

import os
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from statistics import median

from common import ROOT, output, print_table

FRAMES = 100000
TARGET = 30000


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command, folder):
    """The median frames a second of CPU time, and of wall time."""
    rates = []
    for seed in range(1, 6):
        cpu, wall = cpu_seconds(), time.monotonic()
        output("record", "--game", "exec:" + shlex.join(command), "--p1", "adaptive", "--p2", "random", "--seed", seed,
               "--max-frames", FRAMES, "-o", f"{folder}/fight.rbk", "--force")
        rates.append((FRAMES / (cpu_seconds() - cpu), FRAMES / (time.monotonic() - wall)))
    return [median(column) for column in zip(*rates)]


def main():
    os.environ.update(PYTHONPATH=str(ROOT / "harness/python"), PYTHONDONTWRITEBYTECODE="1")
    with tempfile.TemporaryDirectory() as folder:
        msgpack = subprocess.getoutput("pkg-config --silence-errors --cflags --libs msgpack-c ||"
                                       "pkg-config --cflags --libs msgpack")
        subprocess.run([os.environ.get("CC", "cc"), "-O2", ROOT / "docs/examples/c_game/pennies.c",
                        *shlex.split(msgpack), "-o", f"{folder}/pennies"], check=True)
        in_c = measure([f"{folder}/pennies"], folder)
        in_python = measure(["/usr/bin/python3", str(ROOT / "docs/examples/python_game/boxing.py")], folder)
    print_table(["game", "frames a CPU second", "frames a second"],
                [[name, *(f"{rate:,.0f}" for rate in rates)] for name, rates in (("C", in_c), ("Python", in_python))])
    return in_c[0] < TARGET


if __name__ == "__main__":
    sys.exit(main())

"""How `compare` scales: two threads against two processes, and the memory of a million sessions (some minutes).
Name threads or million to run only that."""

import json
import os
import subprocess
import sys
import time
from statistics import median

from common import BUILD


def start(*words):
    return subprocess.Popen([BUILD / "runback", "compare", "adaptive", "random", "--json", *map(str, words)],
                            stdout=subprocess.PIPE)


def rate(*runs):
    began = time.monotonic()
    frames = sum(json.loads(run.communicate()[0])["frames"] for run in [start(*words) for words in runs])
    return frames / (time.monotonic() - began)


def threads():
    ratios = [rate(["--seeds", 600, "--jobs", 2]) /
              rate(["--seeds", 300, "--jobs", 1], ["--seeds", 300, "--jobs", 1, "--seed", 301]) for _ in range(7)]
    print(f"Two threads reach {median(ratios):.0%} of two processes (from {min(ratios):.0%} to {max(ratios):.0%}).")
    return median(ratios) >= 0.9


def million():
    began, run = time.monotonic(), start("--seeds", 500000, "--set", "round_seconds=10")
    sessions = json.load(run.stdout)["results"][0]["sessions"]
    megabytes = os.wait4(run.pid, 0)[2].ru_maxrss / 1024
    print(f"{sessions:,} sessions of ten-second rounds take {megabytes:.0f} MB and {time.monotonic() - began:.0f} s.")
    return sessions == 1000000 and megabytes < 200


if __name__ == "__main__":
    studies = {study.__name__: study for study in (threads, million)}
    sys.exit(not all([studies[name]() for name in sys.argv[1:] or studies]))

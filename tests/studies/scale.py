"""How `compare` scales: two threads against two processes, and the memory of a million sessions. How `gate` does: its
speed on 500 recordings beside the first release's, and its memory on 5,000. Name threads, million, gate or gate_memory
to run only that; each takes some minutes."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from common import BUILD, PERSONAS, first_release, output, print_table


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


def record_matches(folder, count, players, program=BUILD / "runback"):
    """One match each, of the personas by turns against `adaptive`. Nothing was tuned on these seeds."""
    Path(folder).mkdir()
    for number in range(count):
        player = number % players
        output("record", "--p1", f"persona:{PERSONAS[player % len(PERSONAS)]}", "--p2", "adaptive", "--player",
               f"player{player}", "--seed", 700001 + number, "-o", Path(folder, f"{number}.rbk"), program=program)


def gate_cost(program, *words):
    """CPU seconds, peak megabytes and live frames."""
    run = subprocess.Popen([program, "gate", "--ai", "adaptive", "--json", *map(str, words)], stdout=subprocess.PIPE,
                           stderr=subprocess.DEVNULL)
    printed = run.stdout.read()
    _, status, usage = os.wait4(run.pid, 0)
    if os.waitstatus_to_exitcode(status) != 0:
        raise SystemExit(f"this gate should pass: {run.args}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, json.loads(printed).get("frames", 0)


def gate():
    old, new = first_release(), BUILD / "runback"
    record_matches("corpus", 500, len(PERSONAS), program=old)
    rows, ratios = [], []
    for form in ("adaptive", "adaptive:salt=1", "FILE.json --accept", "FILE.json"):
        before, after = (gate_cost(program, "corpus", "--jobs", 1, "--baseline", *form.replace("FILE", name).split())
                         for name, program in (("old", old), ("new", new)))
        ratios.append(before[0] / after[0])
        frames = f"{before[2] / 1e6:.0f} and {after[2] / 1e6:.0f}" if after[2] else ""
        rows.append([f"`{form}`", f"{before[0]:.1f}", f"{after[0]:.1f}", f"{ratios[-1]:.2f}",
                     frames, f"{before[1]:.0f} and {after[1]:.0f}"])
    print_table(["`--baseline`", "0.1.0, CPU s", "today", "times as fast", "million live frames", "MB"], rows)
    return min(ratios) >= 2


def gate_memory():
    rows = []
    for count, players, seeds in ((500, 1, 2048), (5000, 9, 2048), (5000, 5000, 1)):
        corpus = f"{count}-{players}"
        record_matches(corpus, count, players)
        seconds, megabytes, _ = gate_cost(BUILD / "runback", corpus, "--baseline", "adaptive", "--max-seeds", seeds,
                                          "--jobs", 4, "--out", f"{corpus}-report")
        rows.append([f"{count:,}", f"{players:,}", f"{seconds:.0f}", round(megabytes)])
    print_table(["recordings", "players", "CPU s", "MB"], rows)
    return all(row[-1] < 300 for row in rows)


if __name__ == "__main__":
    studies = {study.__name__: study for study in (threads, million, gate, gate_memory)}
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        sys.exit(not all([studies[name]() for name in sys.argv[1:] or studies]))

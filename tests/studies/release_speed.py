"""How much faster are scored matches and full recordings than in the first release?

Both programs run at the same time on one core, so a slow spell of the machine falls on them alike. Each figure is the
median of the rounds' ratios, in frames for each second of CPU time.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from common import BUILD, FIRST_RELEASE, first_release, print_table

SCORED_TARGET, RECORD_TARGET = 1.3, 1.5
FIRST_SEED = 3000001  # far from any that was profiled on
RECORDED_FRAMES = 1000000


def run_together(programs, commands):
    """Gives each program's results and CPU seconds."""
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        outputs = [Path(folder, "results.json") for folder in (first, second)]
        children = []
        for program, command, output in zip(programs, commands, outputs):
            with output.open("w") as file:
                children.append(subprocess.Popen([program, *map(str, command), "--json"], stdout=file,
                                                 cwd=output.parent))
        endings = [os.wait4(child.pid, 0) for child in children]
        if any(status != 0 for _, status, _ in endings):
            raise SystemExit(f"runback {commands[0][0]} failed")
        return [(json.loads(output.read_text()), usage.ru_utime + usage.ru_stime)
                for output, (_, _, usage) in zip(outputs, endings)]


def bench_speeds(programs, scripts):
    runs = run_together(programs, [["bench", *scripts, "--rounds", 1]] * 2)
    speeds = [{speed["name"]: speed["per_second"] for speed in result["speeds"]} for result, _ in runs]
    return {("`bench`: `adaptive` against personas, scored", SCORED_TARGET): [each["compare"] for each in speeds],
            ("`bench`: `record`, full", RECORD_TARGET): [each["record_full"] for each in speeds]}


def command_speeds(programs, command, target, same_result, seed):
    """The first release's `adaptive` is today's `adaptive:release=1`, so with that the results must be the same."""
    speeds = {}
    for ai in ("adaptive", "adaptive:release=1"):
        runs = run_together(programs, [command(name) + ["--seed", seed] for name in ("adaptive", ai)])
        if ai != "adaptive" and runs[0][0][same_result] != runs[1][0][same_result]:
            raise SystemExit(f"{command(ai)[0]} with {ai} differs from {FIRST_RELEASE} in `{same_result}`")
        speeds[f"`{command(ai)[0]}` with `{ai}`", target] = [result["frames"] / seconds for result, seconds in runs]
    return speeds


def compare(ai):
    return ["compare", ai, "--vs", "personas", "--jobs", 1]


def record(ai):
    return ["record", "--p1", "persona:switcher", "--p2", ai, "--max-frames", RECORDED_FRAMES, "-o", "fight.rbk"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", nargs="*", type=Path, metavar="PATH", help="input scripts for `runback bench`")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    programs = [first_release(), BUILD / "runback"]
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    rounds = []
    for seed in range(FIRST_SEED, FIRST_SEED + 1000 * options.rounds, 1000):
        rounds.append(bench_speeds(programs, [path.resolve() for path in options.scripts])
                      | command_speeds(programs, compare, SCORED_TARGET, "frames", seed)
                      | command_speeds(programs, record, RECORD_TARGET, "hash", seed))

    rows, missed = [], False
    for name, target in rounds[0]:
        before, now = zip(*(speeds[name, target] for speeds in rounds))
        ratios = [new / old for old, new in zip(before, now)]
        missed |= median(ratios) < target
        rows.append([name, f"{median(before) / 1e6:.2f} M", f"{median(now) / 1e6:.2f} M",
                     f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})", target])
    print_table(["on one core", FIRST_RELEASE, "now", "times as fast, and the range", "target"], rows)
    return missed


if __name__ == "__main__":
    sys.exit(main())

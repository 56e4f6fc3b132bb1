"""Is input past a limit refused quickly, does a day's recording fit in little memory, and is time linear in size?

Times are CPU seconds, which other work on the machine disturbs least. Name parts to run only those.
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import BUILD, ROOT, print_table

sys.path.append(str(ROOT / "tests/cli"))
from past_limits import GROUPS  # noqa: E402

MB = 10**6
DAY = 24 * 60 * 60 * 60  # frames
MOST_GROWTH = 14  # in time, for ten times the input
RECORD = "runback record --p1 adaptive --p2 random --force"


def timed(command, **options):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, shell=True, **options)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def seconds_of(command):
    return timed(command, check=True, stdout=subprocess.DEVNULL)[1]


def refusals():
    rows, sound = [], True
    for name, group in GROUPS.items():
        times = []
        for command, code, place, cause in group():
            done, seconds = timed(f"ulimit -v {256 * MB // 1024}; {command}", capture_output=True, text=True)
            said = done.stderr + done.stdout
            if done.returncode != code or place not in said or cause not in said or seconds >= 1:
                print(f"missed: `{command}` exited {done.returncode} in {seconds:.2f} s: {said[:300]}", file=sys.stderr)
                sound = False
            times.append(seconds)
        rows.append([name, len(times), f"{max(times):.2f} s"])
    print_table(["past a limit", "cases", "slowest refusal"], rows)
    return sound


def peak_memory(command):
    """In bytes, with the seconds. It is polled: a child's own ru_maxrss would include this interpreter's memory."""
    child = subprocess.Popen(command.split(), stdout=subprocess.DEVNULL)
    peak = 0
    while True:
        lines = Path(f"/proc/{child.pid}/status").read_text().splitlines()
        peak = max([peak] + [int(line.split()[1]) * 1024 for line in lines if line.startswith("VmHWM")])
        ended, status, usage = os.wait4(child.pid, os.WNOHANG)
        if ended:
            break
        time.sleep(0.01)
    if status != 0 or peak == 0:
        raise SystemExit(f"`{command}` failed, or was never measured")
    return peak, usage.ru_utime + usage.ru_stime


def day():
    costs = {name: peak_memory(command) for name, command in [
        ("record", f"{RECORD} --max-frames {DAY} -o day.rbk"),
        ("verify", "runback verify day.rbk"),
        ("export --frames", "runback export day.rbk --frames"),
        ("export --actions", "runback export day.rbk --actions")]}
    print_table([f"24 hours ({Path('day.rbk').stat().st_size / MB:.0f} MB)", "peak memory", "time"],
                [[f"`{name}`", f"{peak / MB:.1f} MB", f"{seconds:.1f} s"] for name, (peak, seconds) in costs.items()])
    return all(peak < 32 * MB for peak, _ in costs.values())


def table(rows, rows_a_session):
    dice = random.Random(1)
    lines = (f"s{row // rows_a_session},{dice.randrange(4)},a{dice.randrange(12)}\n" for row in range(rows))
    Path("table.csv").write_text("session,context,action\n" + "".join(lines))
    return "runback predict table.csv --ai adaptive"


def script(lines):
    Path("long.inputs").write_text("1 forward\n1 down kick\n" * (lines // 2))
    return f"runback record --p1 script:long.inputs --p2 idle --max-frames {lines} -o script.rbk --force"


def growth():
    rows, sound = [], True
    for name, size, command_for in [
        ("`record`, frames", 50_000, lambda frames: f"{RECORD} --max-frames {frames} -o {frames}.rbk"),
        ("`verify`, frames", 50_000, lambda frames: f"runback verify {frames}.rbk"),
        ("`export --frames`, frames", 50_000, lambda frames: f"runback export {frames}.rbk --frames"),
        ("`predict`, rows of one session", 20_000, lambda count: table(count, count)),
        ("`predict`, rows in sessions of 5", 10_000, lambda count: table(count, 5)),
        ("`record`, lines of a script", 50_000, script),
    ]:
        small, large = (min(map(seconds_of, [command_for(count)] * 3)) for count in (size, 10 * size))
        rows.append([name, f"{size:,}", f"{small:.3f} s", f"{large:.3f} s", f"{large / small:.1f}"])
        sound &= large / small <= MOST_GROWTH
    print_table(["input", "size", "time", "at ten times the size", "ratio"], rows)
    return sound


def main():
    parts = {part.__name__: part for part in [refusals, day, growth]}
    os.environ["PATH"] = f"{BUILD}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        return not all([parts[name]() for name in sys.argv[1:] or parts])


if __name__ == "__main__":
    sys.exit(main())

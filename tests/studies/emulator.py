"""How much does Runback add to the emulator's own time? It needs the ROM of Super Tilt Bro., as its argument.

Both times come from the same run, so a busy machine slows them alike.
"""

import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from common import BUILD, ROOT, print_table

RUNS = [
    "record --p1 adaptive --p2 cpu:level=3 --matches 3 --seed 1000001 -o a.rbk",
    "verify a.rbk --jobs 1",
    "compare adaptive random --seeds 2 --seed 1000001 --jobs 1",
]


def build_timed_core(folder: str) -> Path:
    nestopia = next(Path("/usr/lib").glob("**/libretro/nestopia_libretro.so"))
    core = Path(folder, "timed_core.so")
    subprocess.run([os.environ.get("CC", "cc"), "-O2", "-shared", "-fPIC", "-D_GNU_SOURCE",
                    ROOT / "tests/studies/timed_core.c", "-Wl,--no-as-needed", nestopia,
                    f"-Wl,-rpath,{nestopia.parent}", "-o", core], check=True)
    return core


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(run: str, flags: list[str], folder: str) -> tuple[int, int, float, float]:
    """The frames in the results, all that the core ran, its CPU time for them, and the whole process's."""
    before = children_seconds()
    done = subprocess.run([BUILD / "runback", *run.split(), *flags, "--json"], cwd=folder, capture_output=True,
                          text=True)
    whole = children_seconds() - before
    times = re.findall(r"core: (\d+) frames, (\S+) seconds", done.stderr)
    if done.returncode != 0 or len(times) != 1:
        raise SystemExit(f"runback {run} should exit with 0 and load the core once: {done.stderr}")
    results = json.loads(done.stdout)
    return results.get("files", [results])[0]["frames"], int(times[0][0]), float(times[0][1]), whole


def main(rom: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        flags = ["--game", "super-tilt-bro", "--set", f"rom={Path(rom).resolve()}",
                 "--set", f"core={build_timed_core(folder)}"]
        measured = {run: measure(run, flags, folder) for run in RUNS}
    print_table(["command", "frames", "frames emulated", "frames a CPU second", "added to the core's time"],
                [[f"`{run.split()[0]}`", f"{frames:,}", f"{emulated:,}", f"{frames / whole:,.0f}",
                  f"{whole / core - 1:.1%}"]
                 for run, (frames, emulated, core, whole) in measured.items()])
    return any(whole >= 1.1 * core for _, _, core, whole in measured.values())


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else "usage: ./dev study emulator super-tilt-bro.nes")

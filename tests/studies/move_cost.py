"""How much does noting each move's outcome slow `compare`? Counts instructions, since time varies more."""

import subprocess
import sys
import tempfile
from pathlib import Path

from common import BUILD, print_table

COLLECTORS = ["action_logs_note", "move_counts_add_log", "move_table_add", "move_table_json", "describe_moves"]
RUNS = [
    "adaptive --vs personas --seeds 4",
    "random persona:masher --seeds 40",
    "random random --seeds 1 --game brawl --set battle=skirmish",
]


def instructions(run: str, within: list[str]) -> int:
    """Inside these functions and all that they call; or with none, in the whole program."""
    with tempfile.TemporaryDirectory() as folder:
        profile = Path(folder, "profile")
        toggles = [f"--toggle-collect={name}" for name in within]
        subprocess.run(["valgrind", "--tool=callgrind", f"--callgrind-out-file={profile}", *toggles, BUILD / "runback",
                        "compare", *run.split(), "--seed", "1000001", "--jobs", "1"], check=True, capture_output=True)
        lines = profile.read_text().splitlines()
    if within and not all(any(line.endswith(f") {name}") for line in lines) for name in within):
        raise SystemExit(f"one of {', '.join(within)} was renamed or inlined, so it can't be counted")
    return next(int(line.split()[1]) for line in lines if line.startswith("totals:"))


def slowdown(run: str) -> float:
    collecting = instructions(run, COLLECTORS)
    return collecting / (instructions(run, []) - collecting)


def main() -> bool:
    slowdowns = {run: slowdown(run) for run in RUNS}
    print_table(["`compare`", "more instructions"], [[f"`{run}`", f"{share:.1%}"] for run, share in slowdowns.items()])
    return max(slowdowns.values()) >= 0.05


if __name__ == "__main__":
    sys.exit(main())

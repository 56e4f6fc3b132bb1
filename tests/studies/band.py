"""Whether `gate --band 35,65` passes an AI that aims for half its matches, and fails the others."""

import tempfile

from common import print_table, results

RUNS = 10
EXPECTED = {"yomi:target=50": "pass", "yomi": "regression", "idle": "regression"}


def band_check(ai: str, run: int, folder: str) -> dict:
    """No two runs share a seed."""
    found = results("gate", "--ai", ai, "--vs", "personas", "--band", "35,65", "--seed", 1 + 10000 * run,
                    "--out", folder, codes=(0, 1, 3))
    return found["checks"][0]


def main() -> int:
    rows, missed = [], 0
    with tempfile.TemporaryDirectory() as folder:
        for ai, verdict in EXPECTED.items():
            checks = [band_check(ai, run, folder) for run in range(RUNS)]
            right = sum(check["verdict"] == verdict for check in checks)
            rates = [100 * check["candidate"] for check in checks]
            missed += RUNS - right
            rows.append([f"`{ai}`", verdict, f"{right} of {RUNS}", f"{min(rates):.1f} to {max(rates):.1f}",
                         max(check["seeds"] for check in checks)])
    print_table(["AI", "verdict", "runs", "wins (%)", "most seeds"], rows)
    return int(missed > 0)


if __name__ == "__main__":
    raise SystemExit(main())

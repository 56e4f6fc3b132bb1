"""How long does a passing gate take? Times five over an hour of recordings, ten minutes each of six personas."""

import sys
import tempfile
import time
from statistics import median

from common import PERSONAS, record, results


def main():
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        for persona in PERSONAS[:6]:
            record(folder, persona, "adaptive", 10)
        for salt in range(1, 6):
            start = time.monotonic()
            results("gate", folder, "--ai", f"adaptive:salt={salt}", "--baseline", "adaptive", "--jobs", 2)
            seconds.append(time.monotonic() - start)
    print(f"The median is {median(seconds):.1f} s, and the slowest took {max(seconds):.1f} s.")
    return median(seconds) >= 10


if __name__ == "__main__":
    sys.exit(main())

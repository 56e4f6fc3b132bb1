"""Runs the program that is inside the package, as `runback` or `python -m runback`."""

import os
import signal
import sys
from pathlib import Path


def main() -> None:
    program = Path(__file__).with_name("runback")
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.execv(program, ["runback", *sys.argv[1:]])
    except OSError as fault:
        print(f"runback: cannot run {program}: {fault.strerror}; install the package with `pip install`",
              file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()

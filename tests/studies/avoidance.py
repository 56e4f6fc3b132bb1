"""Is an avoidance query as quick as DetourCrowd's? It needs Debian's librecast-dev, which Runback itself never uses."""

import subprocess
import sys

from common import BUILD, ROOT


def main():
    program = BUILD / "detour"
    subprocess.run(["c++", "-O2", f"-I{ROOT}/harness", f"-I{ROOT}/harness/include", "-I/usr/include/recastnavigation",
                    ROOT / "tests/studies/detour.cpp", BUILD / "harness/tools/libtools.a",
                    BUILD / "harness/librunback_base.a", "-lDetourCrowd", "-o", program], check=True)
    own, theirs = map(float, subprocess.check_output([program]).split())
    print(f"A query with six neighbours takes {own / 1000:.2f} µs, and DetourCrowd's {theirs / 1000:.2f} µs.")
    return own > theirs


if __name__ == "__main__":
    sys.exit(main())

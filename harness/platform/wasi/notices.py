"""Gathers the licences of other people's code in a page: notices.py OUTPUT [NAME FILE]..."""

import re
import sys
from pathlib import Path

# Debian's copyright files also cover the packaging and the command-line tools, neither of which is in a page.
NOT_IN_A_PAGE = re.compile(r"\AFiles: debian/|^License: GPL", re.MULTILINE)


def notice(name: str, file: Path) -> str:
    paragraphs = file.read_text(encoding="utf-8").strip().split("\n\n")
    kept = [paragraph for paragraph in paragraphs if not NOT_IN_A_PAGE.search(paragraph)]
    return "\n\n".join([f"{name}\n{'=' * len(name)}", *kept]) + "\n"


if __name__ == "__main__":
    output, *pairs = sys.argv[1:]
    notices = [notice(name, Path(file)) for name, file in zip(pairs[::2], pairs[1::2])]
    Path(output).write_text("\n".join(notices), encoding="utf-8")

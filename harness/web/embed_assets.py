"""Writes the C table of assets.h: embed_assets.py OUTPUT [FILE]..."""

import sys
from pathlib import Path

ESCAPES = [f"\\{byte:03o}" for byte in range(256)]


def row(file: Path) -> str:
    """A string compiles many times faster than a list of numbers."""
    contents = file.read_bytes()
    return f'{{"{file.name}", {{"{"".join(ESCAPES[byte] for byte in contents)}", {len(contents)}}}}},\n'


def table(files: list[Path]) -> str:
    if not files:
        return "const rbk_files web_assets = {0};\n"
    rows = "".join(map(row, files))
    return f"static const rbk_file files[] = {{\n{rows}}};\nconst rbk_files web_assets = {{files, RBK_COUNT(files)}};\n"


if __name__ == "__main__":
    output, *files = map(Path, sys.argv[1:])
    output.write_text('#include "web/assets.h"\n' + table(files), encoding="utf-8")

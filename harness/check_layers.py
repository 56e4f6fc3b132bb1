"""Fails the build if a folder uses one that comes after it, or reaches the system without platform/.

usage: check_layers.py ROOT NM [FOLDER=STATIC_LIBRARY]...
"""
import re
import subprocess
import sys
from pathlib import Path
from typing import Dict, Iterator, Optional

# A folder uses only those before it. `include` holds the public headers.
ORDER = ('include core platform session retro games adapters recording import env ai web reports run tools view '
         'cli').split()
INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)')
SYSTEM_HEADER = re.compile(r'(sys|linux|net|netinet|arpa|mach)/.*|(dirent|dlfcn|fcntl|ftw|glob|netdb|poll|pthread|pwd|'
                           r'sched|semaphore|signal|spawn|termios|threads|time|unistd|windows)\.h')
# These need no system header, so only the objects show them.
SYSTEM_CALL = re.compile(r'_?(fopen|freopen|fseeko?|ftello?|tmpfile|rename|remove|popen|system|realpath|mkdtemp)(64)?')


def folder_of(path: Path) -> str:
    return path.parts[1] if path.parts[0] == 'harness' else path.parts[0]


def find_header(root: Path, source: Path, name: str) -> Optional[Path]:
    """The project's own header that the name stands for, from the root; None for a library's."""
    for start in (str(source.parent), 'harness/include', 'harness', '.', 'ai', 'harness/view'):
        header = (root / start / name).resolve()
        if header.is_file() and root in header.parents:
            return header.relative_to(root)
    return None


def include_fault(root: Path, source: Path, name: str) -> Optional[str]:
    user = folder_of(source)
    header = find_header(root, source, name)
    if header is None:
        if SYSTEM_HEADER.fullmatch(name) and user != 'platform':
            return 'only platform/ may include a header of the system; add a call there'
        if name.startswith('SDL') and source.parts[:3] != ('harness', 'view', 'sdl'):
            return 'only view/sdl/ may include SDL'
        return None

    used = folder_of(header)
    if user == 'ai' and used not in ('ai', 'include'):
        return 'ai/ may include only the public headers and its own'
    if used not in ORDER[:ORDER.index(user) + 1]:
        return f'{user}/ may not use {used}/, which does not come before it'
    return None


def source_faults(root: Path) -> Iterator[str]:
    paths = [path for top in ('harness', 'ai', 'reports') for path in (root / top).rglob('*.[ch]')]
    for source in sorted(path.relative_to(root) for path in paths):
        if folder_of(source) not in ORDER:
            yield f'{source}: its folder has no place in ORDER, in harness/check_layers.py'
            continue
        for number, line in enumerate((root / source).read_text(encoding='utf-8').split('\n'), 1):
            include = INCLUDE.match(line)
            fault = include_fault(root, source, include[1]) if include else None
            if include and fault:
                yield f'{source}:{number}: {include[1]}: {fault}'


def call_faults(nm: str, libraries: Dict[str, str]) -> Iterator[str]:
    """Any folder may include a public header, so only the objects show whose functions it calls."""
    owners = {}
    calls = []
    for folder, library in libraries.items():
        listing = subprocess.run([nm, '-A', '-P', '-g', library], check=True, stdout=subprocess.PIPE, text=True).stdout
        for member, symbol, kind in re.findall(r'([^/\[\n]+)\]: (\S+) (\w)', listing):
            if kind == 'U':
                calls.append((folder, member, symbol))
            elif kind in 'TDRB':
                owners[symbol] = folder

    for user, member, symbol in calls:
        used = owners.get(symbol, user)
        if ORDER.index(used) > ORDER.index(user):
            yield f'{member}: {symbol}: {user}/ may not use {used}/, which does not come before it'
        if SYSTEM_CALL.fullmatch(symbol) and user != 'platform':
            yield f'{member}: {symbol}: only platform/ may call the system; use its headers'


def main() -> None:
    root, nm, *pairs = sys.argv[1:]
    libraries = {folder: library for folder, _, library in (pair.partition('=') for pair in pairs)}
    faults = [*source_faults(Path(root).resolve()), *call_faults(nm, libraries)]
    if faults:
        sys.exit('\n'.join(faults + ['The order of the folders is: ' + ', '.join(ORDER[1:])]))


if __name__ == '__main__':
    main()

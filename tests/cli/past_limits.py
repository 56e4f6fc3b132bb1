"""Inputs that pass each limit of docs/reference/limits.md, for tests/cli/limits_test.c and for tests/studies/limits.py.

`past_limits.py GROUP` writes one group's files into the current folder, and prints its cases as JSON. It needs
`runback` on the PATH. A case is a shell command, its exit code, and the place and the cause that it must name.
"""

import gzip
import json
import struct
import subprocess
import sys
import zlib
from pathlib import Path

MIB = 1 << 20
RECORD = "runback record --p1 idle --p2 idle --max-frames 60 -o new.rbk"
NESTED = b"\x91" * 100_000 + b"\0"


def write(name, contents):
    Path(name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return name


def giant(name, size=4096 * MIB):
    with open(name, "wb") as file:
        file.truncate(size)
    return name


def numbered(line, count):
    return "".join(line.replace("@", str(number)) for number in range(count))


def counted(marker, count, body):
    """A msgpack text (0xdb), array (0xdd) or map (0xdf)."""
    return struct.pack(">BI", marker, count) + body


def text(word):
    return counted(0xdb, len(word), word.encode())


def zeroes(count):
    return counted(0xdd, count, bytes(count))


def overridden(record, key, value):
    """The first of two equal keys counts."""
    count, rest = (record[2], record[3:]) if record[0] == 0xde else (record[0] & 15, record[1:])
    return counted(0xdf, count + 1, text(key) + value + rest)


def bomb():
    """Inflates to 1 GiB."""
    stream = zlib.compressobj(wbits=31)
    first, block = (stream.compress(bytes(MIB)) + stream.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + block * 1023


def member(record):
    return gzip.compress(record, 1)


def recordings():
    subprocess.run(RECORD.replace("new", "sound").split(), check=True, stdout=subprocess.DEVNULL)
    stream = zlib.decompressobj(31)
    header = stream.decompress(Path("sound.rbk").read_bytes())
    chunk = zlib.decompressobj(31).decompress(stream.unused_data)
    for name, bad, cause in [("bomb", bomb(), "limit of 32 MiB"), ("nested", member(NESTED), "more than 32 deep"),
                             ("values", member(zeroes(4 * MIB)), "limit of 4194304 values")]:
        yield f"runback verify {write(f'{name}.rbk', bad)}", 2, f"{name}.rbk: byte 0", cause
        late = write(f"late-{name}.rbk", member(header) + bad)
        yield f"runback verify {late}", 1, f"{late}: byte {len(member(header))}", cause
    many = "has more items than its limit"
    pairs = counted(0xdf, 1025, b"\xa1k\xa1v" * 1025)
    for key, value, cause in [("tags", pairs, many), ("settings", pairs, many), ("data", pairs, many),
                              ("buttons", zeroes(32), many), ("fields", zeroes(2**18 + 1), many),
                              ("actions", zeroes(2**18 + 1), many),
                              ("seats", b"\x92\x01\xcd\x20\x01", "holds a number that is out of range"),
                              ("game", text("x" * (MIB + 1)), "holds text that is longer than the limit of 1 MiB")]:
        path = write(f"{key}.rbk", member(overridden(header, key, value)))
        yield f"runback verify {path}", 2, f"{path}: byte 0", f"'{key}' {cause}"
    for name, record, cause in [("count", overridden(chunk, "count", b"\xce\0\x20\0\0"), "'count' holds a number"),
                                ("promise", b"\xdd\xff\xff\xff\xff", "cut short")]:
        path = write(f"{name}.rbk", member(header) + member(record))
        yield f"runback verify {path}", 1, f"{path}: byte {len(member(header))}", cause
    yield f"{RECORD} $(seq -f '--tag k%g=v' 1025)", 2, "new.rbk: ", f"'tags' {many}"
    Path("deep", *"d" * 33).mkdir(parents=True)
    yield "runback verify deep", 2, "deep/d/d", "more than 32 deep"


def definitions():
    use = {"inputs": f"{RECORD} --p1 script:", "fgt": f"{RECORD} --set p1.fighter=", "stage": f"{RECORD} --set stage=",
           "tactics": f"{RECORD} --p1 adaptive:tactics=", "persona": f"{RECORD} --p1 persona:",
           "scenario": "runback gate --ai idle --baseline idle ", "ini": "runback gate --config "}
    for ending, command in use.items():
        if ending == "inputs":
            yield command + giant("giant.inputs"), 2, "giant.inputs: ", "limit of 64 MiB"
        else:
            yield command + write(f"large.{ending}", "\n" * (MIB + 1)), 2, f"large.{ending}: ", "limit of 1 MiB"
    bone, rules = "bone b root 9\n", "behaviour b\n"
    uses = "".join(f"behaviour b{depth + 1}\nelse use b{depth}\n" for depth in range(5))
    for number, (ending, contents, cause) in enumerate([
        ("inputs", "1\n" + "1" * 60 * MIB + "\n", "limit of 4096 bytes"),
        ("inputs", "1" + " kick" * 64 + "\n", "limit of 64 words"),
        ("inputs", f"{2**30}\n1\n", "limit of 1073741824 frames"),
        ("stage", f"stage {'n' * 65}\n", "limit of 64 bytes"),
        ("fgt", numbered("bone b@ root 9\n", 33), "at most 32 'bone'"),
        ("fgt", bone + numbered("part p@ sphere b 9 ffffff\n", 33), "at most 32 'part'"),
        ("fgt", numbered("pose p@\n", 97), "at most 96 'pose'"),
        ("fgt", numbered("attack a@ kick low\n", 17), "at most 16 'attack'"),
        ("fgt", "pose p\nmove stand\n" + numbered("keys @ p\n", 17), "at most 16 keys"),
        ("tactics", numbered("BEGIN_TACTIC t@ 0 9\nAttack\nEND_TACTIC\n", 64) + "BEGIN_TACTIC t 0 9\n", "64 tactics"),
        ("tactics", "BEGIN_TACTIC t 0 9\n" + "Attack\n" * 17, "at most 16 steps"),
        ("persona", numbered("behaviour b@\n", 33), "at most 32 behaviours"),
        ("persona", rules + "if threat then done\n" * 17, "at most 16 rules"),
        ("persona", rules + "if " + "threat and " * 6 + "threat then done\n", "at most 6 parts"),
        ("persona", rules + "task b\n" * 33, "at most 32 opportunities"),
        ("persona", rules + "if threat then script combo\n" * 9, "at most 8 scripts"),
        ("persona", "pattern kick\n" * 9, "at most 8 patterns"),
        ("persona", "pattern" + " kick" * 33 + "\n", "at most 32 sets"),
        ("persona", "behaviour b0\n" + uses, "at most 4 deep"),
        ("scenario", "set delay=1\n" * 65, "at most 64 'set'"),
        ("scenario", "seeds 100001\n", "1 to 100000,"),
        ("scenario", "frames 10000001\n", "1 to 10000000,"),
    ]):
        path, last_line = write(f"{number}.{ending}", contents), contents.count("\n")
        yield use[ending] + path, 2, f"{path}:{last_line}: ", cause
    Path("data/stages").mkdir(parents=True)
    for number in range(65):
        write(f"data/stages/s{number}.stage", "stage s\ncircle 9000\n")
    yield f"{RECORD} --data data", 2, "stages", "from 1 to 64"


def long_slippi_game():
    """Large enough to hold as many frames as its one event claims."""
    start = bytearray(b"\x36" + bytes(0xdf))
    start[0x66 + 2 * 0x24] = start[0x66 + 3 * 0x24] = 3
    events = b"\x35\x0a\x36\0\xdf\x37\0\x30\x38\0\x11" + start + struct.pack(">Bi", 0x38, MIB - 123) + bytes(19 * MIB)
    return b"{U\x03raw[$U#l" + struct.pack(">I", len(events)) + events


def tables():
    predict = "runback predict --ai repeat"
    for path in [giant("giant.csv"), giant("giant.slp")]:
        yield f"{predict} {path}", 2, f"{path}: ", "limit of 64 MiB"
    for name, contents, line, cause in [
        ("header", "x" * 2 * MIB, 1, "limit of 1 MiB"),
        ("row", "frame,action\n1," + "x" * 2 * MIB, 2, "limit of 1 MiB"),
        ("quote", 'frame,action\n1,"jab\n' + "2,jab\n" * MIB, 2, "limit of 1 MiB; does a quote open"),
        ("actions", "action\n" + numbered("@\n", 2**18 + 1), 2**18 + 2, "262144 different actions"),
        ("contexts", "context,action\n" + numbered("@,a\n", 2**18 + 1), 2**18 + 2, "262144 different contexts"),
        ("sessions", "session,action\n" + numbered("@,a\n", 100_001), 100_002, "100000 sessions"),
    ]:
        yield f"{predict} {write(f'{name}.csv', contents)}", 2, f"{name}.csv:{line}: ", cause
    yield f"runback info {write('long.slp', long_slippi_game())}", 1, "long.slp: byte 250: ", "limit of 1048576 frames"


def agents():
    for path, cause in [(giant("giant.memory"), "limit of 64 MiB"), (write("nested.memory", NESTED), "32 deep"),
                        (write("values.memory", zeroes(4 * MIB)), "limit of 4194304 values")]:
        yield f"{RECORD} --p1 adaptive:memory={path}", 2, path, cause
    subprocess.run(f"{RECORD} --p1 adaptive --save-p1 small.memory && rm new.rbk", shell=True, check=True,
                   capture_output=True)
    write("large.memory", overridden(Path("small.memory").read_bytes(), "spare", text("x" * 31 * MIB)))
    yield f"{RECORD} --p1 adaptive:memory=large.memory", 2, "new.rbk: ", "limit of 31 MiB"
    for name, answer, cause in [("nested", NESTED[-99:], "32 deep"), ("values", zeroes(4 * MIB), "4194304 values")]:
        write(name, b"\x92\xa5hello" + answer)
        yield f"{RECORD} --p1 'exec:cat {name}'", 2, "at `hello`", cause


def json_files():
    deep = write("deep.json", "[" * 100_000)
    yield f"runback report {deep} --out page", 2, "deep.json: line 1", "maximum parsing depth"
    yield f"runback report {giant('giant.json')} --out page", 2, "giant.json: ", "limit of 1024 MiB"
    yield f"runback gate --ai idle --vs idle --baseline {deep}", 2, "deep.json:1", "maximum parsing depth"
    yield "runback gate --ai idle --vs idle --baseline giant.json", 2, "giant.json: ", "limit of 64 MiB"


GROUPS = {group.__name__: group for group in [recordings, definitions, tables, agents, json_files]}

if __name__ == "__main__":
    json.dump(list(GROUPS[sys.argv[1]]()), sys.stdout)

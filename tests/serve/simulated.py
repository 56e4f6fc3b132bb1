"""A running server, and recordings such as its page sends. A script stands in for the person."""

import copy
import functools
import gzip
import http.client
import json
import re
import secrets
import subprocess
from pathlib import Path
from typing import Any, Dict, List, Optional, Tuple

import msgpack  # type: ignore

Records = List[Dict[str, Any]]

AIS = ("adaptive", "random")
SHORT_ROUNDS = ("--set", "round_seconds=8")
BLIND = ("--blind", *AIS, "--matches", "2", *SHORT_ROUNDS)
FOLDER = Path("playtest")


def runback(*words: str, code: int = 0) -> "subprocess.CompletedProcess[str]":
    done = subprocess.run(["runback", *words], capture_output=True, text=True, timeout=120)
    assert done.returncode == code, done
    return done


class Server:
    def __init__(self, *flags: str) -> None:
        self.flags = flags
        self.port = 0
        self.start()

    def start(self) -> None:
        command = ["runback", "serve", *self.flags, "--folder", str(FOLDER), "--port", str(self.port), "--quiet"]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        self.links = self.process.stdout.readline() + self.process.stdout.readline()
        found = re.fullmatch(r"Playtesters: http://127.0.0.1:(\d+)/\?key=(\w+)\nResults: \S+key=(\w+)\n", self.links)
        assert found, self.links
        self.port, self.key, self.organiser_key = int(found[1]), found[2], found[3]

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.communicate()
        assert self.process.returncode == 0

    def request(self, method: str, address: str, body: Any = None) -> Tuple[int, str]:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request(method, address, body)
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def post(self, route: str, participant: str, body: Any = None) -> Tuple[int, Dict[str, Any]]:
        status, text = self.request("POST", f"/{route}?key={self.key}&participant={participant}", body)
        return status, json.loads(text)

    def join(self, participant: str) -> int:
        status, answer = self.post("join", participant)
        assert status == 200, answer
        return int(answer["first"])

    def upload(self, records: Records) -> Tuple[int, Dict[str, Any]]:
        return self.post("upload", records[0]["tags"]["participant"], packed(records))

    def results(self) -> str:
        status, page = self.request("GET", f"/results?key={self.organiser_key}")
        assert status == 200, page
        return page


def new_id() -> str:
    return secrets.token_hex(8)


def unpacked(path: Path) -> Records:
    with gzip.open(path) as file:
        return list(msgpack.Unpacker(file, raw=False))


def packed(records: Records) -> bytes:
    return b"".join(gzip.compress(msgpack.packb(record), 1, mtime=0) for record in records)


@functools.lru_cache(maxsize=None)
def recorded(ai: str, matches: int, flags: Tuple[str, ...]) -> Records:
    path = Path(f"{new_id()}.rbk")
    runback("record", "--p1", "script:combo", "--p2", ai, "--matches", str(matches), "-o", str(path),
            *SHORT_ROUNDS, *flags)
    return unpacked(path)


def session(participant: str, part: Optional[str], ai: str, matches: int = 1, *flags: str,
            answers: Optional[Dict[str, str]] = None) -> Records:
    """One participant's sessions of one part share an id, and a longer one extends a shorter."""
    header, *chunks, end = recorded(ai, matches, flags)
    header = copy.deepcopy(header)
    header["sides"][0] = {"agent": None, "release": None, "player": "Sam", "memory": b""}
    header["tags"] = {"participant": participant, **({"playtest": part} if part else {})}
    header["id"] = participant + (part or "open").encode().hex().ljust(16, "0")
    return [header, *chunks, {**end, "header": header, "answers": answers or {}}]


def stored() -> Dict[str, Dict[str, Any]]:
    """Each stored session's end marker, by its id."""
    ends = [unpacked(path)[-1] for path in FOLDER.glob("*.rbk")]
    by_id = {end["header"]["id"]: end for end in ends}
    assert len(by_id) == len(ends), "a session is stored twice"
    return by_id

"""The tests of `runback serve`. Each runs in an empty folder, with `runback` on the path.

usage: cases.py NAME
"""

import copy
import gzip
import http.client
import json
import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, Dict, List, Tuple

from simulated import (AIS, BLIND, FOLDER, SHORT_ROUNDS, Records, Server, new_id, packed, runback, session, stored,
                       unpacked)

ANSWERS = {"smarter": "this", "harder": "other", "fun": "neither"}
OTHER_ANSWERS = {"smarter": "other", "harder": "this", "fun": "neither"}
MIB = 1 << 20


def must_refuse(reply: Tuple[int, Dict[str, Any]], status: int, reason: str) -> None:
    assert reply[0] == status and reason in reply[1]["error"], (reply, status, reason)
    assert not any(ai in reply[1]["error"] for ai in AIS), reply


def must_store(reply: Tuple[int, Dict[str, Any]], outcome: str, held: Records) -> None:
    assert reply == (200, {"stored": outcome, "frames": held[-1]["frames"]}), reply


def whole_playtest(participant: str, first: int) -> List[Records]:
    """What the page uploads, in order."""
    parts = (("first", AIS[first], ANSWERS), ("second", AIS[1 - first], OTHER_ANSWERS))
    return [session(participant, "warm-up", "script:combo"),
            *(session(participant, part, ai, matches) for part, ai, _ in parts for matches in (1, 2)),
            *(session(participant, part, ai, 2, answers=answers) for part, ai, answers in parts)]


class Crowd:
    """Playtesters who retry as the page does."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.acknowledged: List[Records] = []
        self.progress = threading.Semaphore(0)
        self.dropped = 0

    def send(self, route: str, participant: str, body: bytes) -> Dict[str, Any]:
        deadline = time.monotonic() + 120
        while time.monotonic() < deadline:
            try:
                status, answer = self.server.post(route, participant, body)
            except (OSError, http.client.HTTPException):
                self.dropped += 1
                time.sleep(0.1)
                continue
            assert status == 200, answer
            return answer
        raise TimeoutError

    def play(self, participant: str) -> int:
        first = int(self.send("join", participant, b"")["first"])
        self.progress.release()
        for records in whole_playtest(participant, first):
            self.send("upload", participant, packed(records))
            self.acknowledged.append(records)
            self.progress.release()
        assert self.send("join", participant, b"")["first"] == first
        return first

    def check_nothing_is_lost(self) -> None:
        acknowledged = list(self.acknowledged)
        held = stored()
        for header, *_, end in acknowledged:
            assert held[header["id"]]["frames"] >= end["frames"]
            assert held[header["id"]]["answers"].items() >= end["answers"].items()


def fifty_playtesters() -> None:
    for first in (0, 1):  # so that the recordings are ready
        whole_playtest(new_id(), first)
    with Server(*BLIND) as server, ThreadPoolExecutor(50) as pool:
        crowd, links = Crowd(server), server.links
        players = [pool.submit(crowd.play, new_id()) for _ in range(50)]
        for replies in (21, 130, 130):  # of 400; the first kill comes while people are joining
            for _ in range(replies):
                assert crowd.progress.acquire(timeout=120)
            server.kill()
            crowd.check_nothing_is_lost()
            server.start()
            assert server.links == links

        assert sorted(player.result() for player in players) == [0] * 25 + [1] * 25
        assert crowd.dropped > 0 and len(crowd.acknowledged) == 350
        crowd.check_nothing_is_lost()
        assert len(stored()) == 150
        assert "over 50 players who met both" in server.results()

    runback("verify", str(FOLDER))
    results = json.loads(runback("compare", "--recorded", str(FOLDER), "--json").stdout)
    rows = [(row["players"], row["matches"], row["went_first"]) for row in results["results"]]
    assert rows == [(50, 100, 25)] * 2, rows
    assert [row["players"] for row in results["answers"]] == [50] * 6


def keys() -> None:
    who = new_id()
    body = packed(session(who, "first", AIS[0]))
    with Server(*BLIND) as server:
        almost = server.key[:-1] + ("0" if server.key[-1] != "0" else "1")
        for key in ("", "key", "key=", f"key={almost}", f"key={server.key[:-1]}", f"key={server.key}0"):
            for method, route in (("GET", ""), ("GET", "results"), ("POST", "join"), ("POST", "upload")):
                status, text = server.request(method, f"/{route}?participant={who}&{key}", body)
                assert status == 403 and "key is missing or wrong" in text, (route, key, status)
        assert server.request("GET", f"/results?key={server.key}")[0] == 403
        assert server.request("GET", f"/.serve/keys?key={server.key}")[0] == 404
        assert server.request("GET", f"/upload?key={server.key}&participant={who}")[0] == 405
        assert not stored() and "0 participants" in server.results()

        status, page = server.request("GET", f"/?key={server.key}")
        assert status == 200 and "<script" in page and server.organiser_key not in page
        assert server.post("upload", who, body)[0] == 200

    holders = [path for path in FOLDER.rglob("*") if path.is_file() and server.key.encode() in path.read_bytes()]
    assert holders == [FOLDER / ".serve/keys"] and holders[0].stat().st_mode & 0o777 == 0o600
    holders[0].unlink()
    with Server(*BLIND) as renewed:
        assert renewed.key != server.key and "1 participant " in renewed.results()


def limits() -> None:
    who = new_id()
    header, *rest = session(who, "first", AIS[0])
    with Server(*BLIND) as server:
        must_refuse(server.post("upload", who, bytes(8 * MIB + 1)), 413, "larger than the limit of 8 MiB")
        must_refuse(server.post("upload", who, iter([bytes(MIB)] * 9)), 413, "larger than the limit of 8 MiB")
        must_refuse(server.post("upload", who, gzip.compress(bytes(5 * MIB))), 413, "a record inflates past")
        must_refuse(server.post("upload", who, gzip.compress(bytes(3 * MIB)) * 11), 413, "past the limit of 32 MiB")

        runback("record", "--p1", "idle", "--p2", "idle", "--max-frames", "216001", "--lean", "-o", "long.rbk")
        long = unpacked(Path("long.rbk"))
        long[0]["tags"] = header["tags"]
        must_refuse(server.upload(long), 413, "limit of 216000 frames")

        header["sides"][0]["player"] = "x" * 257
        must_refuse(server.upload([header, *rest]), 413, "a name is longer")
        assert not stored() and "6 uploads refused" in server.results()

        started = time.monotonic()
        statuses = [server.post("join", who)[0] for _ in range(100)]
        assert 60 <= statuses.count(200) <= 62 + time.monotonic() - started and set(statuses) <= {200, 429}
        server.join(new_id())


def altered() -> None:
    who = new_id()
    sound = session(who, "first", "adaptive")

    def changed(place: Tuple[Any, ...], value: Any, records: Records = sound) -> Records:
        records = copy.deepcopy(records)
        inner: Any = records
        for step in place[:-1]:
            inner = inner[step]
        assert inner[place[-1]] != value
        inner[place[-1]] = value
        return records

    fighter = next(iter(sound[0]["data"]))
    impostor = session(who, "first", "adaptive:salt=1")
    cases = [
        (changed((1, "inputs", 0), [[0], [sound[1]["count"]]]), "doesn't verify: frame"),
        (changed((1, "events", 1, 7), 99), "doesn't verify: frame"),
        (changed((1, "predictions", 1, 2), 1), "opponent's prediction is not that of this playtest's AI"),
        (changed((1, "thoughts", 0, 5), "I give up"), "opponent's thinking"),
        (changed((0, "sides", 1), sound[0]["sides"][1], session(who, "first", "idle")), "playtest's AI"),
        (changed((0, "sides", 1, "agent"), "adaptive", impostor), "playtest's AI"),
        (impostor, "its opponent is not one of this playtest's"),
        (session(who, "warm-up", "adaptive"), "its opponent"),
        (changed((0, "sides", 1, "agent"), "exec:touch ran"), "its opponent"),
        (changed((0, "sides", 1, "agent"), None), "its opponent"),
        (changed((0, "sides", 0, "agent"), "yomi"), "an AI played its first side"),
        (changed((0, "sides", 1, "memory"), b"x"), "its header"),
        (changed((0, "game"), "exec:touch ran"), "another game"),
        (changed((0, "settings", "stage"), "./stage.stg"), "its setting 'stage'"),
        (session(who, "first", "adaptive", 1, "--set", "delay=30"), "delay'"),
        (session(who, "first", "adaptive", 1, "--lean"), "its header"),
        (session(who, "first", "adaptive", 1, "--seed", "2"), "its seed"),
        (session(who, "first", "adaptive", 3), "it has 3 matches"),
        (changed((0, "data", fighter), sound[0]["data"][fighter] + b"\n"), f"its {fighter}"),
        (session(who, None, "adaptive"), "not a part of a blind playtest"),
        (session(who, "first", "adaptive", answers={"fun": "<b>"}), "its answers"),
        (sound[:-1], "it is incomplete"),
    ]
    damaged = bytearray(packed(sound))
    damaged[len(damaged) // 2] ^= 1

    with Server(*BLIND, "--seed", "1") as server:
        for records, reason in cases:
            must_refuse(server.upload(records), 422, reason)
        must_refuse(server.post("upload", who, damaged), 422, "damaged")
        must_refuse(server.post("upload", who, b""), 422, "empty")
        must_refuse(server.post("upload", new_id(), packed(sound)), 422, "another participant's")
        assert not stored() and not Path("ran").exists()
        must_store(server.upload(sound), "new", sound)


def replacing() -> None:
    who = new_id()
    short, long = session(who, "first", AIS[0]), session(who, "first", AIS[0], 2)
    answered = session(who, "first", AIS[0], 2, answers=ANSWERS)
    stolen = session(new_id(), "first", AIS[0], 2)
    stolen[0]["id"] = short[0]["id"]
    with Server(*BLIND) as server:
        must_store(server.upload(short), "new", short)
        must_store(server.upload(short), "already", short)
        must_store(server.upload(long), "extended", long)
        must_store(server.upload(answered), "extended", long)
        server.kill()
        server.start()
        for late in (short, long, answered):
            must_store(server.upload(late), "already", long)

        must_refuse(server.upload(session(who, "first", AIS[0], 2, answers=OTHER_ANSWERS)), 409, "answers differ")
        must_refuse(server.upload(session(who, "first", AIS[0], 2, "--seed", "2")), 409, "header differs")
        must_refuse(server.upload(session(who, "first", AIS[0], 2, "--p1", "idle")), 409, "differs from an earlier")
        must_refuse(server.upload(session(who, "second", AIS[0])), 409, "the other order")
        must_refuse(server.upload(stolen), 409, "another session has its id")
        (path,) = FOLDER.glob("*.rbk")
        assert path.read_bytes() == packed(answered)

        second = session(who, "second", AIS[1])
        blocked = FOLDER / f"{who}-second-{second[0]['id']}.rbk.part"
        blocked.mkdir()
        must_refuse(server.upload(second), 500, "can't save")
        blocked.rmdir()
        must_store(server.upload(second), "new", second)


def leavers() -> None:
    """All who are told to meet the second AI first leave: one at once, and two after meeting it."""
    with Server(*BLIND) as server:
        people = [new_id() for _ in range(6)]
        assert [server.join(who) for who in people] == [0, 1] * 3
        for who, uploads in zip(people, (7, 0, 7, 3, 7, 3)):
            for records in whole_playtest(who, server.join(who))[:uploads]:
                assert server.upload(records)[0] == 200

    an_hour_ago = time.time() - 3600
    for path in FOLDER.rglob("*"):
        os.utime(path, (an_hour_ago, an_hour_ago))
    with Server(*BLIND) as server:
        assert "6 participants so far, 0 still playing" in server.results()
        assert [server.join(new_id()) for _ in range(7)] == [1, 1, 1, 1, 0, 1, 0]


def names() -> None:
    name = '../../<script>alert("x")</script>%n\x1b[2J'
    records = session(new_id(), "first", AIS[0])
    records[0]["sides"][0]["player"] = name
    with Server(*BLIND) as server:
        must_store(server.upload(records), "new", records)
        page = server.results()
        assert "../../&lt;script&gt;alert(&quot;x&quot;)" in page and "<script" not in page and "\x1b" not in page

        must_refuse(server.post("join", "../../../escaped"), 400, "participant")
        records[0]["id"] = "../../../escaped"
        must_refuse(server.upload(records), 422, "its id is malformed")
    (path,) = FOLDER.rglob("*.rbk")
    assert "script" not in str(path) and unpacked(path)[0]["sides"][0]["player"] == name


def folder() -> None:
    def refusal(*flags: str) -> str:
        return runback("serve", "--port", "0", "--folder", str(FOLDER), *flags, code=2).stderr

    with Server(*BLIND) as server:
        server.join(new_id())
        assert "another `runback serve` is using this folder" in refusal(*BLIND)
        assert f"port {server.port}" in refusal("--folder", "other", "--port", str(server.port))
    assert "holds another playtest; go on with that one (--blind adaptive random --matches 2 " in refusal()
    with Server(*BLIND) as server:
        assert "The page has changed" not in server.results()
    Path("data/tactics").mkdir(parents=True)
    tactics = Path(__file__).parents[2] / "fixtures/tactics"
    for path in tactics.glob("default.*"):
        Path("data/tactics", path.name).write_text(path.read_text() + "# edited\n")
    with Server(*BLIND, "--data", "data") as server:
        assert "The page has changed" in server.results()
    assert "not an address" in refusal(*BLIND, "--listen", "nowhere")
    assert "--url needs" in refusal(*BLIND, "--url", "playtest")


def open_playtest() -> None:
    records = session(new_id(), None, "yomi", 1, "--set", "p2.fighter=bruno", "--set", "stage=dojo", "--set", "delay=9")
    with Server("--vs", "yomi", *SHORT_ROUNDS, "--set", "delay=9", "--tag", "build=7") as server:
        must_refuse(server.upload(records), 422, "its tag 'build'")
        records[0]["tags"]["build"] = "7"
        must_store(server.upload(records), "new", records)
        assert "yomi wins" in server.results()


if __name__ == "__main__":
    globals()[sys.argv[1]]()

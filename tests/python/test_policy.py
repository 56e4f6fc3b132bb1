"""A policy must be the same as an agent as it is in an environment."""

import json
import shlex
import subprocess
import sys
import zlib
from pathlib import Path

import gymnasium
import numpy as np
import pytest

from runback.recordings import read_actions, read_frames

ROOT = Path(__file__).resolve().parents[2]
BOXING = "exec:" + shlex.join([sys.executable, str(ROOT / "docs/examples/python_game/boxing.py")])


def agent(policy, **arguments):
    """`policy` is an expression in `seen`."""
    source = (f"import zlib, numpy as np\nfrom runback.policy import run_policy\n"
              f"run_policy(lambda seen: {policy}, **{arguments!r})")
    path = Path(f"agent{zlib.crc32(source.encode())}.py")
    path.write_text(source)
    return "exec:" + shlex.join([sys.executable, str(path)])


def checksum_agent(actions, **arguments):
    """Any bit of any observation changes its fight."""
    return agent(f"zlib.crc32(seen.tobytes()) % {actions}", **arguments)


def play_checksum_policy(seed, matches, **options):
    """Gives the number of actions, and the session at its end."""
    with gymnasium.make("Runback/Game-v0", hashes=True, remember=matches, **options) as env:
        for match in range(matches):
            seen, _ = env.reset(seed=None if match else seed)
            ended = False
            while not ended:
                seen, _, terminated, truncated, _ = env.step(zlib.crc32(seen.tobytes()) % env.action_space.n)
                ended = terminated or truncated
        return env.action_space.n, env.unwrapped.session()


def record(program, p1, p2, *flags):
    printed = json.loads(program("record", "--p1", p1, "--p2", p2, "-o", "fight.rbk", "--force", "--json", *flags))
    return printed["frames"], int(printed["hash"], 16)


def failure(*arguments):
    done = subprocess.run([sys.executable, "-m", "runback", *arguments], capture_output=True, text=True, timeout=60)
    assert done.returncode == 2, done.stdout + done.stderr
    return " ".join(done.stderr.split())


@pytest.mark.parametrize("opponent, side, frame_skip, matches, settings", [
    ("adaptive", 0, 1, 1, {}),
    ("adaptive", 1, 7, 2, {"delay": 11, "reaction": "surprise", "p2.fighter": "bruno", "round_seconds": 10}),
])
def test_a_policy_gives_the_same_fight_as_an_agent(program, opponent, side, frame_skip, matches, settings):
    actions, session = play_checksum_policy(5, matches, opponent=opponent, side=side, frame_skip=frame_skip,
                                            settings=settings, record="episodes")
    sides = [opponent, opponent]
    sides[side] = checksum_agent(actions, frame_skip=frame_skip)
    flags = [f"--set={key}={value}" for key, value in settings.items()]
    assert record(program, *sides, "--seed", 5, "--matches", matches, *flags) == (session.frame, session.hash)
    assert np.array_equal(read_frames("fight.rbk"), read_frames("episodes/seed-5.rbk"))
    assert set(read_actions("fight.rbk")["seat"]) == {0, 1}


def test_another_frame_skip_gives_another_fight(program):
    actions, session = play_checksum_policy(5, 1, frame_skip=4, max_frames=300)
    frames, fight = record(program, checksum_agent(actions, frame_skip=5), "adaptive", "--seed", 5, "--max-frames", 300)
    assert frames == session.frame and fight != session.hash


def test_the_agent_plays_with_the_data_that_runback_has(program):
    Path("mine/fighters").mkdir(parents=True)
    ash = (ROOT / "fixtures/fighters/ash.fgt").read_text()
    changed = ash.replace("buttons down heavy kick", "buttons back heavy kick")
    assert changed != ash
    Path("mine/fighters/ash.fgt").write_text(changed)

    actions, session = play_checksum_policy(2, 1, frame_skip=3, max_frames=600, data="mine")
    assert session.hash != play_checksum_policy(2, 1, frame_skip=3, max_frames=600)[1].hash
    assert record(program, checksum_agent(actions, frame_skip=3), "adaptive", "--seed", 2, "--max-frames", 600,
                  "--data", "mine") == (session.frame, session.hash)


def test_an_outside_game_gives_the_same_fight_too(program):
    actions, session = play_checksum_policy(3, 1, game=BOXING, opponent="random", frame_skip=2, max_frames=400)
    assert record(program, checksum_agent(actions, frame_skip=2, game=BOXING), "random", "--game", BOXING, "--seed", 3,
                  "--max-frames", 400) == (session.frame, session.hash)
    assert "give run_policy the same game=" in failure(
        "record", "--game", BOXING, "--p1", agent("0", frame_skip=1), "--p2", "idle", "-o", "no.rbk")


def test_chances_are_drawn_from_the_sessions_stream_and_survive_a_rewind(program):
    with gymnasium.make("Runback/Duel-v0") as env:
        names = env.unwrapped.action_names
    chances = [{"forward": 0.75, "back": 0.25}.get(name, 0.0) for name in names]
    drawing = agent(f"np.array({chances})", frame_skip=2, action_names=names)

    first = record(program, drawing, "random", "--max-frames", 800)
    inputs, counts = np.unique(read_frames("fight.rbk")["p1.input"], return_counts=True)
    assert len(inputs) == 2 and 0.65 < counts[0] / counts.sum() < 0.85
    assert record(program, drawing, "random", "--max-frames", 800) == first
    program("verify", "fight.rbk", "--sync", "--ai", drawing)


@pytest.mark.parametrize("policy, arguments, message", [
    ("2**32", {}, "action must be a whole number from 0 to"),
    ("(np.array(3), None)", {}, "must return one integer"),
    ("np.ones(len(ACTIONS))", {}, "add up to 1"),
    ("0", {"action_names": ["nothing"]}, "trained with other actions"),
    ("0", {"game": "brawl"}, "brawl"),
])
def test_a_wrong_policy_stops_the_run_with_the_cause(policy, arguments, message):
    with gymnasium.make("Runback/Duel-v0") as env:
        policy = policy.replace("ACTIONS", repr(env.unwrapped.action_names))
    wrong = agent(policy, frame_skip=1, **arguments)
    assert message in failure("record", "--p1", wrong, "--p2", "idle", "-o", "no.rbk")

"""A mistake raises an exception that names it, and never crashes the interpreter."""

import sys
from contextlib import closing
from pathlib import Path

import gymnasium
import numpy as np
import pytest

from runback import AgentError, RunbackError, StateError, UsageError


@pytest.fixture
def env():
    with gymnasium.make("Runback/Duel-v0") as env:
        env.reset(seed=1)
        yield env


@pytest.fixture
def envs():
    with closing(gymnasium.make_vec("Runback/Duel-v0", 2)) as envs:
        envs.reset(seed=1)
        yield envs


@pytest.mark.parametrize("action", [-1, 1000, 2**32, 2**64, 1.0, "jab", None, [1, 2], np.zeros(2, int)], ids=repr)
def test_a_wrong_action_plays_nothing(env, action):
    with pytest.raises(UsageError, match=f"action.* from 0 to {env.action_space.n - 1}"):
        env.step(action)
    env.step(np.array(0))
    assert env.session().frame == 1


@pytest.mark.parametrize("actions, message", [
    ([0], r"shape \(2,\), not \(1,\)"),
    (0, r"shape \(2,\), not \(\)"),
    ([[0], [0]], r"shape \(2,\), not \(2, 1\)"),
    ([0, [0]], r"shape \(2,\)"),
    ([0.5, 1], "must be integers"),
    ([0, 2**70], "must be integers"),
    ([0, -1], "environment 1: the action -1 is out of range"),
    ([0, 2**32], "environment 1: the action 4294967296 is out of range"),
], ids=repr)
def test_wrong_actions_play_nothing(envs, actions, message):
    with pytest.raises(UsageError, match=message):
        envs.step(actions)
    envs.step(np.zeros(4, np.uint8)[::2])
    assert envs.session(0).frame == 1


@pytest.mark.parametrize("options, message", [
    ({"frameskip": 4}, "did you mean 'frame_skip'"),
    ({"frame_skip": 0}, "frame_skip must be a whole number from 1"),
    ({"side": 2**32}, "side must be"),
    ({"opponent": "adaptiv"}, "adaptiv"),
    ({"opponent": []}, "opponent must be"),
    ({"opponent": [3]}, "must be text"),
    ({"opponent": "idle\0"}, "NUL"),
    ({"game": "chess"}, "chess"),
    ({"settings": {"dealy": 1}}, "dealy"),
    ({"win_reward": float("nan")}, "finite"),
], ids=repr)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(UsageError, match=message):
        gymnasium.make("Runback/Duel-v0", **options)
    with pytest.raises(UsageError, match=message):
        gymnasium.make_vec("Runback/Duel-v0", 2, **options)


@pytest.mark.parametrize("arguments, message", [
    ({"seed": -1}, "a seed must be"),
    ({"seed": [1]}, "a list of 2"),
    ({"seed": np.array(1.5)}, "a seed must be"),
    ({"options": {"reset_mask": [True]}}, "2 bools"),
    ({"options": {"mask": [True, True]}}, "no option but"),
], ids=repr)
def test_a_wrong_reset_is_named(envs, arguments, message):
    with pytest.raises(UsageError, match=message):
        envs.reset(**arguments)


def test_a_closed_environment_says_so(env, envs):
    for _ in range(2):
        env.close()
        envs.close()
    for use in [env.reset, env.session, lambda: env.step(0), envs.reset, lambda: envs.step([0, 0])]:
        with pytest.raises(StateError, match="closed"):
            use()


def test_a_step_needs_an_episode():
    with gymnasium.make("Runback/Duel-v0", max_frames=1) as env:
        with pytest.raises(StateError, match="reset"):
            env.step(0)
        env.reset()
        env.step(0)
        with pytest.raises(StateError, match="has ended"):
            env.step(0)


def test_a_folder_that_cannot_be_made_is_named():
    Path("file").touch()
    with pytest.raises(RunbackError, match="file"):
        gymnasium.make("Runback/Duel-v0", record="file/episodes")


def test_an_opponent_that_fails_is_reported():
    Path("failing.py").write_text("import runback\n"
                                  "class Failing(runback.Agent):\n"
                                  "    name = 'failing'\n"
                                  "    def act(self, seat): raise KeyError('no move')\n"
                                  "runback.run(Failing)\n")
    with gymnasium.make("Runback/Duel-v0", opponent=f"exec:{sys.executable} failing.py") as env:
        env.reset()
        with pytest.raises(AgentError, match="no move"):
            env.step(0)
        with pytest.raises(StateError, match="reset"):
            env.step(0)


def test_closing_while_another_thread_steps(python):
    assert "closed" in python("""
import threading, gymnasium, runback
envs = gymnasium.make_vec("Runback/Duel-v0", 8, frame_skip=60)
envs.reset()
threading.Timer(0.02, envs.close).start()
try:
    while True:
        envs.step([0] * 8)
except runback.StateError as fault:
    print(fault)
""")


def test_a_fork_leaves_the_recording_to_its_parent_which_completes_it_at_exit(python, program):
    assert "forked" in python("""
import os, gymnasium, runback
env = gymnasium.make("Runback/Duel-v0", record=".")
env.reset(seed=1)
env.step(0)
if os.fork():
    os.wait()
try:
    env.step(0)
except runback.StateError as fault:
    print(fault)
""")
    program("verify", "seed-1.rbk")

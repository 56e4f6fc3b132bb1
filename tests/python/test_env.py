"""The single environment."""

import json
import pickle
import re
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

ROOT = Path(__file__).parents[2]
BOXING = f"exec:{sys.executable} {ROOT}/docs/examples/python_game/boxing.py"


def play_episode(env, action=0):
    """The last step's results, with the sum of the rewards."""
    total = 0
    while True:
        observation, reward, terminated, truncated, info = env.step(action)
        assert observation in env.observation_space
        total += reward
        if terminated or truncated:
            return total, terminated, truncated, info


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [
    {"opponent": None},
    {"opponent": ["personas", "rivals"], "side": 1, "frame_skip": 4, "remember": True},
    {"game": "brawl", "opponent": "random"},
    {"game": BOXING, "opponent": "random"},
], ids=["self-play", "pool", "brawl", "child"])
def test_other_games_and_seats_pass_check_env(options):
    with gymnasium.make("Runback/Game-v0", **options) as env:
        check_env(env, skip_render_check=True)


@pytest.mark.parametrize("side", [0, 1])
def test_standing_still_is_the_fight_that_record_plays_with_idle(program, side):
    with gymnasium.make("Runback/Duel-v0", side=side, frame_skip=7, hashes=True, record="episodes") as env:
        env.reset(seed=5)
        play_episode(env)
        session = env.session()
    recorded = program("record", f"--p{side + 1}", "idle", f"--p{2 - side}", "adaptive", "--seed", 5,
                       "--max-frames", session.frame, "-o", "idle.rbk", "--json")
    assert int(json.loads(recorded)["hash"], 16) == session.hash
    program("verify", "episodes/seed-5.rbk")


def test_the_reward_is_the_weighted_sum_of_damage_and_outcome():
    def total(**weights):
        with gymnasium.make("Runback/Duel-v0", frame_skip=8, **weights) as env:
            env.reset(seed=1)
            reward, terminated, truncated, info = play_episode(env)
        assert (terminated, truncated, info) == (True, False, {"outcome": -1})
        return reward

    damage = total(damage_reward=1, win_reward=0)
    assert damage < 0
    assert total(damage_reward=0, win_reward=3) == -3
    assert total() == pytest.approx(0.01 * damage - 1)


def test_an_episode_is_truncated_at_max_frames():
    with gymnasium.make("Runback/Duel-v0", frame_skip=4, max_frames=10) as env:
        env.reset(seed=1)
        assert play_episode(env)[1:] == (False, True, {})
        assert env.session().frame == 10


@pytest.mark.parametrize("remember, matches", [(False, [0, 0]), (2, [1, 0]), (True, [1, 2])])
def test_the_session_goes_on_while_the_opponent_remembers(remember, matches):
    with gymnasium.make("Runback/Duel-v0", frame_skip=60, remember=remember) as env:
        env.reset(seed=1)
        for expected in matches:
            play_episode(env)
            _, info = env.reset()
            assert env.session().matches == expected
            assert (info["seed"] == 1) == (expected > 0)


def test_a_seed_draws_the_opponent_from_the_pool():
    with gymnasium.make("Runback/Duel-v0", opponent=["idle", "random"]) as env:
        drawn = [env.reset(seed=seed)[1]["opponent"] for seed in [*range(20)] * 2]
    assert set(drawn) == {"idle", "random"}
    assert drawn[:20] == drawn[20:]


def test_self_play_rewards_are_opposite():
    with gymnasium.make("Runback/Duel-v0", opponent=None, frame_skip=8) as env:
        env.reset(seed=1)
        env.action_space.seed(1)
        rewards = np.array([env.step(env.action_space.sample())[4]["rewards"] for _ in range(150)])
    assert rewards.any()
    assert (rewards[:, 0] == -rewards[:, 1]).all()


def test_a_pickled_copy_plays_the_same():
    with gymnasium.make("Runback/Duel-v0", opponent="random", frame_skip=90) as env:
        with pickle.loads(pickle.dumps(env)) as copy:
            env.reset(seed=3)
            copy.reset(seed=3)
            assert (env.step(1)[0] == copy.step(1)[0]).all()


@pytest.mark.parametrize("game", ["duel", "brawl", BOXING], ids=["duel", "brawl", "child"])
def test_a_picture_follows_the_fight(game):
    with gymnasium.make("Runback/Game-v0", game=game, opponent="random", frame_skip=30,
                        render_mode="rgb_array") as env:
        env.reset(seed=1)
        first = env.render()
        assert (first.shape, first.dtype) == ((720, 1280, 3), np.uint8)
        assert (env.render() == first).all()
        for _ in range(5):
            env.step(np.ones(env.action_space.shape, int))
        assert (env.render() != first).any()


def test_the_manuals_examples_run(python):
    manual = (ROOT / "docs/reference/python.md").read_text()
    printed = python("".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)))
    assert printed.split()[0] in ("1", "0", "-1")

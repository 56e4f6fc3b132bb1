"""The native vector environment."""

from contextlib import closing

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode

from runback.vector_env import VectorEnv


def make(count, **options):
    return closing(gymnasium.make_vec("Runback/Duel-v0", count, **options))


def test_make_vec_gives_the_native_one():
    with make(3) as envs:
        assert isinstance(envs, VectorEnv)
        assert envs.reset()[0] in envs.observation_space


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("opponent", ["adaptive", None])
def test_it_gives_what_gymnasium_makes_of_single_environments(mode, opponent):
    options = {"frame_skip": 30, "remember": True, "opponent": opponent}
    with make(3, autoreset_mode=mode, **options) as native, \
            make(3, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **options) as singles:
        np.testing.assert_array_equal(native.reset(seed=7)[0], singles.reset(seed=7)[0])
        native.action_space.seed(1)
        episodes = 0
        while episodes < 5:
            actions = native.action_space.sample()
            *results, info = native.step(actions)
            *expected, expected_info = singles.step(actions)
            np.testing.assert_equal(results, expected)
            for index in np.flatnonzero(results[2]):
                episodes += 1
                if mode is AutoresetMode.SAME_STEP:
                    np.testing.assert_array_equal(info["final_obs"][index], expected_info["final_obs"][index])
                    assert info["final_info"]["outcome"][index] == expected_info["final_info"]["outcome"][index]
                else:
                    assert info["outcome"][index] == expected_info["outcome"][index]


def test_later_sessions_never_share_a_seed():
    with make(3, max_frames=1, autoreset_mode="SameStep") as envs:
        envs.reset(seed=10)
        envs.step([0, 0, 0])
        assert [envs.session(index).seed for index in range(3)] == [13, 14, 15]


def test_a_mask_resets_only_some():
    with make(2, autoreset_mode="Disabled") as envs:
        envs.reset(seed=[4, 9])
        envs.step([0, 0])
        envs.reset(options={"reset_mask": np.array([False, True])})
        assert [envs.session(index).frame for index in range(2)] == [1, 0]


def test_results_are_the_callers_to_keep():
    with make(2, frame_skip=100) as envs:
        first, _ = envs.reset(seed=1)
        kept = first.copy()
        assert (envs.step([1, 1])[0] != kept).any()
    assert (first == kept).all()


def test_gymnasiums_wrappers_take_it():
    with make(2, max_frames=2, render_mode="rgb_array") as envs:
        wrapped = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
        wrapped.reset(seed=1)
        wrapped.step([0, 0])
        assert list(wrapped.step([0, 0])[4]["episode"]["l"]) == [2, 2]
        assert [picture.shape for picture in wrapped.render()] == [(720, 1280, 3)] * 2

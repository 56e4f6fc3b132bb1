"""Recordings as arrays, held to the program's own exports and to the environment."""

import io
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pandas
import pytest

import runback
from runback.recordings import read_actions, read_decisions, read_frames, read_predictions


@pytest.fixture
def record(program):
    def record(path, *flags):
        program("record", "--p1", "persona:poker", "--p2", "adaptive", "--max-frames", 3000, "-o", path, *flags)
        return path
    return record


def exported(program, *arguments):
    return pandas.read_csv(io.StringIO(program("export", *arguments)), keep_default_na=False)


def test_frames_are_those_of_export(program, record):
    frames = pandas.DataFrame(read_frames(record("a.rbk")))
    expected = exported(program, "a.rbk", "--frames")
    buttons = read_decisions("a.rbk", frame_skip=1).button_names
    for column in "p1.input", "p2.input":
        expected[column] = [sum(1 << buttons.index(button) for button in held.split()) for held in expected[column]]
    assert len(frames) == 3000
    pandas.testing.assert_frame_equal(frames, expected, check_dtype=False)


def test_actions_are_those_of_export(program, record):
    actions = pandas.DataFrame(read_actions(record("a.rbk")))
    expected = exported(program, "a.rbk", "--actions", "--results")
    assert len(actions) > 20
    assert [f"p{seat + 1}" for seat in actions.seat] == list(expected.session)
    for column in "frame", "category", "action":
        assert list(actions[column]) == list(expected[column])
    assert list(actions.result) == [result or "none" for result in expected.result]
    assert list(actions.damage) == [int(damage or 0) for damage in expected.damage]


def test_each_of_the_players_actions_has_a_prediction(record):
    predictions = pandas.DataFrame(read_predictions(record("a.rbk"))).query("seat == 0")
    actions = pandas.DataFrame(read_actions("a.rbk")).query("seat == 0")
    assert predictions[["frame", "action"]].values.tolist() == actions[["frame", "action"]].values.tolist()
    assert ((0 < predictions.chance) & (predictions.chance <= predictions.guess_chance)).all()
    right = predictions[predictions.credit == 1]
    assert len(right) > 0 and (right.guess == right.action).all() and (predictions.guess_chance <= 1).all()


def test_a_lean_recording_gives_the_same_but_for_predictions(record):
    record("full.rbk")
    record("lean.rbk", "--lean")
    assert np.array_equal(read_frames("lean.rbk"), read_frames("full.rbk"))
    assert np.array_equal(read_actions("lean.rbk"), read_actions("full.rbk"))
    assert np.array_equal(*(read_decisions(path, frame_skip=3).observations for path in ("lean.rbk", "full.rbk")))
    with pytest.raises(runback.UsageError, match="lean.rbk: a lean recording holds no predictions"):
        read_predictions("lean.rbk")


@pytest.mark.parametrize("side, frame_skip", [(0, 1), (1, 7)])
def test_decisions_are_what_the_environment_gave_and_took(side, frame_skip):
    options = {"side": side, "frame_skip": frame_skip, "remember": 2, "settings": {"round_seconds": 8, "delay": 9}}
    random, observations, matches = np.random.default_rng(1), [], []
    with gymnasium.make("Runback/Duel-v0", record="played", **options) as env:
        for match in range(2):
            seen, ended = env.reset(seed=None if match else 4)[0], False
            while not ended:
                observations.append(seen)
                matches.append(match)
                seen, _, ended, _, _ = env.step(random.integers(env.action_space.n))
        names = env.unwrapped.feature_names, env.unwrapped.action_names

    decisions = read_decisions("played/seed-4.rbk", side=side, frame_skip=frame_skip)
    assert np.array_equal(decisions.observations, observations)
    assert list(decisions.matches) == matches and set(decisions.seats) == {side}
    assert (decisions.feature_names, decisions.action_names) == names

    with gymnasium.make("Runback/Duel-v0", record="imitated", **options) as env:
        for match in range(2):
            env.reset(seed=None if match else 4)
            for action in decisions.actions[decisions.matches == match]:
                env.step(action)
    assert np.array_equal(read_frames("imitated/seed-4.rbk"), read_frames("played/seed-4.rbk"))


def test_an_attack_between_two_decisions_is_not_lost(record):
    decisions = read_decisions(record("a.rbk"), side=1, frame_skip=6)
    assert np.array_equal(decisions.inputs.ravel()[:600], read_frames("a.rbk")["p2.input"][:600])
    attacks = read_actions("a.rbk")
    attacks = attacks[(attacks["seat"] == 1) & (attacks["category"] != "air")]
    rows = np.searchsorted(decisions.frames, attacks["frame"], side="right") - 1
    assert (decisions.frames[rows] != attacks["frame"]).any()
    assert [decisions.action_names[action] for action in decisions.actions[rows]] == list(attacks["action"])


@pytest.mark.parametrize("read", [read_frames, read_actions, read_predictions,
                                  lambda path, **more: read_decisions(path, frame_skip=2, **more).frames])
def test_a_cut_recording_is_refused_unless_part_is_asked_for(record, read):
    whole = Path(record("a.rbk", "--max-frames", 20000)).read_bytes()
    Path("cut.rbk").write_bytes(whole[:len(whole) * 2 // 3])
    with pytest.raises(runback.RunbackError, match="cut.rbk.*partial=True"):
        read("cut.rbk")
    part, everything = read("cut.rbk", partial=True)[:-2], read("a.rbk")  # the last actions may lack their results
    assert 0 < len(part) < len(everything) - 2 and np.array_equal(part, everything[:len(part)])


def test_decisions_stop_at_a_gap(record):
    damaged = bytearray(Path(record("a.rbk", "--max-frames", 20000)).read_bytes())
    damaged[len(damaged) // 2] ^= 0xFF
    Path("damaged.rbk").write_bytes(damaged)
    assert subprocess.run([sys.executable, "-m", "runback", "recover", "damaged.rbk", "-o", "gap.rbk"]).returncode == 1
    with pytest.raises(runback.RunbackError, match="gap.rbk.*gaps"):
        read_decisions("gap.rbk", frame_skip=1)
    frames = read_frames("gap.rbk", partial=True)["frame"]
    before_gap = frames[np.flatnonzero(np.diff(frames) > 1)[0]]
    assert read_decisions("gap.rbk", frame_skip=1, partial=True).frames[-1] == before_gap < frames[-1]


def test_mistakes_name_their_cause(record):
    Path("notes.rbk").write_text("not a recording")
    for path in "absent.rbk", "notes.rbk":
        with pytest.raises(runback.RunbackError, match=path):
            read_frames(path)
    with pytest.raises(runback.UsageError, match="side must be"):
        read_decisions(record("a.rbk"), side=2, frame_skip=1)
    with pytest.raises(runback.UsageError, match="frame_skip must be"):
        read_decisions("a.rbk", frame_skip=0)

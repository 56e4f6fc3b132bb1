"""These tests run against the installed package: ./dev python installs it."""

import subprocess
import sys

import pytest

import runback  # noqa: F401  # registers the environments


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def output_of(*command):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def program():
    """Runs the package's `runback`, which must succeed, and gives what it printed."""
    return lambda *arguments: output_of(sys.executable, "-m", "runback", *arguments)


@pytest.fixture
def python():
    """Runs source in a new interpreter, which must succeed, and gives what it printed."""
    return lambda source: output_of(sys.executable, "-c", source)

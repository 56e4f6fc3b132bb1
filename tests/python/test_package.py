"""What pip installs. This runs on the wheel and on the copy from a git URL."""

import importlib.metadata
import shutil
import subprocess
import sys
from pathlib import Path

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import runback

EXAMPLES = Path(__file__).parents[2] / "docs/examples"


def test_it_is_installed_with_its_types():
    folder = Path(runback.__file__).parent
    assert folder.is_relative_to(sys.prefix)
    assert (folder / "py.typed").exists()


def test_the_command_is_the_program_of_the_same_version():
    printed = subprocess.check_output([Path(sys.prefix, "bin/runback"), "--version"], text=True)
    assert importlib.metadata.version("runback") in printed


@pytest.mark.filterwarnings("error")
def test_the_duel_passes_check_env():
    with gymnasium.make("Runback/Duel-v0") as env:
        check_env(env)


@pytest.mark.parametrize("first, second", [("runback", "gymnasium"), ("gymnasium", "runback")])
def test_either_order_of_imports_registers_the_environments(python, first, second):
    assert python(f"import {first}, {second}; print(gymnasium.spec('Runback/Duel-v0').name)") == "Duel\n"


def test_importing_it_loads_nothing_slow(python):
    assert python("import runback, sys; print({'numpy', 'gymnasium', 'ctypes'} & set(sys.modules))") == "set()\n"


def test_it_offers_all_that_the_one_file_module_does():
    own = {name for name, value in vars(runback.protocol).items()
           if name[0] != "_" and (name.isupper() or getattr(value, "__module__", "") == "runback.protocol")}
    assert {"Agent", "run", "NOBODY"} <= own <= set(runback.__all__)


def test_an_agent_plays_the_same_with_the_package_as_with_the_one_file(program):
    shutil.copy(EXAMPLES / "python_ai/counter.py", ".")
    record = ["record", "--p1", "random", "--p2", f"exec:{sys.executable} counter.py", "--max-frames", 600]
    program(*record, "-o", "package.rbk")
    shutil.copy(runback.protocol.__file__, "runback.py")
    subprocess.run([Path(sys.prefix, "bin/runback"), *map(str, record), "-o", "file.rbk"], check=True)
    program("diff", "package.rbk", "file.rbk")

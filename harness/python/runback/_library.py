"""Loads the C library that is inside the package, and turns its failures into exceptions."""

from __future__ import annotations

import ctypes
import functools
import os
from pathlib import Path
from typing import Any

from .errors import AgentError, GameError, RunbackError, UsageError

_EXCEPTIONS = {1: UsageError, 5: UsageError, 6: AgentError, 8: GameError}  # by rbk_status


class Error(ctypes.Structure):
    """rbk_error."""

    _fields_ = [("status", ctypes.c_int), ("message", ctypes.c_char * 1024)]

    def exception(self) -> RunbackError:
        return _EXCEPTIONS.get(self.status, RunbackError)(self.message.decode(errors="replace"))


def packaged_file(name: str) -> Path:
    return Path(__file__).with_name(name)


def load(name: str, mode: int = ctypes.RTLD_LOCAL) -> ctypes.CDLL:
    path = packaged_file(name)
    if not path.exists():
        raise RunbackError(f"{path} is missing; install the package with `pip install`, which builds it")
    try:
        return ctypes.CDLL(str(path), mode)
    except OSError as fault:
        raise RunbackError(f"cannot load {path}: {fault}; install the system's package for that library, or build "
                           "Runback on this machine with `pip install`") from None


@functools.lru_cache(maxsize=None)
def library() -> ctypes.CDLL:
    """librunback. Its names are global, because plugins link nothing and expect to find them."""
    return load("librunback.so", ctypes.RTLD_GLOBAL)


def function(name: str, result: Any, *arguments: Any) -> Any:
    """One of the library's functions, with its result's and its arguments' types."""
    return ctypes.CFUNCTYPE(result, *arguments)((name, library()))


def call(fallible: Any, *arguments: Any) -> None:
    """Calls a function that takes an rbk_error last and returns an rbk_status, and raises if it fails."""
    error = Error()
    if fallible(*arguments, ctypes.byref(error)):
        raise error.exception()


def encode(what: str, text: str | os.PathLike[str]) -> bytes:
    """A C string."""
    if not isinstance(text, (str, os.PathLike)):
        raise UsageError(f"{what} must be text, not {text!r}")
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise UsageError(f"{what} has a NUL character in it: {text!r}")
    return encoded

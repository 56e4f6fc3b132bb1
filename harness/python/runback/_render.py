"""Draws sessions with librunback-render, which is loaded for the first picture."""

from __future__ import annotations

import ctypes
import functools
import os
import threading

import numpy as np
from numpy.typing import NDArray

from ._library import call, load, packaged_file
from ._structs import EnvSession
from .errors import RunbackError

_LIBRARY = "librunback-render.so"
_SHAPE = (720, 1280, 3)  # CANVAS_HEIGHT and CANVAS_WIDTH


class _Canvas:
    """One serves the whole process."""

    lock = threading.Lock()

    def __init__(self) -> None:
        if not packaged_file(_LIBRARY).exists():
            raise RunbackError("this build can't draw; run `sudo apt install libsdl2-dev libsdl2-ttf-dev "
                               "libfontconfig-dev libpng-dev fonts-dejavu-core`, then install Runback again with "
                               "pip's --force-reinstall and --no-cache-dir")
        self.library = load(_LIBRARY)
        self.handle = ctypes.c_void_p()
        call(self.library.render_open, ctypes.byref(self.handle))


_canvas = functools.lru_cache(maxsize=None)(_Canvas)


def _forget_canvas() -> None:
    """Another thread may have been drawing when the process forked."""
    _Canvas.lock = threading.Lock()
    _canvas.cache_clear()


os.register_at_fork(after_in_child=_forget_canvas)


def draw(game: object, session: EnvSession, names: list[bytes]) -> NDArray[np.uint8]:
    pixels = np.empty(_SHAPE, np.uint8)
    with _Canvas.lock:
        canvas = _canvas()
        call(canvas.library.render_session, canvas.handle, game, ctypes.byref(session), (ctypes.c_char_p * 2)(*names),
             ctypes.c_void_p(pixels.ctypes.data))
    return pixels

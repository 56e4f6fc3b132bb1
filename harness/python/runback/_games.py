"""Opens games for policies and recordings. The caller closes them with rbk_game_close."""

from __future__ import annotations

import ctypes
import os
from ctypes import POINTER, byref, c_void_p
from typing import Any, Mapping

from . import _data_structs, _structs
from ._library import call, encode, function, library


def _options(settings: Mapping[str, object]) -> _structs.Options:
    items = [_structs.Option(encode("a setting's name", key), encode(f"the setting {key}", str(value)))
             for key, value in settings.items()]
    return _structs.Options((_structs.Option * len(items))(*items), len(items))


def open_text(text: str, settings: Mapping[str, object], data: str | os.PathLike[str] | None) -> Any:
    """As --game, --set and --data do."""
    game = POINTER(_data_structs.Game)()
    call(library().rbk_game_open_text, encode("game", text), _options(settings),
         None if data is None else encode("data", data), byref(game))
    return game


def open_built_in(name: str, revision: int, settings: Mapping[str, object], files: Mapping[str, bytes]) -> Any:
    """With these files and no others."""
    api, data, game = c_void_p(), c_void_p(), POINTER(_data_structs.Game)()
    call(library().rbk_game_find, encode("game", name), revision, byref(api))
    items = [_data_structs.File(encode("a file's name", key), as_bytes(contents)) for key, contents in files.items()]
    call(library().rbk_data_open_sealed, _data_structs.Files((_data_structs.File * len(items))(*items), len(items)),
         byref(data))
    call(library().rbk_game_open, api, _options(settings), data, byref(game))
    return game


def as_bytes(contents: bytes) -> _data_structs.Bytes:
    """An rbk_bytes, which is good while `contents` lasts."""
    return _data_structs.Bytes(ctypes.cast(ctypes.c_char_p(contents), c_void_p), len(contents))


def decode(text: bytes) -> str:
    return text.decode(errors="backslashreplace")


def space_names(policy: c_void_p) -> tuple[list[str], list[str]]:
    """The names of an rbk_policy's features, and of its actions."""
    spaces = function("rbk_policy_spaces", POINTER(_structs.Spaces), c_void_p)(policy).contents
    return ([decode(feature.name) for feature in spaces.features[:spaces.feature_count]],
            [decode(name) for name in spaces.action_names[:spaces.action_count]])

"""The structs that policies and recordings need. They keep their layout in every release."""

from __future__ import annotations

from ctypes import (POINTER, Structure, c_bool, c_char, c_char_p, c_int32, c_int64, c_size_t, c_uint32, c_uint64,
                    c_void_p)

from ._structs import Names, Options


class Bytes(Structure):
    _fields_ = [("data", c_void_p), ("size", c_size_t)]


class Buffer(Structure):
    _fields_ = [("data", c_void_p), ("size", c_size_t), ("capacity", c_size_t), ("failed", c_bool)]


class File(Structure):
    _fields_ = [("name", c_char_p), ("bytes", Bytes)]


class Files(Structure):
    _fields_ = [("items", POINTER(File)), ("count", c_int32)]


class Field(Structure):
    _fields_ = [("name", c_char_p), ("kind", c_int32), ("scale", c_int32)]


class Fields(Structure):
    _fields_ = [("items", POINTER(Field)), ("count", c_int32)]


class GameInfo(Structure):
    _fields_ = [("frame_rate", c_int32), ("seats", c_int32 * 2), ("state", Fields), ("observation", Fields),
                ("buttons", Names), ("contexts", Names), ("categories", Names), ("actions", Names),
                ("unread", c_void_p * 8)]


class GameApiHead(Structure):
    """The start of rbk_game_api."""

    _fields_ = [("size", c_uint32), ("version", c_uint32), ("user", c_void_p), ("name", c_char_p),
                ("revision", c_int32)]


class Game(Structure):
    _fields_ = [("api", POINTER(GameApiHead)), ("rules", c_void_p), ("info", POINTER(GameInfo)), ("settings", Options),
                ("files", Files), ("delay", c_int32 * 2), ("reaction", c_int32)]


class View(Structure):
    _fields_ = [("frame", c_int32), ("seat", c_int32), ("observation", POINTER(c_int32)), ("last_input", c_int32),
                ("driving", c_bool)]


class Notice(Structure):
    """rbk_notice, with the members of its event spelled out."""

    _fields_ = [(name, c_int32) for name in ("kind", "seat", "frame", "event_kind", "actor", "target", "context",
                                             "category", "action", "result", "amount")]


class HeaderHead(Structure):
    """The start of rbk_header."""

    _fields_ = [("id", c_char_p), ("game", c_char_p), ("revision", c_int32), ("settings", Options), ("files", Files),
                ("info", GameInfo), ("seed", c_uint64), ("own_loop", c_bool), ("lean", c_bool)]


class Ending(Structure):
    _fields_ = [("complete", c_bool), ("frames", c_int32), ("gaps", c_int32), ("hash", c_uint64), ("bytes", c_int64),
                ("answers", Options), ("fault", c_char * 1024)]


class Decisions(Structure):
    _fields_ = [("rows", Buffer), ("observations", Buffer), ("inputs", Buffer)]

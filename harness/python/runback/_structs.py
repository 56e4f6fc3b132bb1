"""The structs of runback/env.h, and those that it uses. They keep their layout in every release."""

from ctypes import POINTER, Structure, c_bool, c_char_p, c_float, c_int32, c_uint64, c_void_p


class Names(Structure):
    _fields_ = [("items", POINTER(c_char_p)), ("count", c_int32)]


class Option(Structure):
    _fields_ = [("key", c_char_p), ("value", c_char_p)]


class Options(Structure):
    _fields_ = [("items", POINTER(Option)), ("count", c_int32)]


class Catalog(Structure):
    _fields_ = [("kinds", c_void_p), ("count", c_int32), ("data_folder", c_char_p)]


class GameHead(Structure):
    """The start of rbk_game. `info` points to an rbk_game_info, which starts with the frame rate."""

    _fields_ = [("api", c_void_p), ("rules", c_void_p), ("info", POINTER(c_int32))]


class Feature(Structure):
    _fields_ = [("name", c_char_p), ("low", c_float), ("high", c_float), ("is_label", c_bool)]


class Spaces(Structure):
    _fields_ = [("features", POINTER(Feature)), ("action_names", POINTER(c_char_p)), ("feature_count", c_int32),
                ("action_count", c_int32)]


class EnvConfig(Structure):
    _fields_ = [("game", POINTER(GameHead)), ("catalog", POINTER(Catalog)), ("opponents", Names),
                ("record_folder", c_char_p), ("seed", c_uint64), ("count", c_int32), ("side", c_int32),
                ("frame_skip", c_int32), ("matches", c_int32), ("max_frames", c_int32), ("autoreset", c_int32),
                ("damage_reward", c_float), ("win_reward", c_float)]


class EnvArrays(Structure):
    _fields_ = [("observations", c_void_p), ("rewards", c_void_p), ("terminated", c_void_p), ("truncated", c_void_p),
                ("outcomes", c_void_p), ("final_observations", c_void_p)]


class EnvSession(Structure):
    _fields_ = [("seed", c_uint64), ("hash", c_uint64), ("opponent", c_char_p), ("state", c_void_p),
                ("instance", c_void_p), ("frame", c_int32), ("matches", c_int32)]

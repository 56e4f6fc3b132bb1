"""The options that every environment takes."""

from __future__ import annotations

import dataclasses
import difflib
import numbers
import os
from typing import Any, Mapping, Sequence

from .errors import UsageError

_MOST_INT32 = 2**31 - 1
_MOST_FLOAT32 = 3.4e38


def whole_number(what: str, value: object, low: int, high: int) -> int:
    """ctypes would wrap a number that is too large, so each is checked before it goes to C."""
    if not isinstance(value, numbers.Integral) or not low <= int(value) <= high:
        raise UsageError(f"{what} must be a whole number from {low} to {high}, not {value!r}")
    return int(value)


def checked_seed(seed: object) -> int:
    return whole_number("a seed", seed, 0, 2**64 - 1)


@dataclasses.dataclass(frozen=True)
class Options:
    """Give these as keywords to gymnasium.make or gymnasium.make_vec."""

    game: str = "duel"  # as --game takes it
    settings: Mapping[str, str | int] = dataclasses.field(default_factory=dict)  # as --set takes them
    data: str | os.PathLike[str] | None = None  # as --data takes it
    opponent: str | Sequence[str] | None = "adaptive"  # each session draws one; None for self-play
    side: int = 0
    frame_skip: int = 1
    remember: bool | int = False  # whether the opponent remembers earlier episodes, or through how many
    max_frames: int | None = None  # an episode is truncated at this length
    damage_reward: float = 0.01
    win_reward: float = 1.0
    record: str | os.PathLike[str] | None = None  # a folder, which gets each session as seed-N.rbk
    hashes: bool = False  # keep each session's hash, which takes time
    render_mode: str | None = None

    @classmethod
    def from_keywords(cls, keywords: Mapping[str, Any]) -> Options:
        names = [field.name for field in dataclasses.fields(cls)]
        for keyword in keywords:
            if keyword not in names:
                near = difflib.get_close_matches(keyword, names, 1)
                hint = f"did you mean {near[0]!r}?" if near else f"the options are {', '.join(names)}"
                raise UsageError(f"there is no option {keyword!r}; {hint}")
        return cls(**keywords)

    def __post_init__(self) -> None:
        whole_number("side", self.side, 0, 1)
        whole_number("frame_skip", self.frame_skip, 1, 600)
        whole_number("remember", self.remember, 0, _MOST_INT32)
        if self.max_frames is not None:
            whole_number("max_frames", self.max_frames, 1, _MOST_INT32)
        for what, weight in {"damage_reward": self.damage_reward, "win_reward": self.win_reward}.items():
            if not isinstance(weight, numbers.Real) or not abs(weight) < _MOST_FLOAT32:
                raise UsageError(f"{what} must be a finite number, not {weight!r}")
        if not isinstance(self.settings, Mapping):
            raise UsageError(f"settings must be a dict, such as {{'delay': 4}}, not {self.settings!r}")
        if self.opponent is not None and not (isinstance(self.opponent, Sequence) and self.opponent):
            raise UsageError(f"opponent must be an agent, a list of agents, or None for self-play, not "
                             f"{self.opponent!r}")
        if self.render_mode not in (None, "rgb_array"):
            raise UsageError(f"render_mode must be 'rgb_array' or None, not {self.render_mode!r}")

    @property
    def opponents(self) -> list[str]:
        return [self.opponent] if isinstance(self.opponent, str) else list(self.opponent or ())

    @property
    def matches(self) -> int:
        """Episodes a session; 0 for no end."""
        return 0 if self.remember is True else max(int(self.remember), 1)

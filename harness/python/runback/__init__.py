"""Runback in Python: write AIs and games, and train AIs in Gymnasium environments.

Importing it loads neither numpy, Gymnasium nor the C library, so agents and games start quickly.
"""

from . import _registration
from .errors import AgentError, GameError, RunbackError, StateError, UsageError
from .protocol import (NOBODY, PROTOCOL, RANGES, RESULTS, Action, Agent, Controls, Drawing, Field, Game, Notice, Query,
                       Random, Shape, Simulation, Thought, View, for_each_player, run)

__all__ = [
    "NOBODY", "PROTOCOL", "RANGES", "RESULTS", "Action", "Agent", "Controls", "Drawing", "Field", "Game", "Notice",
    "Query", "Random", "Shape", "Simulation", "Thought", "View", "for_each_player", "run",
    "AgentError", "GameError", "RunbackError", "StateError", "UsageError",
]

_registration.register_with_gymnasium()

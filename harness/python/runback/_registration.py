"""Registers the environments as soon as both Runback and Gymnasium are imported, in either order.

Gymnasium has no plugins, and importing it here would slow the start of every agent that has no use for it.
"""

from __future__ import annotations

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Sequence


def _register(gymnasium: ModuleType) -> None:
    for name, arguments in {"Runback/Duel-v0": {"game": "duel"}, "Runback/Game-v0": {}}.items():
        if name not in gymnasium.registry:
            # The environments check the order of calls and their arguments themselves, faster than wrappers do.
            gymnasium.register(name, entry_point="runback.env:Env", vector_entry_point="runback.vector_env:VectorEnv",
                               kwargs=arguments, order_enforce=False, disable_env_checker=True)


class _GymnasiumFinder:
    """Finds Gymnasium as Python would, and has its loader register the environments afterwards."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name != "gymnasium":
            return None
        later_finders = sys.meta_path[sys.meta_path.index(self) + 1:]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in later_finders)), None)
        if spec and spec.loader:
            load = spec.loader.exec_module

            def load_and_register(module: ModuleType) -> None:
                load(module)
                if module.__name__ == name:  # a loader may serve other modules too
                    _register(module)

            setattr(spec.loader, "exec_module", load_and_register)
        return spec


def register_with_gymnasium() -> None:
    gymnasium = sys.modules.get("gymnasium")
    if gymnasium:
        _register(gymnasium)
    else:
        sys.meta_path.insert(0, _GymnasiumFinder())

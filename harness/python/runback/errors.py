"""The package's exceptions."""


class RunbackError(Exception):
    """The base of the others. Alone, it means that a file is unsound or that the system refused something."""


class UsageError(RunbackError, ValueError):
    """A wrong name, option, setting or action. Nothing has changed."""


class StateError(RunbackError, RuntimeError):
    """A call at the wrong time or place: before a reset, after closing, or after a fork."""


class AgentError(RunbackError):
    """An agent failed."""


class GameError(RunbackError):
    """A game failed, or broke its contract."""

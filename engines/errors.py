"""Failures that a user can act on."""

from resources.text import tr


class EngineError(Exception):
    """An engine, encoder or pack cannot do what was asked. The message says why."""


class DeviceError(EngineError):
    """The device that the user asked for is not there. It stops the run, not just one engine."""


def cause(error: Exception) -> str:
    """Describe any error in one line."""
    if isinstance(error, EngineError):
        return str(error)
    if isinstance(error, MemoryError):
        return tr("memory ran out")
    return f"{type(error).__name__}: {error}".strip(": \n").splitlines()[0][:300]

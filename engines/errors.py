"""Failures that a user can act on."""


class EngineError(Exception):
    """An engine, encoder or pack cannot do what was asked. The message says why."""

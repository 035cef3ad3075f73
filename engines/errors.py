"""Failures that a user can act on."""


class EngineError(Exception):
    """An engine, encoder or pack cannot do what was asked. The message says why."""


class DeviceError(EngineError):
    """The device that the user asked for is not there. It stops the run, not just one engine."""

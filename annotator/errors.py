"""Failures that a user can act on. Their messages are shown as they are, with no traceback."""

from pathlib import Path


class VereditoError(Exception):
    """The root of the application's expected failures."""


class FileError(VereditoError):
    """A file that cannot be used, reported as `FILE:LINE: cause`."""

    def __init__(self, path: Path | str, cause: str, line: int | None = None) -> None:
        super().__init__(f"{path}:{line}: {cause}" if line else f"{path}: {cause}")

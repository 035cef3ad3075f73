"""Failures that a user can act on. Their messages are shown as they are, with no traceback."""

import errno
from pathlib import Path
from typing import Self

from resources.text import tr


class VereditoError(Exception):
    """The root of the application's expected failures."""


class FileError(VereditoError):
    """A file that cannot be used, reported as `FILE:LINE: cause`."""

    def __init__(self, path: Path | str, cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)
        self.path = Path(path)
        self._cause = cause
        self._line = line

    def about(self, path: Path) -> Self:
        """Return the same failure, for another file."""
        return type(self)(path, self._cause, self._line)

    def __str__(self) -> str:
        place = f"{self.path}:{self._line}" if self._line else self.path
        return f"{place}: {self._cause}"


class ProjectError(FileError):
    """The project itself cannot be read or written, so no work on it can go on."""


class DamagedProject(ProjectError):
    """The project is damaged. A backup may be restored in its place."""


class BusyProject(ProjectError):
    """Another window has it open, or it keeps changing while it is being copied."""


class OutdatedProject(ProjectError):
    """It has an older schema, and must be migrated before it is opened."""


def reason(error: OSError) -> str:
    """Return the system's message for an error, or a plainer one."""
    plain: dict[int | None, str] = {
        errno.ENOSPC: tr("the disk is full"),
        errno.EROFS: tr("the disk is read-only"),
        errno.EACCES: tr("it is protected, or open in another program"),
        errno.ENOENT: tr("no such file or folder"),
    }
    return plain.get(error.errno) or error.strerror or str(error)

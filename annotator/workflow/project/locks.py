"""A project is open in one window at a time. The system drops the lock of a process that dies."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from annotator.errors import BusyProject
from resources.text import tr


@contextmanager
def exclusive(project: Path, held: Path | None = None) -> Iterator[None]:
    """`held` is a project that the caller's window has locked already."""
    path = project.with_name(f".{project.name}.lock")
    lock = FileLock(path, timeout=0.3, mode=0o666)  # on a shared drive, anyone may come next
    try:
        if project != held:
            lock.acquire()
    except Timeout:
        raise BusyProject(
            project, tr("is open in another window of Veredito. Go on there, or close it first")
        ) from None
    except OSError:  # where no lock can be written, no decision can be either
        pass
    try:
        yield
    finally:
        if lock.is_locked:
            with suppress(OSError):
                path.unlink()
            lock.release()

"""A project is open in one window at a time. The system drops the lock of a process that dies."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from annotator.errors import BusyProject
from resources.text import tr


class ProjectLock:
    """The lock of the project that a window has open."""

    def __init__(self) -> None:
        self._stack = ExitStack()
        self.path: Path | None = None

    @contextmanager
    def switching_to(self, path: Path | None) -> Iterator[None]:
        """Lock another project, and release the present one if the block ends without an error."""
        with ExitStack() as new:
            if path:
                new.enter_context(exclusive(path, self.path))
            yield
            if path != self.path:
                self._stack.close()
                self._stack = new.pop_all()
                self.path = path

    def release(self) -> None:
        self._stack.close()
        self.path = None


@contextmanager
def exclusive(project: Path, held: Path | None = None) -> Iterator[None]:
    """Lock a project for the block, unless it is `held` by the caller's window already."""
    path = project.with_name(f".{project.name}.lock")
    lock = FileLock(path, timeout=0.3, mode=0o666)  # on a shared drive, anyone may come next
    try:
        if project != held:
            lock.acquire()
    except Timeout:
        raise BusyProject(
            project, tr("is open in another window of Veredito. Continue there, or close it first")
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

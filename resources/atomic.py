"""Publishing a file or a folder whole or not at all."""

import itertools
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil

_partial_numbers = itertools.count()


@contextmanager
def staging(target: Path) -> Iterator[Path]:
    """Yield a hidden path whose file becomes `target`, if the block ends without an error."""
    _sweep(target.parent)
    partial = _partial_in(target.parent)
    try:
        _discard(partial)
        yield partial
        with partial.open("r+b") as stream:
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    finally:
        _discard(partial)


@contextmanager
def staging_folder(target: Path) -> Iterator[Path]:
    """Yield an empty folder that becomes `target`, if the block ends without an error."""
    target = target.resolve()
    scratch = scratch_for(target)
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        (scratch / "new").mkdir(parents=True)
        yield scratch / "new"
        if target.exists():  # no system replaces a folder in one step
            target.rename(scratch / "old")
        (scratch / "new").rename(target)
    finally:
        if (scratch / "old").exists() and not target.exists():
            (scratch / "old").rename(target)
        shutil.rmtree(scratch, ignore_errors=True)


def scratch_for(folder: Path) -> Path:
    """Return where `staging_folder` works, so that it can be removed after a kill."""
    folder = folder.resolve()
    return folder.with_name(f".{folder.name}.partial")


def probe(folder: Path) -> None:
    """Raise OSError unless a file can be made in the folder. On Windows only trying can tell."""
    partial = _partial_in(folder)
    partial.touch()
    partial.unlink()


def _partial_in(folder: Path) -> Path:
    return folder / f".veredito-{os.getpid()}-{next(_partial_numbers)}.partial"


def sqlite_journal(database: Path) -> Path:
    return database.with_name(f"{database.name}-journal")


def _discard(partial: Path) -> None:
    for path in (partial, sqlite_journal(partial)):
        path.unlink(missing_ok=True)


@cache
def _sweep(folder: Path) -> None:
    """Remove the partial files of processes that were killed."""
    for partial in folder.glob(".veredito-*.partial"):
        with suppress(OSError, ValueError):
            if not psutil.pid_exists(int(partial.stem.split("-")[1])):
                _discard(partial)

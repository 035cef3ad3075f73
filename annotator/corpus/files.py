"""Finding corpus files, and writing files whole or not at all."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO, BinaryIO, cast

import psutil

from annotator.errors import FileError, reason
from resources.text import tr

SUFFIXES = (".conllu", ".conllup", ".conll")


def find(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the CoNLL-U files anywhere below the folders named, each once.

    Text files count only in a folder that has no CoNLL-U, since a treebank's are its notes.
    """
    found: dict[Path, Path] = {}
    for path in paths:
        if path.is_dir():
            below = [file for file in sorted(path.rglob("*")) if _is_visible(file, path)]
            files = [file for file in below if file.suffix.lower() in SUFFIXES]
            files = files or [file for file in below if file.suffix.lower() == ".txt"]
            if not files:
                raise FileError(
                    path, tr("no CoNLL-U (*.conllu) or text (*.txt) files in this folder")
                )
        elif path.is_file():
            files = [path]
        else:
            raise FileError(
                path, tr("not a regular file") if path.exists() else tr("no such file or folder")
            )
        for file in files:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _is_visible(file: Path, folder: Path) -> bool:
    hidden = any(part.startswith(".") for part in file.relative_to(folder).parts)
    return not hidden and file.is_file()


def mirror(files: list[Path], folder: Path, inputs: Iterable[Path] = ()) -> list[Path]:
    """Where each file goes under `folder`, keeping the subfolders that tell the files apart."""
    files = [Path(os.path.abspath(file)) for file in files]  # noqa: PTH100 (keep links' names)
    roots = [Path(os.path.abspath(path)) for path in inputs if path.is_dir()]  # noqa: PTH100
    if len({file.anchor for file in files}) > 1:  # on several of Windows's drives
        return [folder / f.drive.strip(":\\") / f.relative_to(f.anchor) for f in files]
    root = os.path.commonpath([*roots, *(file.parent for file in files)])
    return [folder / file.relative_to(root) for file in files]


def read_text(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise FileError(path, tr("not UTF-8 text; save it as UTF-8"), line) from None


def read_lines(path: Path) -> list[str]:
    """The lines of a small text file, such as a word list, that are not blank."""
    return [line.strip() for line in read_text(path).split("\n") if line.strip()]


def is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return stream.read(16) == b"SQLite format 3\0"


def digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes become `path` at once, and only if the block ends without an error."""
    if path.is_dir():
        raise FileError(path, tr("is a folder, where a file was expected"))
    if is_database(path):
        raise FileError(path, tr("is a project or another database, and is not written over"))
    with _writing(path):
        target = path.resolve()  # write through a link, not over it
        special = path.exists() and not path.is_file()  # a pipe or device cannot be renamed over
        if not special:
            target.parent.mkdir(parents=True, exist_ok=True)
        # The draft has no name, so that a process that is killed leaves nothing behind.
        draft = path.open("wb") if special else tempfile.TemporaryFile(dir=target.parent)  # noqa: SIM115
    with _writing(path, others_too=False), draft:
        yield cast(BinaryIO, draft)
        if not special:
            with _writing(path):
                _publish(draft, target)


@contextmanager
def _writing(path: Path, others_too: bool = True) -> Iterator[None]:
    """Blames `path` for errors: with `others_too`, even for those that name another file."""
    try:
        yield
    except OSError as error:
        if error.filename and not others_too:
            raise
        raise FileError(path, tr("cannot be written: {cause}", cause=reason(error))) from error


def _publish(draft: IO[bytes], target: Path) -> None:
    _sweep(target.parent)
    partial = target.with_name(f".veredito-{os.getpid()}.partial")
    try:
        draft.seek(0)
        partial.unlink(missing_ok=True)
        with partial.open("xb") as stream:
            shutil.copyfileobj(draft, stream)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


@cache
def _sweep(folder: Path) -> None:
    """Remove what a process left that was killed in the very moment of publishing."""
    for partial in folder.glob(".veredito-*.partial"):
        with suppress(OSError, ValueError):
            if not psutil.pid_exists(int(partial.stem.removeprefix(".veredito-"))):
                partial.unlink()

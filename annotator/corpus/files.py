"""Finding corpus files, naming them, and writing output."""

import hashlib
import itertools
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, BinaryIO, cast

from annotator.errors import FileError, reason
from resources import atomic
from resources.text import tr

SUFFIXES = (".conllu", ".conllup", ".conll", ".cupt")


def find(paths: Iterable[Path], exclude: Path | None = None) -> list[Path]:
    """Return the files named, and the CoNLL-U files anywhere below the folders named, each once.

    Text files count only in a folder that has no CoNLL-U, since a treebank's are its notes.
    Nothing below the subfolder `exclude` counts.
    """
    found: dict[Path, Path] = {}
    for path in paths:
        if path.is_dir():
            below = [f for f in walk(path) if not (exclude and f.resolve().is_relative_to(exclude))]
            files = [f for f in below if is_conllu(f)] or [f for f in below if is_text(f)]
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


def walk(folder: Path) -> list[Path]:
    """Return the files below a folder, leaving out hidden files and folders."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(file for file in found if file.is_file())


def is_conllu(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def is_text(path: Path) -> bool:
    return path.suffix.lower() == ".txt"


def safe_name(name: str) -> str:
    """Return a name with only letters, digits, dots, hyphens and underscores."""
    return re.sub(r"[^\w.-]+", "_", name)


def escape_formula(value: object) -> object:
    """Put an apostrophe before a value that a spreadsheet would run, such as `=1+1`."""
    formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if formula else value


def numbered_names(path: Path) -> Iterator[Path]:
    """Yield `a.x`, `a-2.x`, `a-3.x` and so on."""
    yield path
    for number in itertools.count(2):
        yield path.with_stem(f"{path.stem}-{number}")


def mirror(files: list[Path], folder: Path, inputs: Iterable[Path] = ()) -> list[Path]:
    """Return each file's path under `folder`, keeping the subfolders that tell the files apart."""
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
    """Return the lines of a small text file, such as a word list, that are not blank."""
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
    """Yield a stream whose bytes become `path` at once, if the block ends without an error."""
    if path.is_dir():
        raise FileError(path, tr("is a folder, where a file was expected"))
    if is_database(path):
        raise FileError(path, tr("is a project or another database, and will not be overwritten"))
    with _writing(path):
        target = path.resolve()  # write through a link, not over it
        special = path.exists() and not path.is_file()  # a pipe or device cannot be renamed over
        if not special:
            target.parent.mkdir(parents=True, exist_ok=True)
            atomic.probe(target.parent)  # on Windows, tempfile would try for ever if it is denied
        # The draft has no name, so that a process that is killed leaves nothing behind.
        draft = path.open("wb") if special else tempfile.TemporaryFile(dir=target.parent)  # noqa: SIM115
    with _writing(path, others_too=False), draft:
        yield cast(BinaryIO, draft)
        if not special:
            with _writing(path):
                _publish(draft, target)


@contextmanager
def _writing(path: Path, others_too: bool = True) -> Iterator[None]:
    """Report errors as errors of `path`: with `others_too`, even those that name another file."""
    try:
        yield
    except OSError as error:
        if error.filename and not others_too:
            raise
        raise FileError(path, tr("cannot be written: {cause}", cause=reason(error))) from error


def _publish(draft: IO[bytes], target: Path) -> None:
    draft.seek(0)
    with atomic.staging(target) as partial, partial.open("xb") as stream:
        shutil.copyfileobj(draft, stream)

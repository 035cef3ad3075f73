"""Which files of a batch are finished, so that a run that was stopped can be resumed."""

import hashlib
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Self

from annotator.corpus import files


class Checkpoint:
    """A hidden folder among the results, which goes when the run ends well.

    For each finished file it holds its votes, and the digests of its input and output.
    """

    def __init__(self, output: Path | None, settings: str) -> None:
        """With no `output` folder there is one file, and nothing to resume."""
        self._lasting = output is not None
        self._settings = settings
        self._folder = output / ".veredito-run" if output else Path(tempfile.mkdtemp())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if not (failure and self._lasting and any(self._folder.glob("*.done"))):
            shutil.rmtree(self._folder, ignore_errors=True)

    def has(self, source: Path, target: Path) -> bool:
        done = self._entry(source, ".done")
        return done.is_file() and target.is_file() and done.read_bytes() == _state(source, target)

    @contextmanager
    def writing(self, source: Path, target: Path) -> Iterator[tuple[BinaryIO, BinaryIO]]:
        """Yield streams for a file's output and for its votes."""
        with files.replacing(target) as output:
            self._folder.mkdir(parents=True, exist_ok=True)
            with self._entry(source, ".votes").open("wb") as votes:
                yield output, votes
        if self._lasting:
            self._entry(source, ".done").write_bytes(_state(source, target))

    def finish(self, sources: Sequence[Path], votes: Path | None) -> None:
        if votes:
            with files.replacing(votes) as joined:
                for source in sources:
                    with self._entry(source, ".votes").open("rb") as part:
                        shutil.copyfileobj(part, joined)

    def _entry(self, source: Path, suffix: str) -> Path:
        name = hashlib.sha256(ascii((self._settings, source.resolve())).encode()).hexdigest()
        return self._folder / f"{name[:24]}{suffix}"


def _state(source: Path, target: Path) -> bytes:
    return f"{files.digest(source)} {files.digest(target)}".encode()

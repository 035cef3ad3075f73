"""What a project has written out, so that it knows its own guesses when they come back."""

import json
import operator
import zlib
from collections.abc import Collection, Sequence
from itertools import accumulate, chain
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import delete, insert, select

from annotator.store.database import Database, now
from annotator.store.schema import exports


class Export(NamedTuple):
    id: int
    document_id: int
    path: Path
    digest: str


class Exports:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record(
        self, document: int, path: Path, digest: str, ids: Sequence[int], tags: Sequence[str]
    ) -> None:
        """The words are those that were written with a tag other than the file's own."""
        e, stored = exports.c, self._database.portable(path)
        packed = pack_tags(ids, tags)
        with self._database.writing() as connection:
            same = (e.document_id == document, e.path == stored, e.digest == digest)
            connection.execute(delete(exports).where(*same))
            row = {"document_id": document, "at": now(), "path": stored, "digest": digest}
            connection.execute(insert(exports).values(**row, written=packed))

    def all(self) -> list[Export]:
        """The oldest first."""
        e, folder = exports.c, self._database.path.parent
        with self._database.reading() as connection:
            rows = connection.execute(select(e.id, e.document_id, e.path, e.digest).order_by(e.id))
            return [Export(row[0], row[1], folder / row[2], row[3]) for row in rows]

    def written(self, export: int) -> dict[int, str]:
        query = select(exports.c.written).where(exports.c.id == export)
        with self._database.reading() as connection:
            return unpack_tags(connection.execute(query).scalar_one())


def pack_tags(ids: Collection[int], tags: Collection[str]) -> bytes:
    """Ids are kept as steps from one to the next, which compress to almost nothing."""
    steps = list(map(operator.sub, ids, chain([0], ids)))
    return zlib.compress(json.dumps([steps, list(tags)]).encode(), 1)


def unpack_tags(packed: bytes) -> dict[int, str]:
    steps, tags = json.loads(zlib.decompress(packed))
    return dict(zip(accumulate(steps), tags, strict=True))

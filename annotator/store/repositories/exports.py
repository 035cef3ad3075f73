"""What a project has written out, so that it knows its own values when they come back."""

import io
import json
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import select, update

from annotator.store.database import Database, new_uid, now
from annotator.store.records import Layer
from annotator.store.schema import exports

_e = exports.c


class ExportStatus(StrEnum):
    PENDING = "pending"  # recorded, but the file may not have been published
    CURRENT = "current"  # the last bytes written at its path
    SUPERSEDED = "superseded"


class Export(NamedTuple):
    id: int
    uid: str
    document_id: int
    at: str
    path: Path
    digest: str
    status: str

    def is_after(self, other: "Export") -> bool:
        return datetime.fromisoformat(self.at) > datetime.fromisoformat(other.at)


class WrittenValues:
    """The cells that an export gave a value other than the file's own, by layer and word uid."""

    def __init__(self) -> None:
        self._uids: defaultdict[str, array[int]] = defaultdict(lambda: array("q"))
        self._codes: defaultdict[str, array[int]] = defaultdict(lambda: array("i"))
        self._code_of: dict[str, int] = {}

    def extend(self, layer: Layer, uids: Iterable[int], values: Iterable[str]) -> None:
        code_of = self._code_of
        self._uids[layer].extend(uids)
        self._codes[layer].extend([code_of.setdefault(value, len(code_of)) for value in values])

    def encode(self) -> bytes:
        """Return an .npz file. Sorted uids are kept as differences, which compress well."""
        values = json.dumps(list(self._code_of)).encode()
        arrays: dict[str, Any] = {"values": np.frombuffer(values, np.uint8)}
        for layer, uids in self._uids.items():
            if uids:
                order = np.argsort(uids, kind="stable")
                differences = np.diff(np.asarray(uids)[order], prepend=0)
                arrays[layer] = np.stack([differences, np.asarray(self._codes[layer])[order]])
        stream = io.BytesIO()
        np.savez_compressed(stream, **arrays)
        return stream.getvalue()


class WrittenLookup:
    """Finds words in encoded `WrittenValues`."""

    def __init__(self, encoded: bytes) -> None:
        with np.load(io.BytesIO(encoded), allow_pickle=False) as arrays:
            self._values: list[str] = json.loads(arrays["values"].tobytes())
            stored = {layer: arrays[layer] for layer in Layer if layer in arrays}
        self._layers = {name: (np.cumsum(uids), codes) for name, (uids, codes) in stored.items()}

    def find(self, layer: Layer, uids: Sequence[int]) -> list[str | None]:
        """Return the value written for each word, or None where it was the file's own."""
        if layer not in self._layers:
            return [None] * len(uids)
        known, codes = self._layers[layer]
        wanted = np.array(uids, np.int64)
        places = np.searchsorted(known, wanted).clip(max=len(known) - 1)
        found = np.where(known[places] == wanted, codes[places], -1)
        return [None if code < 0 else self._values[code] for code in found.tolist()]


class Exports:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Export]:
        """Return every export, the oldest first."""
        return self._select()

    def get(self, export: int) -> Export:
        return self._select(_e.id == export)[0]

    def current_at(self, path: Path) -> Export | None:
        here = _e.path == self._database.portable(path)
        return next(iter(self._select(here, _e.status == ExportStatus.CURRENT)), None)

    def encoded_values(self, export: int) -> bytes | None:
        encoded: bytes | None = self._database.scalars(select(_e.written).where(_e.id == export))[0]
        return encoded

    def lookup(self, export: int) -> WrittenLookup:
        return WrittenLookup(self.encoded_values(export) or WrittenValues().encode())

    def record(self, document: int, path: Path, digest: str, written: WrittenValues) -> Export:
        """Record an export before its file appears, so that there is never an unknown one."""
        export = Export(0, new_uid(), document, now(), path, digest, ExportStatus.PENDING)
        return self.add(export, written.encode())

    def add(self, export: Export, encoded: bytes | None) -> Export:
        """Store a record under a new id, and under a new uid if the project already has its own."""
        if self._select(_e.uid == export.uid):
            export = export._replace(uid=new_uid())
        values = export._asdict() | {"id": None, "path": self._database.portable(export.path)}
        return export._replace(id=self._database.insert(exports, **values, written=encoded))

    def confirm(self, export: Export) -> bool:
        """Note that a pending export's file has appeared. False if it is no longer pending."""
        this = (_e.id == export.id) & (_e.status == ExportStatus.PENDING)
        with self._database.writing() as connection:
            if not connection.execute(
                update(exports).where(this), {"status": ExportStatus.CURRENT}
            ).rowcount:
                return False
            here = _e.path == self._database.portable(export.path)
            connection.execute(_supersede(here, _e.id != export.id))
        return True

    def move(self, export: int, path: Path) -> None:
        stored = self._database.portable(path)
        self._database.write(update(exports).where(_e.id == export).values(path=stored))

    def supersede(self, export: int) -> None:
        self._database.write(_supersede(_e.id == export))

    def _select(self, *conditions: Any) -> list[Export]:
        folder = self._database.folder
        query = select(*(_e[name] for name in Export._fields)).where(*conditions).order_by(_e.id)
        return [Export(*row)._replace(path=folder / row.path) for row in self._database.read(query)]


def _supersede(*conditions: Any) -> Any:
    return (
        update(exports)
        .where(*conditions, _e.status != ExportStatus.SUPERSEDED)
        .values(status=ExportStatus.SUPERSEDED, written=None)
    )

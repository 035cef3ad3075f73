"""Bringing a project or packet of an older schema version up to date."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import false, select, true
from sqlalchemy.exc import DBAPIError

from annotator.errors import ProjectError
from annotator.store import schema
from annotator.store.database import Database
from annotator.store.migrations import version_1

STEPS: dict[int, Callable[[Database], None]] = {1: version_1.upgrade}
"""Each takes a project from its version to the next."""


def upgrade(path: Path, folder: Path | None = None, keep_original: bool = True) -> None:
    """Migrate the file in one transaction. The original is first copied to `NAME.vN.bak`."""
    with closing(Database(path, folder)) as database:
        version = database.version()
        if version == schema.VERSION:
            return
        database.check()
        if keep_original:
            database.back_up(path.with_name(f"{path.name}.v{version}.bak"))
        with database.writing():
            for step in range(database.version(), schema.VERSION):
                STEPS[step](database)
        if keep_original:
            with suppress(ProjectError):  # a full disk only leaves the file larger
                database.compact()


class KnownFile(NamedTuple):
    path: Path
    digest: str
    is_export: bool


def known_files(path: Path, folder: Path) -> list[KnownFile]:
    """List a project's documents and exports, in any schema version, without changing it."""
    documents = schema.documents.c
    exports = schema.exports.c
    with closing(Database(path)) as database:
        database.version()
        own = select(documents.path, documents.digest, false())
        own = own.where(~documents.reference, documents.digest.is_not(None))
        try:
            rows = database.read(own.union(select(exports.path, exports.digest, true())))
        except DBAPIError:
            raise database.damaged() from None
    return [KnownFile(folder / row[0], row[1], row[2]) for row in rows]

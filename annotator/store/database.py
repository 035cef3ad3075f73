"""The SQLite file: opening it safely, and transactions that are on disk when they end."""

import json
import math
import os
import sqlite3
import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    Table,
    bindparam,
    create_engine,
    literal_column,
    text,
)
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import QueuePool

from annotator.errors import BusyProject, DamagedProject, FileError, ProjectError
from annotator.store import schema
from resources.text import tr

IN_LIST = "IN (SELECT value FROM json_each(?))"
"""For plain SQL. Its parameter is `as_list(values)`."""

_BUSY_SECONDS = 30
_PRAGMAS = (
    "foreign_keys=ON",
    "synchronous=EXTRA",
    "fullfsync=ON",
    "trusted_schema=OFF",
    "cache_size=-32000",
)
_BACKUP_PAGES = 1_000  # copied under one lock
_MAX_RESTARTS = 5
_BATCH_SECONDS = 0.25
_EACH = text("SELECT value FROM json_each(:each)").columns(literal_column("value"))
_NOT_TEXT = "Could not decode"  # the driver's complaint, which has no code


class Database:
    """Transactions nest: an inner one is part of the outer, so methods combine atomically."""

    def __init__(self, path: Path, folder: Path | None = None, create: bool = False) -> None:
        """Open the file. Stored paths are relative to `folder`, by default the file's own."""
        self.path = path.resolve()
        self.folder = folder or self.path.parent
        if not create and not path.is_file():
            raise FileError(path, tr("no such project"))
        self._uri = f"{sqlite_uri(self.path)}?mode={'rwc' if create else 'rw'}"
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool)
        self._current: Connection | None = None

    def close(self) -> None:
        self._engine.dispose()

    def version(self) -> int:
        """Return the schema version. Raise if this is no project, or one from a newer release."""
        with self.reading():
            [[owner]] = self.rows("PRAGMA application_id")
            [[version]] = self.rows("PRAGMA user_version")
        if owner != schema.APPLICATION_ID:
            raise self._foreign()
        if version > schema.VERSION:
            raise FileError(self.path, tr("this project needs a newer version of Veredito"))
        if version < 1:
            raise self.damaged()
        return int(version)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Read one consistent state. A reader blocks writers, so keep it short."""
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    @contextmanager
    def batching(self) -> Iterator[Callable[[bool], None]]:
        """Let many small tasks share a commit, which is the slow part of each.

        Call the result before each task, with whether the task is small. A large one gets no
        shared transaction. A `ProjectError` must not be caught inside the block.
        """
        started = -math.inf
        with ExitStack() as transaction:

            def next_task(small: bool) -> None:
                nonlocal started
                if not small or time.monotonic() > started + _BATCH_SECONDS:
                    transaction.close()
                    started = -math.inf
                    if small:
                        transaction.enter_context(self.writing())
                        started = time.monotonic()

            yield next_task

    def read(self, query: Executable) -> Sequence[Any]:
        with self.reading() as connection:
            return connection.execute(query).all()

    def scalars(self, query: Executable) -> list[Any]:
        return [row[0] for row in self.read(query)]

    def write(self, statement: Executable) -> None:
        with self.writing() as connection:
            connection.execute(statement)

    def insert(self, table: Table, **values: object) -> int:
        """Insert one row, and return its id."""
        with self.writing() as connection:
            return connection.execute(table.insert(), values).lastrowid

    def rows(self, sql: str, *values: object) -> list[Any]:
        """Run plain SQL. It is several times faster, for queries that run per key or per word."""
        with self.reading() as connection:
            driver: Any = connection.connection.driver_connection
            rows: list[Any] = driver.execute(sql, values).fetchall()
            return rows

    def write_rows(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        """Run a plain SQL statement once for each row of parameters."""
        with self.writing() as connection:
            driver: Any = connection.connection.driver_connection
            driver.executemany(sql, rows)

    def insert_rows(
        self, table: Table, columns: Sequence[str], rows: Iterable[Sequence[Any]], after: str = ""
    ) -> None:
        marks = ", ".join("?" * len(columns))
        self.write_rows(
            f"INSERT INTO {table.name} ({quoted(columns)}) VALUES ({marks}) {after}", rows
        )

    def next_id(self, table: Table) -> int:
        return int(self.rows(f"SELECT max(id) FROM {table.name}")[0][0] or 0) + 1

    def portable(self, path: Path) -> str:
        """Return a path as it is stored: relative if it can be, so that the folder can move."""
        inside = path.is_relative_to(self.folder)
        return path.relative_to(self.folder).as_posix() if inside else str(path)

    def back_up(self, copy: Path, report: Callable[[float], None] = lambda done: None) -> None:
        """Copy the database without blocking writers; restart if one commits."""
        left_before = math.inf
        restarts = 0

        def step(status: int, left: int, pages: int) -> None:
            nonlocal left_before, restarts
            restarts += left >= left_before
            left_before = left
            if restarts > _MAX_RESTARTS:
                raise BusyProject(self.path, _causes()[sqlite3.SQLITE_BUSY])
            os.fsync(stream.fileno())  # one long sync at the end would hold up others' commits
            report(1 - left / max(1, pages))

        with (
            self._translating_errors(),
            closing(self._connect()) as source,
            copy.open("ab") as stream,
            closing(sqlite3.connect(copy)) as target,
        ):
            source.backup(target, pages=_BACKUP_PAGES, progress=step)

    def compact(self) -> None:
        """Give unused pages back to the file system."""
        with self._translating_errors(), closing(self._connect()) as connection:
            connection.execute("VACUUM")

    def check(self) -> None:
        """Read every page, and raise if one is damaged."""
        if self.rows("PRAGMA quick_check(1)") != [("ok",)]:
            raise self.damaged()

    def damaged(self) -> DamagedProject:
        return DamagedProject(self.path, tr("the project is damaged"))

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self._uri,
            timeout=_BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )
        # The default rollback journal is kept: it works on network drives and leaves one file.
        try:
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()  # or Windows could not replace the damaged file
            raise
        return connection

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self._translating_errors():
            if self._current is not None:
                yield self._current
                return
            with self._engine.begin() as connection:
                connection.exec_driver_sql(begin)
                self._current = connection
                try:
                    yield connection
                finally:
                    self._current = None

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            original = getattr(error, "orig", error)
            extended = getattr(original, "sqlite_errorcode", 0)
            code = extended & 0xFF
            if code == sqlite3.SQLITE_NOTADB:
                raise self._foreign() from error
            if code == sqlite3.SQLITE_CORRUPT or str(original).startswith(_NOT_TEXT):
                raise self.damaged() from error
            if code in _causes():
                if extended == sqlite3.SQLITE_READONLY_DBMOVED or not self.path.parent.exists():
                    code = sqlite3.SQLITE_READONLY_DBMOVED
                raise ProjectError(self.path, _causes()[code]) from error
            raise

    def _foreign(self) -> DamagedProject:
        return DamagedProject(self.path, tr("not a Veredito project, or a damaged one"))


def sqlite_uri(path: PurePath) -> str:
    """Return a path's URI. SQLite refuses a host, so a network drive's goes in the path."""
    return f"file://{'/' * path.drive.endswith(':')}{quote(os.fsencode(path.as_posix()), '/:')}"


def _causes() -> dict[int, str]:
    return {
        sqlite3.SQLITE_FULL: tr("the disk is full, so the last change was not saved"),
        sqlite3.SQLITE_READONLY: tr("the project is read-only, so the last change was not saved"),
        sqlite3.SQLITE_READONLY_DBMOVED: tr(
            "the project was moved, renamed or deleted while it was open, so the last change was "
            "not saved. Open it again where it is now"
        ),
        sqlite3.SQLITE_BUSY: tr("the project is locked by another program; try again"),
        sqlite3.SQLITE_CANTOPEN: tr("the project cannot be opened, or its folder written to"),
        sqlite3.SQLITE_IOERR: tr("the disk failed or is full, so the last change was not saved"),
    }


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="milliseconds")


def new_uid() -> str:
    return uuid.uuid4().hex


def among(column: ColumnElement[Any], values: Iterable[object]) -> ColumnElement[bool]:
    """Return `column IN values`, for any number of values."""
    return column.in_(_EACH.bindparams(bindparam("each", as_list(values), unique=True)))


def as_list(values: Iterable[object]) -> str:
    return json.dumps(list(values))


def quoted(columns: Iterable[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)

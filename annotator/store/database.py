"""The SQLite file: opening it safely, and transactions that are on disk when they end."""

import json
import math
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from sqlalchemy import (
    ColumnElement,
    Connection,
    Table,
    bindparam,
    create_engine,
    func,
    literal_column,
    select,
    text,
)
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import QueuePool

from annotator.errors import BusyProject, DamagedProject, FileError
from annotator.store import migrations
from resources.text import tr

_BUSY_SECONDS = 30
_PRAGMAS = (
    "foreign_keys=ON",
    "synchronous=EXTRA",
    "fullfsync=ON",
    "trusted_schema=OFF",
    "cache_size=-32000",
)
_BACKUP_PAGES = 1_000  # copied under one lock
_MOST_RESTARTS = 5
_EACH = text("SELECT value FROM json_each(:each)").columns(literal_column("value"))
_NOT_TEXT = "Could not decode"  # the driver's complaint, which has no code


class Database:
    def __init__(self, path: Path, create: bool = False) -> None:
        """Open a project. With `create`, make it if there is none; never replace one."""
        self.path = path.resolve()
        if not create and not path.is_file():
            raise FileError(path, tr("no such project"))
        self._uri = f"{self.path.as_uri()}?mode={'rwc' if create else 'rw'}"
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool)
        try:
            self._prepare(create)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A reader holds up writers, so keep it short."""
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    def portable(self, path: Path) -> str:
        """A path as it is stored: relative if it can be, so that the folder can be moved."""
        folder = self.path.parent
        return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else str(path)

    def back_up(self, copy: Path, report: Callable[[float], None] = lambda done: None) -> None:
        """It holds no writer up, but starts again after each."""
        left_before, restarts = math.inf, 0

        def step(status: int, left: int, pages: int) -> None:
            nonlocal left_before, restarts
            restarts, left_before = restarts + (left >= left_before), left
            if restarts > _MOST_RESTARTS:
                raise BusyProject(self.path, _causes()[sqlite3.SQLITE_BUSY])
            report(1 - left / max(1, pages))

        with (
            self._explaining(),
            closing(self._connect()) as source,
            closing(sqlite3.connect(copy)) as target,
        ):
            source.backup(target, pages=_BACKUP_PAGES, progress=step)

    def check(self) -> None:
        """Read every page."""
        with self.reading() as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise self.damaged()

    def damaged(self) -> DamagedProject:
        return DamagedProject(self.path, tr("the project is damaged"))

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self._uri, _BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        # The default rollback journal is kept: it works on network drives and leaves one file.
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        with self._explaining(), self._engine.begin() as connection:
            connection.exec_driver_sql(begin)
            yield connection

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            original = getattr(error, "orig", error)
            code = getattr(original, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_NOTADB:
                raise self._foreign() from error
            if code == sqlite3.SQLITE_CORRUPT or str(original).startswith(_NOT_TEXT):
                raise self.damaged() from error
            if cause := _causes().get(code):
                raise FileError(self.path, cause) from error
            raise

    def _foreign(self) -> DamagedProject:
        return DamagedProject(self.path, tr("not a Veredito project, or a damaged one"))

    def _prepare(self, create: bool) -> None:
        if create and (not self.path.exists() or self.path.stat().st_size == 0):
            with self.writing() as connection:
                if not connection.exec_driver_sql("SELECT 1 FROM sqlite_master").first():
                    migrations.create(connection)
        with self.reading() as connection:
            owner = connection.exec_driver_sql("PRAGMA application_id").scalar_one()
            version = migrations.version(connection)
        if owner != migrations.APPLICATION_ID:
            raise self._foreign()
        if version > migrations.latest():
            raise FileError(self.path, tr("this project needs a newer version of Veredito"))
        if version < 1:
            raise self.damaged()
        if version < migrations.latest():
            self.back_up(self.path.with_name(f"{self.path.name}.v{version}.bak"))
            with self.writing() as connection:
                migrations.upgrade(connection)
        with self.reading() as connection:
            if not migrations.has_the_schema(connection):
                raise self.damaged()


def _causes() -> dict[int, str]:
    return {
        sqlite3.SQLITE_FULL: tr("the disk is full, so the last change was not saved"),
        sqlite3.SQLITE_READONLY: tr("the project is read-only, so the last change was not saved"),
        sqlite3.SQLITE_BUSY: tr("another program is holding the project; try again"),
        sqlite3.SQLITE_CANTOPEN: tr("the project cannot be opened, or its folder written to"),
        sqlite3.SQLITE_IOERR: tr("the disk failed or is full, so the last change was not saved"),
    }


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="milliseconds")


def among(column: ColumnElement[Any], values: Iterable[object]) -> ColumnElement[bool]:
    """`column IN values`, for any number of values."""
    return column.in_(_EACH.bindparams(bindparam("each", json.dumps(list(values)), unique=True)))


def next_id(connection: Connection, table: Table) -> int:
    return int(connection.scalar(select(func.max(table.c.id))) or 0) + 1


def plain_rows(connection: Connection, sql: str, *values: object) -> Sequence[Any]:
    """Straight from the driver, for the few queries that read every word of a corpus."""
    return connection.exec_driver_sql(sql, values).cursor.fetchall()


def insert_rows(
    connection: Connection, table: Table, columns: Sequence[str], rows: Sequence[tuple[Any, ...]]
) -> None:
    """Plain tuples go to the driver several times faster than SQLAlchemy's dictionaries."""
    if rows:
        names, marks = ", ".join(f'"{c}"' for c in columns), ", ".join("?" * len(columns))
        connection.exec_driver_sql(f"INSERT INTO {table.name} ({names}) VALUES ({marks})", [*rows])


def update_rows(
    connection: Connection, table: Table, columns: Sequence[str], rows: Sequence[tuple[Any, ...]]
) -> None:
    """Each row holds the columns' values, and then its id."""
    if rows:
        changes = ", ".join(f'"{column}" = ?' for column in columns)
        connection.exec_driver_sql(f"UPDATE {table.name} SET {changes} WHERE id = ?", [*rows])

"""The SQLite file: opening it safely, and transactions that are on disk when they end."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, create_engine, func, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.pool import QueuePool

from annotator.errors import FileError
from annotator.store import migrations

_BUSY_SECONDS = 30
_PRAGMAS = (
    "foreign_keys=ON",
    "synchronous=EXTRA",
    "fullfsync=ON",
    "trusted_schema=OFF",
    "cache_size=-32000",
)
_CAUSES = {
    sqlite3.SQLITE_NOTADB: "not a Veredito project",
    sqlite3.SQLITE_CORRUPT: "the project is damaged",
    sqlite3.SQLITE_FULL: "the disk is full, so the last change was not saved",
    sqlite3.SQLITE_READONLY: "the project is read-only, so the last change was not saved",
    sqlite3.SQLITE_BUSY: "another program is holding the project; try again",
    sqlite3.SQLITE_CANTOPEN: "the project cannot be opened",
    sqlite3.SQLITE_IOERR: "the disk failed to read or write the project",
}


class Database:
    def __init__(self, path: Path, create: bool = False) -> None:
        """Open a project. With `create`, make it if there is none; never replace one."""
        self.path = path.resolve()
        if not create and not path.is_file():
            raise FileError(path, "no such project")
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

    def back_up(self, copy: Path) -> None:
        with closing(self._connect()) as source, closing(sqlite3.connect(copy)) as target:
            source.backup(target)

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
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(begin)
                yield connection
        except DBAPIError as error:
            cause = _CAUSES.get(getattr(error.orig, "sqlite_errorcode", 0) & 0xFF)
            if cause is None:
                raise
            raise FileError(self.path, cause) from error

    def _prepare(self, create: bool) -> None:
        if create and (not self.path.exists() or self.path.stat().st_size == 0):
            with self.writing() as connection:
                if not connection.exec_driver_sql("SELECT 1 FROM sqlite_master").first():
                    migrations.create(connection)
        with self.reading() as connection:
            owner = connection.exec_driver_sql("PRAGMA application_id").scalar_one()
            version = migrations.version(connection)
        if owner != migrations.APPLICATION_ID:
            raise FileError(self.path, _CAUSES[sqlite3.SQLITE_NOTADB])
        if version > migrations.latest():
            raise FileError(self.path, "this project needs a newer version of Veredito")
        if version < migrations.latest():
            self.back_up(self.path.with_name(f"{self.path.name}.v{version}.bak"))
            with self.writing() as connection:
                migrations.upgrade(connection)


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="milliseconds")


def among(column: ColumnElement[Any], values: Iterable[object]) -> ColumnElement[bool]:
    """`column IN values`, for any number of values."""
    return column.in_(select(func.json_each(json.dumps(list(values))).table_valued("value")))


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

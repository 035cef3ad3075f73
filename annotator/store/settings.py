"""A project's own settings: its pack, its tag set and its list of ambiguous words."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, select, update
from sqlalchemy.dialects.sqlite import insert

from annotator.store.changes import changing
from annotator.store.database import Database, among
from annotator.store.schema import settings, words


class Settings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str, default: Any = None) -> Any:
        with self._database.reading() as connection:
            return _get(connection, name, default)

    def set(self, name: str, value: object) -> None:
        with self._database.writing() as connection:
            _set(connection, name, value)

    def set_ambiguous(self, keys: Collection[str]) -> None:
        with self._database.writing() as connection:
            changed = among(words.c.key, {*keys} ^ {*_get(connection, "ambiguous", [])})
            with changing(connection, changed):
                flag = among(words.c.key, keys)
                connection.execute(update(words).where(changed).values(ambiguous=flag))
            _set(connection, "ambiguous", sorted(keys))

    def set_tags(self, tags: Collection[str]) -> None:
        with self._database.writing() as connection:
            if changed := {*tags} ^ {*_get(connection, "tags", [])}:
                affected = among(words.c.file_tag, changed)
                with changing(connection, affected):
                    flag = ~among(words.c.file_tag, tags)
                    connection.execute(update(words).where(affected).values(invalid=flag))
                _set(connection, "tags", sorted(tags))


def _get(connection: Connection, name: str, default: Any) -> Any:
    value = connection.scalar(select(settings.c.value).where(settings.c.name == name))
    return default if value is None else value


def _set(connection: Connection, name: str, value: object) -> None:
    row = insert(settings).values(name=name, value=value)
    connection.execute(row.on_conflict_do_update(index_elements=["name"], set_={"value": value}))

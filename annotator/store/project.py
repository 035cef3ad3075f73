"""An open project, and the parts through which it is read and changed."""

from collections.abc import Collection
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Self

from annotator.errors import OutdatedProject
from annotator.store import schema, settings
from annotator.store.database import Database, new_uid
from annotator.store.log import Log
from annotator.store.repositories.cells import Cells
from annotator.store.repositories.conventions import Conventions
from annotator.store.repositories.documents import Documents
from annotator.store.repositories.exports import Exports
from annotator.store.repositories.packets import Packets
from annotator.store.repositories.problems import Problems
from annotator.store.repositories.queue import Queue
from annotator.store.repositories.revisions import Revisions
from annotator.store.repositories.runs import Runs
from annotator.store.repositories.samples import Samples
from annotator.store.repositories.scores import Scores
from annotator.store.repositories.search import Search
from annotator.store.repositories.search_index import SearchIndex
from annotator.store.repositories.sentences import Sentences
from annotator.store.repositories.words import Words
from annotator.store.settings import Settings
from resources.text import tr


class Project:
    def __init__(self, path: Path, folder: Path | None = None, create: bool = False) -> None:
        """Open a project. With `create`, make it if there is none; never replace one."""
        self.database = database = Database(path, folder, create)
        self.path = database.path
        self.cells = Cells(database)
        self.conventions = Conventions(database)
        self.documents = Documents(database)
        self.exports = Exports(database)
        self.log = Log(database)
        self.packets = Packets(database)
        self.queue = Queue(database)
        self.revisions = Revisions(database)
        self.problems = Problems(database)
        self.search_index = SearchIndex(database)
        self.runs = Runs(database)
        self.samples = Samples(database)
        self.scores = Scores(database)
        self.search = Search(database)
        self.sentences = Sentences(database)
        self.words = Words(database)
        try:
            if create:
                self._create()
            self._check_schema()
        except BaseException:
            self.close()
            raise

    @property
    def folder(self) -> Path:
        """Return the folder whose files it holds."""
        return self.database.folder

    def name_of(self, path: Path) -> str:
        """Return a file's path within the project's folder."""
        return self.database.portable(path)

    def transaction(self) -> AbstractContextManager[object]:
        """Make all the changes of a block one atomic change."""
        return self.database.writing()

    def settings(self) -> Settings:
        return settings.read(self.database)

    def update_settings(self, **values: object) -> None:
        settings.write(self.database, **values)

    def set_ambiguous(self, keys: Collection[str]) -> None:
        with self.transaction():
            self.words.mark_ambiguous({*keys} ^ {*self.settings().ambiguous}, keys)
            self.update_settings(ambiguous=sorted(keys))

    def set_tags(self, tags: Collection[str]) -> None:
        with self.transaction():
            if changed := {*tags} ^ {*self.settings().tags}:
                self.words.mark_invalid(changed, tags)
                self.update_settings(tags=sorted(tags))

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _create(self) -> None:
        if not self.path.exists() or self.path.stat().st_size == 0:
            with self.database.writing() as connection:
                if not self.database.rows("SELECT 1 FROM sqlite_master"):
                    schema.create(connection)
                    uid = new_uid()
                    self.update_settings(uid=uid, lineage=[uid])

    def _check_schema(self) -> None:
        with self.database.reading() as connection:
            if self.database.version() < schema.VERSION:
                raise OutdatedProject(self.path, tr("the project needs to be upgraded"))
            if not schema.is_complete(connection):
                raise self.database.damaged()

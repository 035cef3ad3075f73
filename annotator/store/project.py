"""An open project, and the parts through which it is read and changed."""

from pathlib import Path
from typing import Self

from sqlalchemy import func, select

from annotator.store.database import Database
from annotator.store.documents import Documents
from annotator.store.exports import Exports
from annotator.store.log import Log
from annotator.store.queue import Queue
from annotator.store.samples import Samples
from annotator.store.schema import packets
from annotator.store.search import Search
from annotator.store.settings import Settings
from annotator.store.statistics import Statistics
from annotator.store.votes import Votes
from annotator.store.words import Words


class Project:
    def __init__(self, path: Path, create: bool = False) -> None:
        self.database = Database(path, create)
        self.path = self.database.path
        self.settings = Settings(self.database)
        self.documents = Documents(self.database)
        self.words = Words(self.database)
        self.votes = Votes(self.database)
        self.log = Log(self.database)
        self.queue = Queue(self.database)
        self.search = Search(self.database)
        self.samples = Samples(self.database)
        self.statistics = Statistics(self.database)
        self.exports = Exports(self.database)

    def packets_out(self) -> int:
        """How many it has ever handed out."""
        with self.database.reading() as connection:
            return connection.execute(select(func.count(packets.c.id))).scalar_one()

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

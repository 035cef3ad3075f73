"""The packets that a project has handed out, and the words that each holds."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import select

from annotator.store.database import Database
from annotator.store.schema import packet_words, packets

_p = packet_words.c


class SentWord(NamedTuple):
    word_id: int
    file_values: Mapping[str, str | None]  # by layer, when it was handed out
    assigned: Sequence[str] = ()  # the layers to decide, where that is known


class Packet(NamedTuple):
    uid: str
    at: str
    annotator: str
    blind: bool


class Packets:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> dict[str, Packet]:
        query = select(*(packets.c[name] for name in Packet._fields)).order_by(packets.c.id)
        return {row.uid: Packet(*row) for row in self._database.read(query)}

    def words(self, packet: str) -> dict[int, SentWord]:
        """Return a packet's words, by their uid in it."""
        query = select(_p.uid, _p.word_id, _p.file_values, _p.assigned).join(packets)
        rows = self._database.read(query.where(packets.c.uid == packet))
        return {row[0]: SentWord(*row[1:]) for row in rows}

    def add(self, packet: Packet, words: Mapping[int, SentWord]) -> None:
        with self._database.writing():
            id_ = self._database.insert(packets, **packet._asdict())
            rows = (
                (id_, uid, sent.word_id, json.dumps(sent.file_values), json.dumps(sent.assigned))
                for uid, sent in words.items()
            )
            self._database.insert_rows(packet_words, ("packet_id", "uid", *SentWord._fields), rows)

    def word_ids(self) -> set[int]:
        """Return every word that is in a packet."""
        return set(self._database.scalars(select(_p.word_id)))

    def redirect(self, word_ids: Mapping[int, int]) -> None:
        """Send the packets' decisions on some words to other words."""
        sql = "UPDATE packet_words SET word_id = ? WHERE word_id = ?"
        self._database.write_rows(sql, [(new, old) for old, new in word_ids.items()])

"""Copying a document with its votes, its log and its exports."""

import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, insert, select

from annotator.store import schema
from annotator.store.database import Database, next_id
from annotator.store.documents import of_document
from annotator.store.exports import pack_tags, unpack_tags

Row = dict[str, Any]


def copy_document(source: Database, document: int, target: Database, path: Path) -> int:
    """Copy it all or not at all, to be known in `target` (which may be `source`) as `path`."""
    with target.writing() as into:
        if source is target:
            return _copy(into, source.path.parent, document, into, target, path)
        with source.reading() as origin:
            return _copy(origin, source.path.parent, document, into, target, path)


def _copy(
    origin: Connection, folder: Path, document: int, into: Connection, target: Database, path: Path
) -> int:
    def rows(table: Table, condition: ColumnElement[bool]) -> Iterator[list[Row]]:
        query = select(table).where(condition, table.c.id < limits[table]).order_by(table.c.id)
        for page in origin.execute(query).mappings().partitions(5_000):
            yield [dict(row) for row in page]

    def add(table: Table, row: Row) -> int:
        values = {name: value for name, value in row.items() if name != "id"}
        return int(into.execute(insert(table).values(values).returning(table.c.id)).scalar_one())

    def add_all(
        table: Table, condition: ColumnElement[bool], **links: dict[Any, Any]
    ) -> dict[Any, Any]:
        ids: dict[Any, Any] = {None: None}
        for page in rows(table, condition):
            for new, row in enumerate(page, next_id(into, table)):
                ids[row["id"]] = new
                row.update({name: to[row[name]] for name, to in links.items()}, id=new)
            into.execute(insert(table), page)
        return ids

    limits = {t: next_id(origin, t) for t in schema.metadata.sorted_tables if "id" in t.c}
    own_words, d = of_document(document), schema.decisions.c
    own_decisions = d.word_id.in_(select(schema.words.c.id).where(own_words))
    [[head]] = rows(schema.documents, schema.documents.c.id == document)
    new = add(schema.documents, head | {"path": target.portable(path), "moved_to": None})
    same = {document: new}
    runs = add_all(
        schema.runs, schema.runs.c.id.in_(select(schema.words.c.run_id).where(own_words))
    )
    sentences = add_all(
        schema.sentences, schema.sentences.c.document_id == document, document_id=same
    )
    words = add_all(schema.words, own_words, document_id=same, sentence_id=sentences, run_id=runs)
    steps: dict[int, int] = {}
    for page in rows(schema.steps, schema.steps.c.id.in_(select(d.step_id).where(own_decisions))):
        steps |= {row["id"]: add(schema.steps, row | {"uid": uuid.uuid4().hex}) for row in page}
    add_all(schema.decisions, own_decisions, step_id=steps, word_id=words)
    for page in rows(schema.exports, schema.exports.c.document_id == document):
        for row in page:
            tags = unpack_tags(row["written"])
            written = pack_tags([words[word] for word in tags], tags.values())
            where = target.portable(folder / row["path"])
            add(schema.exports, row | {"document_id": new, "path": where, "written": written})
    position = {"position": words.get(head["position"])}
    into.execute(schema.documents.update().where(schema.documents.c.id == new).values(position))
    return new

"""From schema version 1, in which a word's row held its tag's vote and its decisions' result."""

import hashlib
import json
import os
import sqlite3
import zlib
from collections import defaultdict
from datetime import datetime
from itertools import accumulate, batched
from pathlib import Path
from typing import Any, NamedTuple

from annotator.store import arcs, schema, settings
from annotator.store.database import Database, new_uid
from annotator.store.log import STORED_FIELDS, Log
from annotator.store.records import CHOICES, OUTSIDE, REVERSALS, Action, Layer, Step
from annotator.store.repositories.cells import Cells
from annotator.store.repositories.exports import Export, Exports, ExportStatus, WrittenValues
from annotator.store.repositories.packets import Packet, Packets, SentWord
from annotator.store.repositories.sentences import Sentences, new_word_uids
from annotator.store.vote import Vote

# In an order in which they can be dropped.
_TABLES = (
    *("packets", "samples", "exports", "decisions", "steps"),
    *("words", "runs", "sentences", "documents", "settings"),
)
_RENAMED_SETTINGS = ("pack", "pack-by-name", "language", "tags", "ambiguous")
_MORE_SETTINGS = ("words-added", "words-removed", "learned")
_OUTDATE = "outdate"  # an outside edit, which voided all of the word's decisions before it
_PAGE = 20_000
_BUILT_IN_ENCODER = "FacebookAI/xlm-roberta-base"


class _Row(NamedTuple):
    """A row of the old log."""

    step: int
    step_uid: str
    at: str
    reviewer: str
    word: int
    action: str
    old_tag: str | None
    new_tag: str | None
    old_lemma: str | None
    new_lemma: str | None
    old_feats: str | None
    new_feats: str | None
    note: str | None


def upgrade(database: Database) -> None:
    try:
        _set_old_tables_aside(database)
        old_settings = {
            n: json.loads(str(v)) for n, v in database.rows("SELECT * FROM old_settings")
        }
        # A packet's words keep the row numbers under which its project recorded them.
        first_uid = 0 if "packet" in old_settings else next(new_word_uids())
        rows = _read_log(database)
        _copy_text(database, first_uid)
        _read_trees(database)
        _copy_cells(database)
        _copy_log(database, rows, first_uid)
        _copy_exports(database, rows, first_uid)
        _copy_packets(database)
        _copy_settings(database, old_settings)
        for table in _TABLES:
            database.rows(f"DROP TABLE old_{table}")
    except (sqlite3.Error, zlib.error, TypeError, ValueError, LookupError) as error:
        raise database.damaged() from error


def _set_old_tables_aside(database: Database) -> None:
    extras = "SELECT type, name FROM sqlite_master WHERE type != 'table' AND sql IS NOT NULL"
    for kind, name in database.rows(extras):
        escaped = name.replace('"', '""')
        database.rows(f'DROP {kind} "{escaped}"')
    for table in _TABLES:
        database.rows(f"ALTER TABLE {table} RENAME TO old_{table}")
    with database.writing() as connection:
        schema.create(connection)


def _copy_text(database: Database, first_uid: int) -> None:
    sql = "SELECT id, path, digest, reference, words, position, visited_at FROM old_documents"
    for id_, path, digest, reference, words, position, visited_at in database.rows(sql):
        database.insert(
            schema.documents,
            id=id_,
            uid=new_uid(),
            path=_portable(database, path),
            digest=digest,
            reference=reference,
            words=words,
            position=position,
            visited_at=visited_at,
        )
    database.rows(
        "INSERT INTO sentences "
        "SELECT id, document_id, number, columns, raw, NULL FROM old_sentences"
    )
    database.rows(
        "INSERT INTO words SELECT id, id + ?, document_id, sentence_id, number, position, form, "
        "key, ambiguous, file_tag, nullif(lemma, '_'), iif(feats != '_' OR (file_tag IS NOT NULL "
        "AND sentence_id IN (SELECT sentence_id FROM old_words WHERE feats != '_')), feats, NULL), "
        "NULL FROM old_words",
        first_uid,
    )
    database.rows(
        "UPDATE sentences SET word_ids = (SELECT json_group_array(id) FROM (SELECT id FROM words "
        "WHERE sentence_id = sentences.id ORDER BY position)) WHERE number IS NULL"
    )
    database.rows(
        "INSERT INTO runs SELECT id, at, pack, engines, device, method, notices, "
        "iif(pack LIKE 'Portuguese (Porttinari) #%', ?, '{}') FROM old_runs",
        json.dumps(dict.fromkeys(("bertimbau", "bert-bilstm"), _BUILT_IN_ENCODER)),
    )
    database.rows(
        "INSERT INTO samples (id, word_id, layer, round) "
        "SELECT id, word_id, ?, round FROM old_samples",
        Layer.UPOS,
    )


def _read_trees(database: Database) -> None:
    """Give the words their files' arcs, which version 1 kept only in the sentences' bytes."""
    sql = "SELECT id, columns, raw FROM sentences WHERE id > ? ORDER BY id LIMIT 500"
    last = 0
    while page := database.rows(sql, last):
        uids = Sentences(database).uids(row[0] for row in page)
        values = []
        for last, columns, raw in page:
            names = columns.split() if columns else "ID 2 3 4 5 6 HEAD DEPREL".split()  # noqa: SIM905
            lines = raw.decode("utf-8-sig").replace("\r", "").split("\n")
            rows = [dict(zip(names, line.split("\t"), strict=False)) for line in lines]
            own = uids[last]
            ids = {str(number): number for number in range(len(own) + 1)}
            for row in rows:
                word = ids.get(row.get("ID", ""))
                head = ids.get(row.get("HEAD", ""), word)
                if word and head is not None and head != word and row.get("DEPREL", "_") != "_":
                    values.append((arcs.encode((head, row["DEPREL"]), own), last, word))
        update = "UPDATE words SET file_tree = ? WHERE sentence_id = ? AND position = ?"
        database.write_rows(update, values)


def _copy_cells(database: Database) -> None:
    sql = (
        "SELECT id, invalid, assigned, run_id, unlearned, vote_tag, ballots, candidates, affixes, "
        "pair, disputed, vote_risk, file_risk FROM old_words "
        "WHERE id > ? AND (run_id OR invalid OR assigned) ORDER BY id LIMIT ?"
    )
    last = 0
    while page := database.rows(sql, last, _PAGE):
        with Cells(database).editing(Layer.UPOS, [row[0] for row in page]) as cells:
            for last, invalid, assigned, run_id, unlearned, *vote in page:
                cell = cells[last]
                cell.invalid = invalid
                cell.assigned = assigned
                cell.run_id = run_id
                if run_id:
                    original = _vote(json.loads(unlearned), cell.file_value) if unlearned else None
                    cell.set_vote(_vote(vote, cell.file_value), original)


def _vote(columns: list[Any], file_tag: str | None) -> Vote:
    tag, ballots, candidates, affixes, _, _, vote_risk, file_risk = columns
    parts = candidates.split()
    probabilities = dict(zip(parts[::2], map(float, parts[1::2]), strict=True))
    if file_tag and file_risk is not None:
        probabilities[file_tag] = 1 - file_risk
    probabilities[tag] = 1 - vote_risk
    cast = [None if ballot == "_" else ballot for ballot in ballots.split()]
    return Vote(tag, probabilities, cast, affixes and json.loads(affixes))


def _read_log(database: Database) -> list[_Row]:
    sql = (
        "SELECT s.id, s.uid, d.at, d.reviewer, word_id, d.action, old_tag, new_tag, old_lemma, "
        "new_lemma, old_feats, new_feats, note FROM old_decisions d "
        "JOIN old_steps s ON s.id = step_id ORDER BY d.id"
    )
    return list(map(_Row._make, database.rows(sql)))


def _copy_log(database: Database, rows: list[_Row], first_uid: int) -> None:
    steps = _steps(rows)
    converted: list[tuple[Any, ...]] = []
    valued: defaultdict[int, list[tuple[int, Layer]]] = defaultdict(list)  # by word
    for row in rows:
        start = (steps[_step_key(row)].id, row.word, first_uid + row.word)
        if row.action == _OUTDATE:
            converted += [
                (*start, layer, Action.EDIT, *tags, step, None)
                for step, layer in valued[row.word]
                for tags in [(row.old_tag, row.new_tag) if layer == Layer.UPOS else (None, None)]
            ]
            continue
        values = (row.old_tag, row.new_tag)
        converted.append((*start, Layer.UPOS, row.action, *values, None, row.note))
        if row.action in (*CHOICES, Action.RETAG):
            valued[row.word].append((start[0], Layer.UPOS))
        action = row.action if row.action in REVERSALS else Action.DERIVE
        for layer, old, new in (
            (Layer.LEMMA, row.old_lemma, row.new_lemma),
            (Layer.FEATS, row.old_feats, row.new_feats),
        ):
            if new:
                converted.append((*start, layer, action, old, new, None, None))
                if action == Action.DERIVE:
                    valued[row.word].append((start[0], layer))
    database.insert_rows(schema.steps, Step._fields, steps.values())
    database.insert_rows(schema.decisions, STORED_FIELDS, converted)
    log = Log(database)
    log.refresh_undone([step.id for step in steps.values()])
    word_ids = sorted({row.word for row in rows})
    for page in batched(word_ids, _PAGE):
        log.recompute_states(page)


def _step_key(row: _Row) -> tuple[Any, ...]:
    """Return a row's new step. An undo or redo was logged under the step that it reversed."""
    return (row.step, row.at, row.action) if row.action in REVERSALS else (row.step,)


def _steps(rows: list[_Row]) -> dict[tuple[Any, ...], Step]:
    """Return the new steps. Their uids follow from author and time, so that copies agree."""
    steps: dict[tuple[Any, ...], Step] = {}
    uids: set[str] = set()
    clocks: defaultdict[tuple[str, str], int] = defaultdict(int)
    for row in rows:
        if _step_key(row) in steps:
            continue
        uid = _digest(row.reviewer, row.at, row.action in REVERSALS and row.action)
        while uid in uids:
            uid = _digest(uid)
        uids.add(uid)
        author = (row.reviewer, row.step_uid.rpartition("/")[0])  # with the packet that it came in
        microseconds = round(datetime.fromisoformat(row.at).timestamp() * 1e6)
        clock = clocks[author] = max(microseconds, clocks[author] + 1)
        reviewer, action = (
            (OUTSIDE, Action.EDIT) if row.action == _OUTDATE else (row.reviewer, row.action)
        )
        reverses = steps[row.step,].id if row.action in REVERSALS else None
        steps[_step_key(row)] = Step(len(steps) + 1, uid, clock, row.at, reviewer, action, reverses)
    return steps


def _copy_exports(database: Database, rows: list[_Row], first_uid: int) -> None:
    """Copy the exports' records.

    Only tags were recorded. A lemma or features came from the decision that chose the tag.
    """
    exports = Exports(database)
    sources = dict(database.rows("SELECT id, path FROM old_documents"))
    derived = [row for row in rows if row.action in CHOICES and (row.new_lemma or row.new_feats)]
    sql = "SELECT id, document_id, at, path, digest FROM old_exports ORDER BY id"
    old = database.rows(sql)
    latest = {path: id_ for id_, _, _, path, _ in old}
    for id_, document, at, path, digest in old:
        located = database.folder / _portable(database, path)
        export = Export(
            0,
            _digest(at, digest, Path(os.fsdecode(path)).name),
            document,
            at,
            located,
            digest,
            ExportStatus.SUPERSEDED,
        )
        if latest[path] != id_:
            exports.add(export, None)
            continue
        tags = _unpack(database.rows("SELECT written FROM old_exports WHERE id = ?", id_)[0][0])
        written = WrittenValues()
        written.extend(Layer.UPOS, (first_uid + word for word in tags), tags.values())
        then = datetime.fromisoformat(at)
        chosen = {
            first_uid + row.word: row
            for row in derived
            if tags.get(row.word) == row.new_tag and datetime.fromisoformat(row.at) <= then
        }
        for layer in (Layer.LEMMA, Layer.FEATS):
            values = {uid: v for uid, row in chosen.items() if (v := getattr(row, f"new_{layer}"))}
            written.extend(layer, values, values.values())
        export = exports.add(export._replace(status=ExportStatus.CURRENT), written.encode())
        if sources[document] == path:
            database.rows("UPDATE documents SET export_id = ? WHERE id = ?", export.id, document)


def _copy_packets(database: Database) -> None:
    sql = "SELECT uid, at, annotator, blind, file_tags FROM old_packets ORDER BY id"
    for *packet, packed in database.rows(sql):
        sent = {
            word: SentWord(word, {Layer.UPOS: None if tag == "_" else tag})
            for word, tag in _unpack(packed).items()
        }
        Packets(database).add(Packet(*packet), sent)


def _copy_settings(database: Database, old: dict[str, Any]) -> None:
    """Copy the settings, and give the project a uid.

    Copies of one project get different uids, so its lineage names what they have in common.
    """
    kept = (*_RENAMED_SETTINGS, *_MORE_SETTINGS)
    values = {name.replace("-", "_"): old[name] for name in kept if name in old}
    if "queue" in old:
        values["order"] = old["queue"]["order"]
    if packet := old.get("packet"):
        values["packet"] = settings.PacketInfo(
            packet["uid"], packet["annotator"], packet["blind"], ""
        )
    shared = [
        *database.rows("SELECT uid FROM old_steps ORDER BY id LIMIT 1"),
        *database.rows("SELECT uid FROM old_packets ORDER BY id LIMIT 1"),
        *database.rows("SELECT path, digest FROM old_documents ORDER BY id LIMIT 1"),
    ]
    moved_to = database.rows("SELECT DISTINCT moved_to FROM old_documents WHERE moved_to > ''")
    uid = new_uid()
    settings.write(
        database,
        **values,
        uid=uid,
        lineage=[uid, *(_digest(*row) for row in shared)],
        unverified_exports=True,
        dismissed_backups=[""],  # its own earlier backups, whose names have no uid
        continued_in=[os.fsdecode(path) for (path,) in moved_to],
    )


def _portable(database: Database, stored: str | bytes) -> str:
    return database.portable(database.folder / Path(os.fsdecode(stored)))


def _unpack(packed: bytes) -> dict[int, str]:
    differences, tags = json.loads(zlib.decompress(packed))
    return dict(zip(accumulate(differences), tags, strict=True))


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]

"""Which of the log's revisions the stored sentences have, and which their files have."""

from typing import NamedTuple

from annotator.store.database import Database


class RevisionState(NamedTuple):
    decision_id: int
    word_id: int  # a word that is there both before and after
    document_id: int
    in_force: bool  # not undone
    applied: bool  # to the stored sentences
    in_base: bool  # applied to the bytes last read or written at the document's path
    set_aside: bool  # it could not be applied, and the user has been told


class Revisions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, document: int | None = None) -> list[RevisionState]:
        """Return the revisions in the order of their steps."""
        sql = (
            "SELECT d.id, d.word_id, w.document_id, NOT s.undone, coalesce(applied, 0), "
            "coalesce(in_base, 0), coalesce(set_aside, 0) "
            "FROM decisions d INDEXED BY decisions_revising "
            "JOIN steps s ON s.id = step_id JOIN words w ON w.id = d.word_id "
            "LEFT JOIN revisions ON decision_id = d.id "
            "WHERE d.action = 'revise' AND coalesce(w.document_id = ?, 1) ORDER BY s.clock, s.uid"
        )
        return list(map(RevisionState._make, self._database.rows(sql, document)))

    def save(self, state: RevisionState) -> None:
        sql = "INSERT OR REPLACE INTO revisions VALUES (?, ?, ?, ?)"
        self._database.write_rows(sql, [(state.decision_id, *state[4:])])

    def note_written(self, document: int) -> None:
        """Record that the document's file now has just the revisions that are applied."""
        for state in self.all(document):
            self.save(state._replace(in_base=state.applied))

"""A project's own settings."""

from dataclasses import dataclass, field, fields
from typing import NamedTuple

from sqlalchemy import insert, select

from annotator.store.database import Database
from annotator.store.schema import settings


class PacketInfo(NamedTuple):
    uid: str
    annotator: str
    blind: bool
    project: str  # the uid of the project that handed it out; empty for a version 1 packet


class SampleInfo(NamedTuple):
    """The words from which a spot check was drawn. The counts are by band of risk."""

    documents: list[int]
    signature: list[object]
    words: list[float]
    risk: list[float]
    decided: list[float]  # before the draw, and so not among `words`
    corrected: list[float]
    layer: str = "upos"


@dataclass(frozen=True)
class Settings:
    uid: str = ""
    lineage: list[str] = field(default_factory=list)  # its uid, and those of projects merged in
    packet: PacketInfo | None = None
    pack: str | None = None
    pack_by_name: bool = False  # the user chose it, so it is trusted to suit the language
    language: str | None = None
    tags: list[str] = field(default_factory=list)
    ambiguous: list[str] = field(default_factory=list)
    words_added: list[str] = field(default_factory=list)  # to the pack's ambiguous words
    words_removed: list[str] = field(default_factory=list)
    ambiguous_only: bool = False  # the queue is narrowed
    order: str = "risk"
    layers: list[str] = field(default_factory=lambda: ["upos"])  # that are voted on
    queue_layer: str | None = "upos"  # whose queue is shown; None for all
    validates: bool = False  # problems are looked for in the background
    rules: dict[str, str] = field(default_factory=dict)  # patterns that must not occur, by name
    substitutions: list[list[str]] = field(default_factory=list)  # learned; see `Substitution`
    learned: int | None = None  # the log's length at the last update
    learned_everywhere: int = 0  # and at the last one that reached every sentence
    sample: SampleInfo | None = None  # of the latest spot check
    dismissed_backups: list[str] = field(default_factory=list)  # by their projects' uids
    # Left by the migration from version 1, until the files have been looked at.
    unverified_exports: bool = False
    continued_in: list[str] = field(default_factory=list)  # projects to which work had moved


def read(database: Database) -> Settings:
    known = {field.name for field in fields(Settings)}
    try:
        values = {row[0]: row[1] for row in database.read(select(settings)) if row[0] in known}
        if values.get("packet"):
            values["packet"] = PacketInfo(*values["packet"])
        if values.get("sample"):
            values["sample"] = SampleInfo(*values["sample"])
    except (TypeError, ValueError):
        raise database.damaged() from None
    return Settings(**values)


def write(database: Database, **values: object) -> None:
    Settings(**values)  # type: ignore[arg-type]  # refuses an unknown name
    rows = [{"name": name, "value": value} for name, value in values.items()]
    with database.writing() as connection:
        connection.execute(insert(settings).prefix_with("OR REPLACE"), rows)

"""Schema versions. A project's version is SQLite's `user_version`."""

from collections.abc import Callable

from sqlalchemy import Connection

from annotator.store import schema

APPLICATION_ID = 0x56455244  # "VERD"

STEPS: list[Callable[[Connection], None]] = []
"""`STEPS[n]` takes a project from version n + 1 to n + 2. All that are due run in one
transaction, after the file has been backed up."""


def latest() -> int:
    return len(STEPS) + 1


def version(connection: Connection) -> int:
    return int(connection.exec_driver_sql("PRAGMA user_version").scalar_one())


def create(connection: Connection) -> None:
    schema.metadata.create_all(connection)
    for trigger in schema.TRIGGERS:
        connection.exec_driver_sql(trigger)
    connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
    connection.exec_driver_sql(f"PRAGMA user_version = {latest()}")


def has_the_schema(connection: Connection) -> bool:
    """Every column is there, in a real table, and no trigger but ours would act on a change."""
    columns = connection.exec_driver_sql(
        "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c "
        "WHERE m.type = 'table' AND m.rootpage > 0"
    )
    wanted = {(t.name, c.name) for t in schema.metadata.tables.values() for c in t.columns}
    triggers = connection.exec_driver_sql("SELECT sql FROM sqlite_master WHERE type = 'trigger'")
    return wanted <= {*map(tuple, columns)} and {*triggers.scalars()} <= {*schema.TRIGGERS}


def upgrade(connection: Connection) -> None:
    for step in STEPS[version(connection) - 1 :]:
        step(connection)
    connection.exec_driver_sql(f"PRAGMA user_version = {latest()}")

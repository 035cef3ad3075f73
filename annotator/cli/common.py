"""What several commands share: reading their options, and laying out tables."""

from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence

from annotator.corpus import files
from annotator.workflow.packs import EngineChoice
from annotator.workflow.tagging.raw_text import SplitOptions
from annotator.workflow.training.report import Table
from engines.runtime import Server


def format_tables(*tables: Table) -> Iterator[str]:
    """Yield each table's lines: a blank one, its title, and its rows in aligned columns."""
    for table in tables:
        rows = [table.head, *table.rows]
        first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
        yield from ("", table.title)
        for row in rows:
            yield "  ".join([row[0].ljust(first), *map(str.rjust, row[1:], rest)]).rstrip()


def format_rows(head: Sequence[str], rows: Iterable[Iterable[object]]) -> list[str]:
    """Return the lines of a tab-separated table, in which no cell is a spreadsheet's formula."""
    return ["\t".join(str(files.escape_formula(cell)) for cell in row) for row in (head, *rows)]


def engine_choice(arguments: Namespace) -> EngineChoice:
    return EngineChoice(
        arguments.engines,
        arguments.device,
        server=server_of(arguments),
        exact=arguments.exact,
        precision="int8" if arguments.int8 else "auto",
    )


def split_options(arguments: Namespace) -> SplitOptions | None:
    if not (arguments.split or arguments.abbreviations):
        return None
    listed = files.read_lines(arguments.abbreviations) if arguments.abbreviations else []
    return SplitOptions(arguments.split or "auto", listed)


def server_of(arguments: Namespace) -> Server | None:
    return Server(arguments.server, arguments.server_model) if arguments.server else None

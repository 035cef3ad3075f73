"""The commands that work on files and packs. Each imports only the workflow that it runs."""

import json
import math
import sys
from argparse import Namespace
from collections import Counter
from dataclasses import fields, replace
from typing import Any

from annotator.cli.common import engine_choice, format_rows, format_tables, server_of, split_options
from annotator.cli.terminal import Result
from annotator.errors import VereditoError
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.tagging.raw_text import SplitOptions
from annotator.workflow.training import report
from resources import programs
from resources.text import tr

_PLURALS = {"upos": "tags", "lemma": "lemmas", "feats": "feature sets", "tree": "arcs"}


def annotate(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.tagging.annotate import Request, annotate

    request = Request(
        arguments.inputs,
        arguments.output,
        arguments.pack,
        replace(engine_choice(arguments), method=arguments.vote, cluster=arguments.cluster),
        ambiguous_only=arguments.scope == "ambiguous",
        retag=arguments.retag,
        votes=arguments.votes,
        splitting=split_options(arguments) or SplitOptions(),
        layers=arguments.layers,
    )
    outcome = annotate(request, monitor)
    written = {"upos": outcome.changed, **outcome.layers.written}
    errors = [f"{outcome.errors_ambiguous:,.0f} in ambiguous words"]
    errors += [] if request.ambiguous_only else [f"{outcome.errors_other:,.0f} in other words"]
    errors += [f"{n:,.0f} in {_PLURALS[layer]}" for layer, n in outcome.layers.errors.items()]
    if outcome.files:
        monitor.notice(
            f"{_cells(written)} written, of {tr('%n word(s)', None, outcome.words)} in "
            f"{tr('%n file(s)', None, outcome.files)}. Voted: {', '.join(outcome.labels)} on "
            f"{outcome.device}. Errors left, by the model's own estimate: about "
            f"{', '.join(errors)}."
        )
    doubted = {"upos": outcome.doubted, **outcome.layers.doubted}
    if doubted := {layer: count for layer, count in doubted.items() if count}:
        existing = _cells(doubted, "existing ")
        monitor.notice(f"The vote doubts {existing}, left as found; --retag replaces them.")
    for failure in outcome.failures:
        monitor.notice(failure)
    return Result(status=1 if outcome.failures else 0)


def _cells(counts: dict[str, int], kind: str = "") -> str:
    return ", ".join(
        f"{count:,} {kind}{_PLURALS[layer][: -1 if count == 1 else None]}"
        for layer, count in counts.items()
    )


def train(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.training.train import Request, train

    options: dict[str, dict[str, str]] = {}
    for engine, name, value in arguments.set:
        options.setdefault(engine, {})[name] = value
    given: dict[str, Any] = vars(arguments) | {"options": options, "server": server_of(arguments)}
    pack = train(Request(**{field.name: given[field.name] for field in fields(Request)}), monitor)
    return Result([f"The pack is in {pack.folder}.", *format_tables(report.dev_scores(pack))])


def evaluate(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.training.evaluate import Request, evaluate

    request = Request(
        arguments.gold, arguments.pack, engine_choice(arguments), arguments.words, arguments.layers
    )
    figures = evaluate(request, monitor)
    if arguments.json:
        for warning in figures["warnings"]:
            monitor.notice(warning)
        return Result([json.dumps(figures, indent=1)])
    return Result([*report.heading(figures), *format_tables(*report.tables(figures).values())])


def audit(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.tagging.audit import audit_files

    suspects = audit_files(arguments.inputs, arguments.pack, engine_choice(arguments), monitor)
    listed = suspects[: math.ceil(len(suspects) * min(100, max(0, arguments.top)) / 100)]
    rows = (f"{s.path}:{s.line}\t{s.form}\t{s.tag}\t{s.vote}\t{s.risk:.4f}" for s in listed)
    return Result(["place\tword\ttag\tvote\trisk", *rows])


def setup_bertimbau(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.training.bertimbau import Request, offer, set_up

    monitor.notice(offer())
    outcome = set_up(Request(arguments.gold, arguments.encoder, arguments.device), monitor)
    return Result([str(outcome), *format_tables(report.dev_scores(outcome.pack))])


def setup_gpu(arguments: Namespace, monitor: Monitor) -> Result:
    from engines import cards

    card = cards.nvidia_card()
    if programs.IS_BUNDLED:
        raise VereditoError("The application's torch cannot be changed; install from the source.")
    if card is None or not card.is_supported:
        raise VereditoError("No NVIDIA card that torch supports was found, or its driver is old.")
    if not cards.install_torch(sys.executable, card):
        raise VereditoError("torch could not be installed; the reason is above.")
    return Result([f"Installed torch for the {card.name}."])


def search(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.search.listing import Row, search

    rows = search(arguments.pattern, arguments.paths, monitor)
    if arguments.count:
        counts = Counter(getattr(row, arguments.count) for row in rows)
        return Result(format_rows((arguments.count, "matches"), counts.most_common()))
    return Result(format_rows(Row._fields, rows))


def validate(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.project import access
    from annotator.workflow.project.sync.sources import reload_changed
    from annotator.workflow.schedule import run_due_tasks
    from annotator.workflow.validation.checking import check_files, check_project

    if project := access.project_among(arguments.paths):
        reload_changed(project := access.writable(project), monitor)
        run_due_tasks(project, monitor, learns=False)
        lines = list(check_project(project, arguments.ud_only, monitor))
    else:
        lines = list(check_files(arguments.paths, arguments.language, arguments.ud_only, monitor))
    monitor.notice(f"{tr('%n problem(s)', None, len(lines))} found.")
    return Result(lines, 1 if lines else 0)

"""One function per command. Each imports only the workflow that it runs."""

import json
import math
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import fields, replace
from typing import Any

from annotator.cli.terminal import Result
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import EngineChoice
from annotator.workflow.training import report
from engines.runtime import Server
from resources.text import counted


def annotate(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.tagging.annotate import Request, annotate

    request = Request(
        arguments.inputs,
        arguments.output,
        arguments.pack,
        replace(_choice(arguments), method=arguments.vote, cluster=arguments.cluster),
        ambiguous_only=arguments.scope == "ambiguous",
        retag=arguments.retag,
        votes=arguments.votes,
    )
    outcome = annotate(request, monitor)
    if outcome.files:
        other = "" if request.ambiguous_only else f", {outcome.errors_other:,.0f} in other words"
        monitor.notice(
            f"{counted(outcome.changed, 'tag|tags')} written, of "
            f"{counted(outcome.words, 'word|words')} in "
            f"{counted(outcome.files, 'file|files')}. Voted: {', '.join(outcome.engines)} on "
            f"{outcome.device}. Errors left, by the model's own estimate: about "
            f"{outcome.errors_ambiguous:,.0f} in ambiguous words{other}."
        )
    if outcome.doubted:
        doubted = counted(outcome.doubted, "existing tag|existing tags")
        monitor.notice(f"The vote doubts {doubted}, left as found; --retag replaces them.")
    for failure in outcome.failures:
        monitor.notice(failure)
    return Result(status=1 if outcome.failures else 0)


def train(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.training.train import Request, train

    options: dict[str, dict[str, str]] = {}
    for engine, name, value in arguments.set:
        options.setdefault(engine, {})[name] = value
    given: dict[str, Any] = vars(arguments) | {"options": options, "server": _server(arguments)}
    pack = train(Request(**{field.name: given[field.name] for field in fields(Request)}), monitor)
    return Result([f"The pack is in {pack.folder}.", *_laid_out(report.dev_scores(pack))])


def evaluate(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.training.evaluate import Request, evaluate

    request = Request(arguments.gold, arguments.pack, _choice(arguments), arguments.words)
    figures = evaluate(request, monitor)
    if arguments.json:
        for warning in figures["warnings"]:
            monitor.notice(warning)
        return Result([json.dumps(figures, indent=1)])
    return Result([*report.heading(figures), *_laid_out(*report.tables(figures).values())])


def audit(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.tagging.audit import audit_files

    suspects = audit_files(arguments.inputs, arguments.pack, _choice(arguments), monitor)
    listed = suspects[: math.ceil(len(suspects) * min(100, max(0, arguments.top)) / 100)]
    rows = (f"{s.path}:{s.line}\t{s.form}\t{s.tag}\t{s.vote}\t{s.risk:.4f}" for s in listed)
    return Result(["place\tword\ttag\tvote\trisk", *rows])


def export(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.project.export import export

    summary = export(arguments.project, None, arguments.output, monitor)
    lines = [f"{counted(len(summary.files), 'file|files')} written. Words:", *summary.lines()]
    if summary.tree_edits:
        lines += ["", "These words now need a tree edit:", *map(str, summary.tree_edits)]
    return Result(lines)


def restore(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.project.backups import restore

    return Result([restore(arguments.project, monitor)])


def hand_out(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.store.queue import QueueFilter
    from annotator.workflow.team.packets import HandOut, hand_out

    request = HandOut(
        arguments.to,
        arguments.output,
        QueueFilter(all_words=arguments.all_words),
        by_word=arguments.by == "word",
        overlap=arguments.overlap / 100,
        readers=arguments.readers,
        blind=arguments.blind,
    )
    packets = hand_out(arguments.project, request, monitor)
    return Result([f"{path}: {counted(words, 'word|words')}" for path, words in packets.items()])


def merge(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.team.packets import merge

    merged, refused = merge(arguments.project, arguments.packets, monitor)
    for refusal in refused:
        monitor.notice(refusal)
    return Result(merged, 1 if refused else 0)


def agreement(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.team.agreement import agreement

    figures = agreement(arguments.project, monitor)
    return Result([str(figures), *_laid_out(*figures.tables.values())])


def setup_bertimbau(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.training.bertimbau import Request, offer, set_up

    monitor.notice(offer())
    outcome = set_up(Request(arguments.gold, arguments.encoder, arguments.device), monitor)
    return Result([str(outcome), *_laid_out(report.dev_scores(outcome.pack))])


def _laid_out(*tables: report.Table) -> Iterator[str]:
    for table in tables:
        rows = [table.head, *table.rows]
        first, *rest = (max(map(len, column)) for column in zip(*rows, strict=True))
        yield from ("", table.title)
        for row in rows:
            yield "  ".join([row[0].ljust(first), *map(str.rjust, row[1:], rest)]).rstrip()


def _choice(arguments: Namespace) -> EngineChoice:
    return EngineChoice(
        arguments.engines,
        arguments.device,
        server=_server(arguments),
        exact=arguments.exact,
        precision="int8" if arguments.int8 else "auto",
    )


def _server(arguments: Namespace) -> Server | None:
    return Server(arguments.server, arguments.server_model) if arguments.server else None

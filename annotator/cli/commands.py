"""One function per command. Each imports only the workflow that it runs."""

import json
import math
from argparse import Namespace
from dataclasses import fields, replace
from typing import Any

from annotator.cli.terminal import Terminal
from annotator.workflow import report
from annotator.workflow.monitor import counted
from annotator.workflow.packs import EngineChoice
from engines.runtime import Server


def annotate(arguments: Namespace, terminal: Terminal) -> int:
    from annotator.workflow.annotate import Request, annotate

    request = Request(
        arguments.inputs,
        arguments.output,
        arguments.pack,
        replace(_choice(arguments), method=arguments.vote, cluster=arguments.cluster),
        ambiguous_only=arguments.scope == "ambiguous",
        retag=arguments.retag,
        votes=arguments.votes,
    )
    outcome = annotate(request, terminal)
    if outcome.files:
        other = "" if request.ambiguous_only else f", {outcome.errors_other:,.0f} in other words"
        terminal.notice(
            f"{counted(outcome.changed, 'tag')} written, of {counted(outcome.words, 'word')} in "
            f"{counted(outcome.files, 'file')}. Voted: {', '.join(outcome.engines)} on "
            f"{outcome.device}. Errors left, by the model's own estimate: about "
            f"{outcome.errors_ambiguous:,.0f} in ambiguous words{other}."
        )
    if outcome.doubted:
        doubted = counted(outcome.doubted, "existing tag")
        terminal.notice(f"The vote doubts {doubted}, left as found; --retag replaces them.")
    for failure in outcome.failures:
        terminal.notice(failure)
    return 1 if outcome.failures else 0


def train(arguments: Namespace, terminal: Terminal) -> int:
    from annotator.workflow.train import Request, train

    options: dict[str, dict[str, str]] = {}
    for engine, name, value in arguments.set:
        options.setdefault(engine, {})[name] = value
    given: dict[str, Any] = vars(arguments) | {"options": options, "server": _server(arguments)}
    pack = train(Request(**{field.name: given[field.name] for field in fields(Request)}), terminal)
    terminal.result(f"The pack is in {pack.folder}.")
    terminal.table(report.dev_scores(pack))
    return 0


def evaluate(arguments: Namespace, terminal: Terminal) -> int:
    from annotator.workflow.evaluate import Request, evaluate

    request = Request(arguments.gold, arguments.pack, _choice(arguments), arguments.words)
    figures = evaluate(request, terminal)
    if arguments.json:
        for warning in figures["warnings"]:
            terminal.notice(warning)
        terminal.result(json.dumps(figures, indent=1))
    else:
        terminal.result(*report.heading(figures))
        for table in report.tables(figures).values():
            terminal.table(table)
    return 0


def audit(arguments: Namespace, terminal: Terminal) -> int:
    from annotator.workflow.audit import audit_files

    suspects = audit_files(arguments.inputs, arguments.pack, _choice(arguments), terminal)
    listed = suspects[: math.ceil(len(suspects) * min(100, max(0, arguments.top)) / 100)]
    rows = (f"{s.path}:{s.line}\t{s.form}\t{s.tag}\t{s.vote}\t{s.risk:.4f}" for s in listed)
    terminal.result("place\tword\ttag\tvote\trisk", *rows)
    return 0


def export(arguments: Namespace, terminal: Terminal) -> int:
    from annotator.workflow.export import export

    summary = export(arguments.project, None, arguments.output, terminal)
    terminal.result(f"{counted(len(summary.files), 'file')} written. Words:", *summary.lines())
    if summary.tree_edits:
        terminal.result("", "These words now need a tree edit:", *map(str, summary.tree_edits))
    return 0


def hand_out(arguments: Namespace, terminal: Terminal) -> int:
    from annotator.store.queue import QueueFilter
    from annotator.workflow.team import HandOut, hand_out

    request = HandOut(
        arguments.to,
        arguments.output,
        QueueFilter(all_words=arguments.all_words),
        by_word=arguments.by == "word",
        overlap=arguments.overlap / 100,
        readers=arguments.readers,
        blind=arguments.blind,
    )
    packets = hand_out(arguments.project, request, terminal)
    terminal.result(*(f"{path}: {counted(words, 'word')}" for path, words in packets.items()))
    return 0


def merge(arguments: Namespace, terminal: Terminal) -> int:
    from annotator.workflow.team import merge

    merged, refused = merge(arguments.project, arguments.packets, terminal)
    terminal.result(*merged)
    for refusal in refused:
        terminal.notice(refusal)
    return 1 if refused else 0


def agreement(arguments: Namespace, terminal: Terminal) -> int:
    from annotator.workflow.agreement import agreement

    figures = agreement(arguments.project, terminal)
    terminal.result(str(figures))
    for table in figures.tables.values():
        terminal.table(table)
    return 0


def setup_bertimbau(arguments: Namespace, terminal: Terminal) -> int:
    from annotator.workflow.bertimbau import OFFER, Request, set_up

    terminal.notice(OFFER)
    outcome = set_up(Request(arguments.gold, arguments.encoder, arguments.device), terminal)
    terminal.result(str(outcome))
    terminal.table(report.dev_scores(outcome.pack))
    return 0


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

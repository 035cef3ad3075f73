"""The commands that work on a project."""

import dataclasses
import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from annotator.cli.common import engine_choice, format_rows, format_tables, split_options
from annotator.cli.terminal import Result
from annotator.corpus import files
from annotator.errors import FileError
from annotator.store.project import Project
from annotator.store.records import CHOICES, SETTLED, Decision, Layer
from annotator.store.repositories.conventions import Answer
from annotator.store.repositories.queue import QueueFilter
from annotator.workflow import packs, preferences
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access, opening, revisions
from annotator.workflow.project.merge import offers
from annotator.workflow.project.sync import sources
from annotator.workflow.review import bulk, tables
from annotator.workflow.review.choices import Chooser
from annotator.workflow.schedule import back_up_if_possible, run_due_tasks
from annotator.workflow.training.report import Table
from engines.text.forms import key
from resources.text import tr


def open_(arguments: Namespace, monitor: Monitor) -> Result:
    projects = []
    paths = arguments.paths
    failed = False
    splitting = split_options(arguments)
    options = opening.OpenOptions(splitting, splitting is not None, arguments.pack)
    while paths:
        opened = opening.open_paths(paths, monitor, options=options)
        for failure in opened.failures.values():
            monitor.notice(failure)
        _configure(opened, arguments, monitor)
        _ask_or_answer(opened, arguments, monitor)
        failed |= bool(opened.failures)
        if arguments.pre_annotate:
            failed |= not _preannotate(opened, arguments, monitor)
        run_due_tasks(opened.project, monitor, learns=False)
        projects.append(str(opened.project))
        paths = opened.others
    return Result(projects, int(failed))


def status(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.project.status import DocumentStatus, status

    path = access.writable(arguments.project)
    documents = status(path, monitor)
    back_up_if_possible(path, monitor)  # a folder that was renamed has none yet
    if arguments.json:
        names = ("file", "words", "decided", "flagged", "unplaced")
        listed = [{name: getattr(document, name) for name in names} for document in documents]
        return Result([json.dumps({"documents": listed}, indent=1)])
    rows = [[d.file, *(f"{count:,}" for count in d[1:])] for d in documents]
    return Result(list(format_tables(Table("", list(DocumentStatus._fields), rows)))[2:])


def decide(arguments: Namespace, monitor: Monitor) -> Result:
    rows = tables.read_table(arguments.table)
    with _reviewing(arguments, monitor) as (project, reviewer):
        chooser = Chooser(project, packs.pack_if_present(project), not arguments.keep_morphology)
        changes = tables.changes_of(project, chooser, arguments.table, rows, reviewer)
        project.log.record(reviewer, changes)
        if arguments.spot_check:
            for change in changes:
                if change.action in CHOICES:
                    project.samples.note_answer(change.word_id, change.layer)
    return Result([f"Decided: {tr('%n word(s)', None, bulk.count_words(changes))}."])


def undo(arguments: Namespace, monitor: Monitor) -> Result:
    with _reviewing(arguments, monitor) as (project, reviewer):
        return _reversal("undo", "Undone", reviewer, project.log.undo(reviewer))


def redo(arguments: Namespace, monitor: Monitor) -> Result:
    with _reviewing(arguments, monitor) as (project, reviewer):
        return _reversal("redo", "Redone", reviewer, project.log.redo(reviewer))


def retag(arguments: Namespace, monitor: Monitor) -> Result:
    return _bulk_step(arguments, monitor, bulk.retagging, "Retagged")


def reinstate(arguments: Namespace, monitor: Monitor) -> Result:
    return _bulk_step(arguments, monitor, bulk.reinstating, "Decisions put back")


def accept_edits(arguments: Namespace, monitor: Monitor) -> Result:
    return _bulk_step(arguments, monitor, bulk.accepting, "Outside edits accepted")


def conventions(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.review import conventions

    path, ids = _up_to_date(arguments, monitor)
    patterns = conventions.find(path, ids, monitor)
    answers = {"keep": Answer.KEPT, "review": Answer.REVIEWED, "withdraw": Answer.OPEN}
    option = next((o for o in (*answers, "change") if getattr(arguments, o)), None)
    if option is None:
        rows = (
            f"{p.convention.name}\t{p.convention.answer}\t{len(p.word_ids)}\t{len(p.exceptions)}\t{p}"
            for p in patterns
        )
        return Result(["name\tanswer\twords\texceptions\tpattern", *rows])
    withdraws = option == "withdraw"
    by_name = {
        p.convention.name: p for p in patterns if (p.convention.answer == Answer.KEPT) == withdraws
    }
    if unknown := [name for name in getattr(arguments, option) if name not in by_name]:
        kind = "kept convention" if withdraws else "open pattern"
        raise FileError(path, f"has no {kind} {unknown[0]!r}; list them without options")
    chosen = [by_name[name] for name in dict.fromkeys(getattr(arguments, option))]
    with _reviewing(arguments, monitor) as (project, reviewer):
        chooser = Chooser(project, packs.pack_if_present(project))
        if option == "change":
            each = (conventions.changing_all(project, chooser, p, reviewer) for p in chosen)
            project.log.record(reviewer, [change for changes in each for change in changes])
        else:
            for pattern in chosen:
                conventions.record(project, pattern.convention, answers[option], reviewer, monitor)
    words = tr("%n word(s)", None, sum(len(pattern.word_ids) for pattern in chosen))
    return Result([f"Answered for {words}."])


def spot_check(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.review import spot_check

    path, ids = _up_to_date(arguments, monitor)
    if arguments.draw:
        spot_check.draw(path, ids, Layer(arguments.layer), monitor)
    with access.connect(path) as project:
        layer = spot_check.layer_of(project)
        described = spot_check.describe(project, ids, layer)
        monitor.notice(described or "No spot check; begin one with --draw.")
        sample = project.samples.latest_round() if spot_check.is_current(project, ids) else []
        rows = tables.rows_of(project, [s.word_id for s in sample if not s.answer], layer)
        return Result(format_rows(tables.HEAD[:-1], (row[:-1] for row in rows)))


def queue(arguments: Namespace, monitor: Monitor) -> Result:
    with _changing(arguments, monitor) as path, access.connect(path) as project:
        sources.synchronize(project, monitor)
    with access.connect(path) as project:
        layer = Layer(arguments.layer)
        ids = [document.id for document in project.documents.all()]
        if not project.documents.totals(ids, layer).voted:
            monitor.notice(
                f"No engine has voted on this layer: run `open --pre-annotate --layers {layer}`."
            )
        wanted = QueueFilter(ids, layer=layer, assigned_only=bool(project.settings().packet))
        waiting = [
            item.word_id for item in project.queue.items(wanted) if item.state not in SETTLED
        ]
        return Result(format_rows(tables.HEAD, tables.rows_of(project, waiting, layer)))


def edit(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.review.revising import Reviser

    with _reviewing(arguments, monitor) as (project, reviewer):
        word = tables.find_word(project, arguments.file, arguments.sentence, arguments.word)
        reviser = Reviser(project, word.id)
        if arguments.words is not None:
            changes = reviser.replace_tokens(
                max(word.position, arguments.through or 0), arguments.words
            )
        elif arguments.split or arguments.join:
            changes = reviser.split_sentence() if arguments.split else reviser.join_next()
        else:
            cells = {"XPOS": arguments.xpos, "MISC": arguments.misc}
            comments = files.read_text(arguments.comments) if arguments.comments else None
            changes = reviser.set_text({c: v for c, v in cells.items() if v is not None}, comments)
        project.log.record(reviewer, changes)
    return Result([f"Edited: {changes[0].note}" if changes else "Nothing would change."])


def rules(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.validation.checking import save_rule

    with access.connect(path := access.writable(arguments.project)) as project:
        for name in arguments.remove:
            if name not in project.settings().rules:
                raise FileError(path, f"has no rule {name!r}")
            save_rule(project, name, None)
        if arguments.add:
            save_rule(project, *arguments.add)
        listed = ((name, " ".join(text.split())) for name, text in project.settings().rules.items())
        return Result(format_rows(("name", "pattern"), listed))


def packets_(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.team.packets import progress

    return Result(list(format_tables(progress(access.writable(arguments.project), monitor)))[2:])


def log(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.review.progress import export_log

    rows = export_log(access.writable(arguments.project), arguments.output, monitor)
    return Result([f"{tr('%n decision(s)', None, rows)} written."])


def export(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.project.export import export

    with _changing(arguments, monitor) as path:
        summary = export(path, None, arguments.output, monitor)
    lines = [f"{tr('%n file(s)', None, len(summary.files))} written. Words:", *summary.lines()]
    if summary.tree_edits:
        lines += ["", "These words now need a tree edit:", *map(str, summary.tree_edits)]
    return Result(lines)


def restore(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.project.merge.restoring import restore

    with _changing(arguments, monitor) as path:
        return Result([restore(path, monitor)])


def hand_out(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.team.packets import HandOut, hand_out

    layer = None if arguments.layer == "all" else Layer(arguments.layer)
    request = HandOut(
        arguments.to,
        arguments.output,
        QueueFilter(ambiguous_only=not arguments.all_words, layer=layer),
        by_word=arguments.by == "word",
        overlap=arguments.overlap / 100,
        readers=arguments.readers,
        blind=arguments.blind,
    )
    with _changing(arguments, monitor) as path:
        packets = hand_out(path, request, monitor)
    return Result([f"{path}: {tr('%n word(s)', None, words)}" for path, words in packets.items()])


def merge(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.team.returning import merge

    with _changing(arguments, monitor) as path:
        merged, refused = merge(path, arguments.others, monitor)
    for refusal in refused:
        monitor.notice(refusal)
    return Result(merged, 1 if refused else 0)


def agreement(arguments: Namespace, monitor: Monitor) -> Result:
    from annotator.workflow.team.agreement import agreement

    figures = agreement(access.writable(arguments.project), Layer(arguments.layer), monitor)
    return Result([str(figures), *format_tables(*figures.tables.values())])


def _up_to_date(arguments: Namespace, monitor: Monitor) -> tuple[Path, list[int]]:
    """Return the project's path and its documents, after reloading and voting on any changes."""
    with _changing(arguments, monitor) as path, access.connect(path) as project:
        access.refuse_packet(project)
        sources.synchronize(project, monitor)
        return path, [document.id for document in project.documents.all()]


@contextmanager
def _changing(arguments: Namespace, monitor: Monitor) -> Iterator[Path]:
    """Yield the project's path, and afterwards do the work that the command has made due."""
    path = access.writable(arguments.project)
    yield path
    run_due_tasks(path, monitor, learns=getattr(arguments, "learn", False))


@contextmanager
def _reviewing(arguments: Namespace, monitor: Monitor) -> Iterator[tuple[Project, str]]:
    """Yield the project, up to date and in a transaction, and the reviewer's name."""
    with _changing(arguments, monitor) as path, access.connect(path) as project:
        packet = project.settings().packet
        if packet and arguments.reviewer not in (None, packet.annotator):
            raise FileError(path, f"is {packet.annotator}'s packet, and takes no other name")
        sources.synchronize(project, monitor)
        with project.transaction():
            yield (
                project,
                packet.annotator if packet else arguments.reviewer or preferences.reviewer(),
            )
            revisions.reconcile(project)


def _reversal(verb: str, done: str, reviewer: str, decisions: list[Decision]) -> Result:
    words = len({decision.word_id for decision in decisions})
    if not words:
        return Result([f"{reviewer} has nothing to {verb}."])
    return Result([f"{done}: one step on {tr('%n word(s)', None, words)}."])


def _bulk_step(
    arguments: Namespace,
    monitor: Monitor,
    changes_for: bulk.Step,
    done: str,
) -> Result:
    with _reviewing(arguments, monitor) as (project, reviewer):
        access.refuse_packet(project)
        changes = changes_for(project, [document.id for document in project.documents.all()])
        project.log.record(reviewer, changes)
    return Result([f"{done}: {tr('%n word(s)', None, bulk.count_words(changes))}."])


def _configure(opened: opening.Opened, arguments: Namespace, monitor: Monitor) -> None:
    from annotator.workflow.review.precedents import add_porttinari, add_references
    from annotator.workflow.training.treebank import Treebank

    has_layers = arguments.layers != ()
    if has_layers or any(
        (arguments.pack, arguments.words, arguments.reference, arguments.porttinari)
    ):
        with access.connect(opened.project) as project:
            access.refuse_packet(project)
            if arguments.pack:
                packs.use_pack(project, packs.open_pack(arguments.pack, monitor), by_name=True)
            if has_layers:
                packs.add_layers(project, arguments.layers, engine_choice(arguments), monitor)
            if arguments.words:
                packs.edit_ambiguous(project, set(map(key, files.read_lines(arguments.words))))
        if arguments.reference:
            add_references(opened.project, arguments.reference, monitor)
        if arguments.porttinari:
            add_porttinari(opened.project, Treebank(), monitor)


def _ask_or_answer(opened: opening.Opened, arguments: Namespace, monitor: Monitor) -> None:
    """Answer the offers as the options say, or print which option or command answers each."""
    if opened.offers and arguments.carry_over is not None:
        offered = [offer.document for offer in opened.offers if offer.document in opened.documents]
        offers.answer(opened.project, offered, arguments.carry_over, monitor)
    elif opened.offers:
        for offer in opened.offers:
            monitor.notice(str(offer))
        monitor.notice(
            "Carry the earlier decisions over? Open it again with --carry-over, or with "
            "--no-carry-over to keep it separate."
        )
    if backup := opened.backup:
        monitor.notice(
            f"A project that was here before has a backup of {backup}. To add its decisions: "
            f'veredito restore "{backup.project}"'
        )


def _preannotate(opened: opening.Opened, arguments: Namespace, monitor: Monitor) -> bool:
    """Vote on the opened documents, and tell whether all of them could be voted on."""
    from annotator.workflow.tagging.preannotate import preannotate

    choice = dataclasses.replace(engine_choice(arguments), method=arguments.vote)
    results = preannotate(opened.project, opened.documents, choice, monitor)
    for result in results:
        for message in filter(None, [*result.notices, result.error]):
            monitor.notice(message)
    return not any(result.error for result in results)

"""Tagging files straight to files, with no project."""

import dataclasses
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, groupby
from operator import attrgetter
from pathlib import Path

from annotator.corpus import files
from annotator.corpus.reader import read_file
from annotator.errors import FileError, VereditoError
from annotator.workflow.jobs.failures import EXPECTED_ERRORS, describe
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import EngineChoice, layers_for, open_pack
from annotator.workflow.tagging import raw_text
from annotator.workflow.tagging.checkpoint import Checkpoint
from annotator.workflow.tagging.engine_pool import engines_for
from annotator.workflow.tagging.file_writer import Numbered, Outcome, Scope, tag_batch, write_file
from annotator.workflow.tagging.input_checks import InputReport, check_input
from annotator.workflow.tagging.language_check import foreign_files, sample_of_text
from annotator.workflow.tagging.raw_text import SplitOptions
from annotator.workflow.tagging.voting import batches_of
from engines.packs.pack import Pack
from engines.voting.cascade import Cascade
from resources.text import tr


@dataclass(frozen=True)
class Request:
    inputs: Sequence[Path]
    output: Path
    pack: Path | None = None
    engines: EngineChoice = field(default_factory=EngineChoice)
    ambiguous_only: bool = False
    retag: bool = False
    votes: Path | None = None
    splitting: SplitOptions = field(default_factory=SplitOptions)
    layers: tuple[str, ...] | None = ("upos",)  # None for all that the engines know


def annotate(request: Request, monitor: Monitor) -> Outcome:
    """Tag the files. One that cannot be read is listed in the outcome, and stops no other."""
    with tempfile.TemporaryDirectory() as scratch:
        return _annotate(request, Path(scratch), monitor)


def _annotate(request: Request, scratch: Path, monitor: Monitor) -> Outcome:
    targets = _targets(request)
    pack = open_pack(request.pack, monitor)
    layers = layers_for(pack, request.engines, request.layers, monitor)
    if request.ambiguous_only and layers != ("upos",):
        raise VereditoError("--scope ambiguous fills only tags; leave out --layers or --scope")
    conllu = {
        s: scratch / f"{n}.conllu" if raw_text.is_raw(s) else s for n, s in enumerate(targets)
    }
    outcome = Outcome()
    sizes = _check(conllu, pack, request, outcome, monitor)
    if not sizes:
        return outcome
    names = dict(zip(targets, files.mirror(list(targets), Path(), request.inputs), strict=True))
    with Checkpoint(
        request.output if len(targets) > 1 else None, _settings(request, pack)
    ) as checkpoint:
        todo = [source for source in sizes if not checkpoint.has(source, targets[source])]
        if resumed := len(sizes) - len(todo):
            monitor.notice(f"Resuming: {tr('%n file(s)', None, resumed)} had been finished before.")
        total = sum(sizes[source] for source in todo)
        scope = Scope(
            frozenset(pack.manifest.ambiguous),
            request.ambiguous_only,
            request.retag,
            bool(request.votes),
            request.engines.method,
            layers,
            pack.encoders,
        )
        by_name = {names[source].as_posix(): source for source in todo}
        sentences = _numbered({name: conllu[source] for name, source in by_name.items()})
        batches = batches_of(sentences, lambda each: len(each.sentence.rows))
        cascade = Cascade(request.ambiguous_only, for_queue=False)
        with engines_for(pack, request.engines, total, monitor, cascade, layers) as ensemble:
            report = monitor.stage("Tagging")
            parts = chain.from_iterable(ensemble.map(partial(tag_batch, scope), batches))
            for name, own in groupby(parts, attrgetter("name")):
                with checkpoint.writing(by_name[name], targets[by_name[name]]) as streams:
                    for _ in write_file(own, scope, outcome, *streams):
                        report(outcome.words / max(1, total))
                outcome.files += 1
            outcome.engines = ensemble.engines
            outcome.labels = tuple(map(pack.engine_label, ensemble.engines))
            outcome.device = ensemble.device
        checkpoint.finish(list(sizes), request.votes)
    return outcome


def _settings(request: Request, pack: Pack) -> str:
    """Return all the settings that affect the output, as text."""
    choice = dataclasses.replace(request.engines, cluster=None)
    flags = request.ambiguous_only, request.retag, bool(request.votes), request.layers
    return repr((pack.label, choice, flags, request.splitting, raw_text.own_abbreviations()))


def _targets(request: Request) -> dict[Path, Path]:
    output = request.output
    # What an earlier run left in a subfolder of the input is not input.
    is_inside = not any(path.resolve().is_relative_to(output.resolve()) for path in request.inputs)
    sources = files.find(request.inputs, output.resolve() if is_inside else None)
    if len(request.inputs) == 1 and request.inputs[0].is_file() and not output.is_dir():
        targets = {sources[0]: output}
    else:
        if output.is_file():
            raise FileError(output, "is a file, but several inputs need a folder")
        targets = dict(zip(sources, files.mirror(sources, output, request.inputs), strict=True))
        targets |= {s: t.with_suffix(".conllu") for s, t in targets.items() if raw_text.is_raw(s)}
    inputs = {source.resolve() for source in sources}
    for target, count in Counter(targets.values()).items():
        if count > 1:
            raise FileError(target, "would be the output of two inputs")
    for source, target in targets.items():
        if target.resolve() in inputs and target.resolve() != source.resolve():
            raise FileError(target, f"is an input, and would be replaced by the tags of {source}")
    if request.votes and request.votes.resolve() in {*inputs, *map(Path.resolve, targets.values())}:
        raise FileError(request.votes, "is also an input or output; give --votes a file of its own")
    return targets


def _check(
    sources: dict[Path, Path], pack: Pack, request: Request, outcome: Outcome, monitor: Monitor
) -> dict[Path, int]:
    """Read or split every file before any engine starts, and return the usable ones' sizes."""
    found: dict[Path, InputReport] = {}
    samples: dict[Path, Counter[str]] = {}
    for (source, conllu), _ in zip(
        sources.items(), monitor.parts("Reading", len(sources)), strict=False
    ):
        with _listing_failure(outcome):
            if conllu == source:
                found[source] = check_input(source, read_file(source), pack)
            samples[source] = found[source].sample if source in found else sample_of_text(source)
    foreign = {} if request.pack else foreign_files(samples, pack)
    outcome.failures += map(describe, foreign.values())
    sizes = {}
    for source in (source for source in samples if source not in foreign):
        with _listing_failure(outcome):
            if source not in found:
                raw_text.tokenize(source, sources[source], pack, request.splitting, monitor)
                found[source] = check_input(source, read_file(sources[source]), pack)
            sizes[source] = found[source].words
            for notice in found[source].notices:
                monitor.notice(notice)
    return sizes


@contextmanager
def _listing_failure(outcome: Outcome) -> Iterator[None]:
    try:
        yield
    except EXPECTED_ERRORS as error:
        outcome.failures.append(describe(error))


def _numbered(sources: dict[str, Path]) -> Iterator[Numbered]:
    for name, path in sources.items():
        for number, sentence in enumerate(read_file(path), 1):
            yield Numbered(name, number, sentence)

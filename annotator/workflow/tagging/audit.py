"""Looking for wrong tags in a corpus, with engines trained on the corpus itself."""

import dataclasses
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from annotator.corpus import files
from annotator.corpus.reader import read_file
from annotator.corpus.sentence import Sentence
from annotator.errors import VereditoError
from annotator.store.cell import Word
from annotator.workflow import packs
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import EngineChoice
from annotator.workflow.project import access
from annotator.workflow.project.versions import parse
from annotator.workflow.tagging.preannotate import store_votes
from annotator.workflow.tagging.voting import VoteRequest, vote
from annotator.workflow.training.gold import Gold, count_words
from engines import registry
from engines.errors import EngineError
from engines.packs.building import Recipe
from engines.packs.pack import Pack
from engines.protocol import Forms
from engines.text.forms import clean
from engines.voting.cross_validation import CrossValidatedVote
from resources.text import tr

MIN_SENTENCES = 50
ENGINES = ("markov", "crf", "bertimbau", "bert-bilstm")
_QUICK = {  # each is trained five times
    "bertimbau": {"encoder": "frozen", "epochs": "8"},
    "bert-bilstm": {"epochs": "16", "depth": "1"},
}


class Suspect(NamedTuple):
    risk: float
    path: Path
    line: int
    form: str
    tag: str
    vote: str


def audit(path: Path, ids: Sequence[int], choice: EngineChoice, monitor: Monitor) -> str:
    """Replace the documents' votes with the audit's, and say what it found."""
    with access.connect(path) as project:
        access.refuse_packet(project)
        documents = project.documents.by_id(ids)
        monitor.progress(tr("Reading"), 0)
        tagged = (
            (parse(stored), [_known_tag(word) for word in words])
            for document in documents
            for page in project.sentences.pages(document.id)
            for stored, words in zip(page, project.words.of(page), strict=True)
        )
        choice = dataclasses.replace(choice, engines=None)
        predictor = _train(tagged, packs.pack_of(project), choice, monitor)
        store_votes(project, documents, predictor, "fitted", [], monitor)
        doubted = tr("%n tag(s)", None, len(project.words.retaggable(ids)))
    return tr(
        "The audit doubts {doubted}. The queue now holds all words, the riskiest first.",
        doubted=doubted,
    )


def audit_files(
    paths: Sequence[Path], pack: Path | None, choice: EngineChoice, monitor: Monitor
) -> list[Suspect]:
    """Return every tagged word, the riskiest first. Only the pack's encoder is used."""
    monitor.progress(tr("Reading"), 0)
    read = [(path, s) for path in files.find(paths) for s in read_file(path) if s.rows]
    tagged = ((sentence, sentence.tags) for _, sentence in read)
    predictor = _train(tagged, packs.open_pack(pack, monitor), choice, monitor)
    questions = (VoteRequest(s.forms, s.tags, (path, s)) for path, s in read)
    suspects = [
        Suspect(answer.file_risk or 0, path, sentence.line + line, form, tag, answer.tag)
        for question, answers in vote(predictor, "fitted", questions)
        for path, sentence in [question.origin]
        for answer, line, form, tag in zip(
            answers, sentence.row_lines, question.forms, question.tags, strict=True
        )
        if tag
    ]
    return sorted(suspects, key=lambda suspect: -suspect.risk)


def _known_tag(word: Word) -> str | None:
    """Return the tag that a person or the file gave, and never a guess."""
    cell = word.upos
    return cell.chosen or (None if cell.invalid else cell.kept_file_value)


def _train(
    tagged: Iterator[tuple[Sentence, Sequence[str | None]]],
    pack: Pack,
    choice: EngineChoice,
    monitor: Monitor,
) -> CrossValidatedVote:
    gold = Gold()
    others: list[Forms] = []
    for sentence, tags in tagged:
        if all(tag and len(tag.split()) == 1 for tag in tags):
            gold.add(sentence, [tag.strip() for tag in tags if tag])
        else:
            others.append(clean(sentence.forms))
    distinct = len({example.forms for example in gold.examples})
    if distinct < MIN_SENTENCES:
        raise VereditoError(
            tr(
                "An audit learns from the corpus's own tags, and needs {min_sentences} fully "
                "tagged sentences; there are {distinct}. Pre-annotating ranks existing tags by "
                "risk too.",
                min_sentences=MIN_SENTENCES,
                distinct=distinct,
            )
        )
    chosen = registry.checked(choice.engines or ENGINES)
    configs = {name: registry.configure(name, _QUICK.get(name, {})) for name in chosen}
    with_encoder = [name for name in chosen if registry.needs_encoder(name, configs[name])]
    encoders = {}
    try:
        if with_encoder:
            encoder = next((m.encoder for m in pack.manifest.engines.values() if m.encoder), None)
            if encoder is None:
                raise EngineError(
                    tr("the pack “{pack}” has no frozen encoder", pack=pack.manifest.name)
                )
            packs.fetch(encoder, choice, monitor)
            encoders = dict.fromkeys(with_encoder, encoder)
    except EngineError as error:
        if len(with_encoder) == len(chosen):
            raise
        monitor.notice(
            tr(
                "The audit continues without {names}: {error}.",
                names=", ".join(with_encoder),
                error=error,
            )
        )
        configs = {name: config for name, config in configs.items() if name not in with_encoder}
    recipe = Recipe(configs, encoders, gold.contractions())
    runtime = packs.runtime_for(choice)
    stage = monitor.stage(
        tr(
            "Training on {words}, five times",
            words=tr("%n word(s)", None, count_words(gold.examples)),
        )
    )
    return CrossValidatedVote(gold.examples, others, recipe, runtime, stage)

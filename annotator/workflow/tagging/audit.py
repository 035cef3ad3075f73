"""Looking for wrong tags in a corpus, with the pack and with engines trained on the corpus."""

import dataclasses
import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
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
from annotator.workflow.tagging.engine_pool import engines_for
from annotator.workflow.tagging.preannotate import store_votes
from annotator.workflow.tagging.voting import VoteRequest, WordVote, vote
from annotator.workflow.training.gold import Gold, count_words
from engines import registry
from engines.errors import EngineError
from engines.packs.pack import Pack
from engines.packs.training import Recipe
from engines.protocol import Forms
from engines.text.forms import clean, key
from engines.voting.audit import AuditVote
from engines.voting.consistency import Consistency
from engines.voting.cross_validation import CrossValidatedVote
from engines.voting.prediction import Query
from resources.text import tr

MIN_SENTENCES = 50
ENGINES = ("markov", "crf", "bertimbau", "bert-bilstm")
_SAMPLE = 1_000  # sentences, on which the pack and the corpus's engines are compared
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
        with _auditing(tagged, packs.pack_of(project), choice, monitor) as predictor:
            store_votes(project, documents, predictor, "fitted", [], monitor)
        doubted = tr("%n tag(s)", None, len(project.words.retaggable(ids)))
    return tr("The audit doubts {doubted}.", doubted=doubted) + " " + _describe(predictor)


def audit_files(
    paths: Sequence[Path], pack: Path | None, choice: EngineChoice, monitor: Monitor
) -> list[Suspect]:
    """Return every tagged word, the riskiest first."""
    monitor.progress(tr("Reading"), 0)
    read = [(path, s) for path in files.find(paths) for s in read_file(path) if s.rows]
    tagged = ((sentence, sentence.tags) for _, sentence in read)
    questions = (VoteRequest(s.forms, s.tags, (path, s)) for path, s in read)
    suspects: list[Suspect] = []
    with _auditing(tagged, packs.open_pack(pack, monitor), choice, monitor) as predictor:
        answered = vote(predictor, "fitted", questions)
        for path, group in groupby(answered, lambda answer: answer.request.origin[0]):
            suspects += _suspects(path, ((q.origin[1], answers) for q, answers, _ in group))
    monitor.notice(_describe(predictor))
    return sorted(suspects, key=lambda suspect: -suspect.risk)


def _suspects(path: Path, answered: Iterable[tuple[Sentence, list[WordVote]]]) -> list[Suspect]:
    """Return a file's tagged words, with their risks weighed by the file's consistency."""
    consistency = Consistency()
    found = []
    for sentence, answers in answered:
        words = zip(sentence.row_lines, sentence.forms, sentence.tags, answers, strict=True)
        for line, form, tag, answer in words:
            if tag:
                consistency.add(key(form), answer.tag, answer.risk, tag)
                risk = answer.file_risk or 0
                found.append(Suspect(risk, path, sentence.line + line, form, tag, answer.tag))
    return [s._replace(risk=consistency.weighed(key(s.form), s.vote, s.tag, s.risk)) for s in found]


def _describe(predictor: AuditVote) -> str:
    if predictor.weight:
        return tr(
            "The corpus's own engines predict its tags better than the pack, and have {share}% of "
            "the vote.",
            share=round(100 * predictor.weight),
        )
    return tr(
        "The pack suits this corpus, so its ranking stands. The tags that only the corpus's own "
        "engines doubt come after it."
    )


def _known_tag(word: Word) -> str | None:
    """Return the tag that a person or the file gave, and never a guess."""
    cell = word.upos
    return cell.chosen or (None if cell.invalid else cell.kept_file_value)


@contextmanager
def _auditing(
    tagged: Iterator[tuple[Sentence, Sequence[str | None]]],
    pack: Pack,
    choice: EngineChoice,
    monitor: Monitor,
) -> Iterator[AuditVote]:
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
    own = _train(gold, others, pack, choice, monitor)
    shared = tuple(name for name in choice.engines or () if name in pack.manifest.engines)
    sample = random.Random(0).sample(gold.examples, min(len(gold.examples), _SAMPLE))
    words = count_words(gold.examples) + sum(map(len, others))
    choice = dataclasses.replace(choice, engines=shared or None)
    with engines_for(pack, choice, words, monitor) as by_pack:
        yield AuditVote(by_pack, own, [Query(example.forms, example.tags) for example in sample])


def _train(
    gold: Gold, others: list[Forms], pack: Pack, choice: EngineChoice, monitor: Monitor
) -> CrossValidatedVote:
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

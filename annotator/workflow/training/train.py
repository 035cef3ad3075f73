"""Making a pack from gold CoNLL-U."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from pathlib import Path

from annotator import __version__
from annotator.corpus import files
from annotator.corpus.reader import read_file
from annotator.errors import FileError, VereditoError
from annotator.workflow import packs
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.training.gold import Gold, count_words, hold_out, morphology_of, read_gold
from annotator.workflow.training.unlabelled import read_unlabelled
from engines import registry
from engines.errors import EngineError
from engines.packs import hub
from engines.packs.building import PackBuilder
from engines.packs.pack import MANIFEST, Pack
from engines.packs.training import Recipe
from engines.protocol import Example
from engines.runtime import Server
from engines.text.language import LanguageDetector
from engines.text.tokenizer import Token
from resources import atomic
from resources.text import tr

MIN_SENTENCES = 10
MIN_WORDS = 100
MAX_TAGS = 500


@dataclass(frozen=True)
class Request:
    gold: Sequence[Path]
    output: Path
    dev: Path | None = None
    engines: tuple[str, ...] | None = None
    encoder: str | None = None
    options: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by engine
    device: str = "auto"
    server: Server | None = None
    language: str | None = None
    name: str | None = None
    credit: str | None = None
    dictionary: Path | None = None  # a folder of TAG.tsv files, of form, lemma and features
    unlabelled: Sequence[Path] = ()
    tokenizer: Path | None = None  # CoNLL-U with SpaceAfter, to learn to split plain text from
    replace: bool = False
    hold_out: Sequence[Path] = ()  # more gold files, some of whose sentences join `dev`


def train(request: Request, monitor: Monitor) -> Pack:
    """Train a pack. It appears whole, or not at all."""
    _check_output(request)
    monitor.progress(tr("Reading"), 0)
    sources = files.find(request.gold)
    gold = _read(sources, monitor)
    examples, dev = _split(gold.examples, request.dev, monitor)
    for source in files.find(request.hold_out) if request.hold_out else ():
        sources.append(source)
        more = gold.read(source)
        kept, held = hold_out(more)
        examples, dev = [*examples, *kept], [*dev, *held]
    code = request.language or ("pt" if _is_portuguese(examples) else None)
    recipe = _recipe(request, gold, code, monitor)
    runtime = packs.runtime_for(packs.EngineChoice(device=request.device, server=request.server))
    runtime = runtime.in_language(code)
    if "udpipe2" in recipe.configs:  # find out now, and not after the training, if it answers
        registry.engine_class("udpipe2").load(Path(), ("X",), runtime).predict([dev[0].forms])
    named = zip(files.mirror(sources, Path()), sources, strict=True)
    provenance = {
        "created": date.today().isoformat(),
        "veredito": __version__,
        "credit": request.credit,
        "gold": {name.as_posix(): files.digest(source) for name, source in named},
        "dev": request.dev.name if request.dev else "held out from the gold files",
        "train_words": count_words(examples),
        "dev_words": count_words(dev),
        "unlabelled_words": sum(map(len, recipe.unlabelled)),
        "encoders": {engine: source.name for engine, source in recipe.encoders.items()},
    }
    name = request.name or request.output.resolve().name
    about = {"name": name, "language": code, "provenance": provenance}
    morphology = morphology_of(examples, request.dictionary)
    stage = partial(monitor.progress, tr("Training"))

    def report(done: float) -> None:
        while runtime.status.notices:
            monitor.notice(runtime.status.notices.pop(0))
        stage(done)

    with atomic.staging_folder(request.output) as folder:
        if request.tokenizer:
            _train_tokenizer(request.tokenizer, folder / "tokenizer", monitor)
        PackBuilder(examples, dev, recipe, morphology, about).build(folder, runtime, report)
    return Pack.open(request.output)


def _check_output(request: Request) -> None:
    output = request.output
    if (output / MANIFEST).is_file() and (output / "held-out.npz").is_file():
        if not request.replace:
            raise FileError(
                output, tr("a pack is already here; choose a new folder, or --replace it")
            )
        encoder = Path(request.encoder) if request.encoder else None
        optional = (request.dev, request.tokenizer, request.dictionary, encoder)
        for path in (
            *request.gold,
            *request.hold_out,
            *request.unlabelled,
            *filter(None, optional),
        ):
            if path.exists() and path.resolve().is_relative_to(output.resolve()):
                raise FileError(
                    output, tr("holds {name}, which replacing it would delete", name=path.name)
                )
    elif output.exists() and (output.is_file() or any(output.iterdir())):
        raise FileError(output, tr("already exists; a pack needs a new or empty folder"))


def _train_tokenizer(source: Path, folder: Path, monitor: Monitor) -> None:
    from engines.text import trained_tokenizer

    sentences = [[*map(Token._make, s.tokens())] for s in read_file(source) if s.rows]
    if not trained_tokenizer.can_learn_from(sentences):
        raise FileError(source, tr("has too few SpaceAfter=No marks to show where tokens end"))
    folder.mkdir()
    report = monitor.stage(tr("Training the tokenizer"))
    trained_tokenizer.train(sentences, folder, trained_tokenizer.EPOCHS, report)


def _read(sources: list[Path], monitor: Monitor) -> Gold:
    gold = read_gold(sources)
    sentences = len({e.forms for e in gold.examples})
    words = count_words(gold.examples)
    left_out = tr(
        "{sentences} with untagged words",
        sentences=tr("%n sentence(s)", None, gold.untagged),
    )
    if sentences < MIN_SENTENCES or words < MIN_WORDS:
        raise FileError(
            sources[0],
            tr(
                "too small to train on: {sentences} and {words}{besides}. Training and checking a "
                "pack takes at least {min_sentences} sentences and {min_words} words, and a "
                "useful one some thousands of words.",
                sentences=tr("%n distinct, fully tagged sentence(s)", None, sentences),
                words=tr("%n word(s)", None, words),
                besides=tr(", besides {others}", others=left_out) if gold.untagged else "",
                min_sentences=MIN_SENTENCES,
                min_words=MIN_WORDS,
            ),
        )
    tags = {tag for example in gold.examples for tag in example.tags}
    if not 2 <= len(tags) <= MAX_TAGS:
        found = tr("%n distinct tag(s)", None, len(tags))
        raise FileError(
            sources[0],
            tr(
                "{found} in UPOS; a pack takes from 2 to {max_tags}",
                found=found,
                max_tags=MAX_TAGS,
            ),
        )
    if gold.untagged:
        monitor.notice(tr("Left out: {left_out}.", left_out=left_out))
    return gold


def _split(
    examples: list[Example], dev_file: Path | None, monitor: Monitor
) -> tuple[list[Example], list[Example]]:
    if dev_file is None:
        examples, dev = hold_out(examples)
        monitor.notice(
            tr(
                "{sentences} held out, to score and fit the vote.",
                sentences=tr("%n sentence(s)", None, len(dev)),
            )
        )
        return examples, dev
    seen = {example.forms for example in examples}
    given = read_gold([dev_file]).examples
    dev = [example for example in given if example.forms not in seen]
    if not dev:
        raise FileError(dev_file, tr("has no fully tagged sentence that the training files lack"))
    if repeated := len(given) - len(dev):
        monitor.notice(
            tr(
                "Left out of dev: {sentences} also in the training files.",
                sentences=tr("%n sentence(s)", None, repeated),
            )
        )
    return examples[:], dev


def _is_portuguese(examples: list[Example]) -> bool:
    sample = Counter(form for example in examples[:2000] for form in example.forms)
    return LanguageDetector(packs.built_in().lexicon, "pt").is_foreign(sample) is False


def _recipe(request: Request, gold: Gold, code: str | None, monitor: Monitor) -> Recipe:
    chosen = registry.checked(request.engines or registry.DEFAULT)
    if stray := request.options.keys() - set(chosen):
        raise VereditoError(
            tr("an option is set for {stray}, which is not being trained", stray=min(stray))
        )
    configs = {name: registry.configure(name, request.options.get(name, {})) for name in chosen}
    unlabelled = read_unlabelled(request.unlabelled, code, monitor)
    encoders: dict[str, hub.EncoderSource] = {}
    fetched: dict[str, hub.EncoderSource] = {}
    with_encoder = [name for name in chosen if registry.needs_encoder(name, configs[name])]
    try:
        for engine in with_encoder:
            name = request.encoder or registry.default_encoder(engine, code)
            if name not in fetched:
                fetched[name] = hub.locate(name)
                packs.download(fetched[name], monitor)
            encoders[engine] = fetched[name]
    except EngineError as error:
        if request.engines or request.encoder:
            raise
        monitor.notice(
            tr("Only the light engines are trained: {error}. --encoder names another.", error=error)
        )
        return Recipe(
            {name: config for name, config in configs.items() if name not in with_encoder}
        )
    return Recipe(configs, encoders, gold.contractions(), unlabelled)

"""The engines by id. An engine's module, and its libraries, are imported only when it is used."""

import dataclasses
import importlib
from collections.abc import Iterable, Mapping
from pathlib import PureWindowsPath
from typing import TYPE_CHECKING, Any, cast

from engines.errors import EngineError
from resources.text import marked, tr

if TYPE_CHECKING:
    from engines.protocol import Engine

PORTUGUESE_ENCODER = "neuralmind/bert-base-portuguese-cased"
MULTILINGUAL_ENCODER = "FacebookAI/xlm-roberta-base"


@dataclasses.dataclass(frozen=True)
class Entry:
    title: str
    target: str
    effort: float  # rough time to train, against the others, for progress bars
    needs_encoder: bool = False
    needs_torch: bool = False


ENGINES = {
    "markov": Entry(marked("Markov chain"), "markov:Markov", 1),
    "udpipe": Entry("UDPipe", "udpipe:UDPipe", 150),
    "crf": Entry("CRF", "crf:Crf", 40),
    "lff": Entry("LFF-POS", "lff:Lff", 60, needs_torch=True),
    "distilled": Entry(marked("Distilled network"), "distilled:Distilled", 150, needs_torch=True),
    "bertimbau": Entry(
        marked("Transformer classifier"),
        "bertimbau:Bertimbau",
        190,
        needs_encoder=True,
        needs_torch=True,
    ),
    "bert-bilstm": Entry(
        marked("Transformer with BiLSTM"),
        "bert_bilstm:BertBilstm",
        200,
        needs_encoder=True,
        needs_torch=True,
    ),
    "affixtag": Entry("AffiXTag", "affixtag:AffixTag", 200, needs_encoder=True, needs_torch=True),
    "udpipe2": Entry(marked("UDPipe 2 server"), "udpipe2:UDPipe2", 1),
    "frequency": Entry(marked("Most frequent tag"), "frequency:Frequency", 1),
}
LIGHT = ("markov", "udpipe", "crf", "lff", "distilled")
DEFAULT = (*LIGHT, "bertimbau", "bert-bilstm")


_SHORT_NAMES = {
    PORTUGUESE_ENCODER: "BERTimbau",
    MULTILINGUAL_ENCODER: "XLM-R",
    "google-bert/bert-base-multilingual-cased": "mBERT",
}
_ON_ENCODER = {"bertimbau": "{}", "bert-bilstm": "{}-BiLSTM", "affixtag": "affixtag ({})"}


def label(engine: str, encoder: str | None) -> str:
    """Return what to call an engine: its id, or a name that tells which encoder it runs on."""
    if encoder is None:
        return engine
    name = _SHORT_NAMES.get(encoder) or PureWindowsPath(encoder).name
    return _ON_ENCODER.get(engine, engine).format(name)


def checked(ids: Iterable[str]) -> tuple[str, ...]:
    """Return the ids, each once and in the registry's order."""
    wanted = set(ids)
    if unknown := sorted(wanted - set(ENGINES)):
        raise EngineError(
            tr(
                "no engine is called {unknown!r}; choose from {names}",
                unknown=unknown[0],
                names=", ".join(ENGINES),
            )
        )
    if not wanted:
        raise EngineError(tr("name at least one engine: {names}", names=", ".join(ENGINES)))
    return tuple(engine for engine in ENGINES if engine in wanted)


def needs_encoder(engine: str, config: object) -> bool:
    return ENGINES[engine].needs_encoder and getattr(config, "needs_encoder", True)


def default_encoder(engine: str, language: str | None) -> str:
    """Return an engine's usual encoder. AffiXTag is defined on XLM-R, in any language."""
    portuguese = language == "pt" and engine != "affixtag"
    return PORTUGUESE_ENCODER if portuguese else MULTILINGUAL_ENCODER


def engine_class(engine: str) -> "type[Engine]":
    module, name = ENGINES[engine].target.split(":")
    return cast("type[Engine]", getattr(importlib.import_module(f"engines.taggers.{module}"), name))


def configure(engine: str, options: Mapping[str, str]) -> Any:
    """Return an engine's configuration, from options as a user types them."""
    config = engine_class(engine).Config
    fields = {field.name: field for field in dataclasses.fields(config)}
    values = {}
    for name, text in options.items():
        if name not in fields:
            known = ", ".join(fields) or "none"
            raise EngineError(
                tr(
                    "{engine} has no option {name!r}; its options are: {known}",
                    engine=engine,
                    name=name,
                    known=known,
                )
            )
        try:
            values[name] = _parse(text, fields[name])
        except ValueError as error:
            raise EngineError(
                tr(
                    "{engine}.{name} cannot be {text!r}: {error}",
                    engine=engine,
                    name=name,
                    text=text,
                    error=error,
                )
            ) from None
    return config(**values)


def choice(*choices: str) -> Any:
    """Return a configuration field that takes one of some words, by default the first."""
    return dataclasses.field(default=choices[0], metadata={"choices": choices})


def _parse(text: str, field: dataclasses.Field[Any]) -> object:
    choices = (
        ("true", "false") if isinstance(field.default, bool) else field.metadata.get("choices")
    )
    if choices:
        if text not in choices:
            raise ValueError(tr("choose from {names}", names=", ".join(choices)))
        return text == "true" if isinstance(field.default, bool) else text
    number = int(text) if isinstance(field.default, int) else float(text)
    if not 0 <= number < float("inf"):
        raise ValueError(tr("it must be zero or more"))
    return number

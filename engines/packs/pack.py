"""A pack: a folder of engines trained on one treebank, with all that their vote needs.

Reading one imports no model library, and nothing in it is a pickle or is run as code.
"""

import hashlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self
from zipfile import BadZipFile

import numpy as np

from engines.errors import EngineError
from engines.layers.dictionary import Dictionary
from engines.layers.labels import Labels
from engines.layers.vote import LayerVote, LayerWeights
from engines.packs.manifest import Manifest
from engines.packs.storage import read_json, write_json
from engines.protocol import Distributions, Engine, Forms
from engines.registry import engine_class, label
from engines.runtime import Runtime
from engines.text.forms import key
from engines.text.guesser import Guesser
from engines.text.language import LanguageDetector
from engines.text.lexicon import Lexicon, Morphology
from engines.text.portuguese.words import CONTRACTIONS
from engines.text.tokenizer import Tokenizer
from engines.text.vocabulary import Vocabulary
from engines.voting.calibration import RiskModel
from engines.voting.vote import Array, FittedVote, Indices, Mask
from resources.text import tr

FORMAT = 2
MANIFEST = "manifest.json"
_TOKENIZER = "tokenizer/model.udpipe"
# The checksum of the model that version 1 copied into every Portuguese pack. The rules do better.
_BORROWED_TOKENIZER = "505149d81082c08b4b58b7f82c6f58c30cee7777cf2a9b96ebf3c50aa78c34d2"
_LAYERS = "layers.json"
_STEPS_PER_NAT = 16  # held-out probabilities are kept as one byte of their negative logarithm


@dataclass(frozen=True)
class Pack:
    folder: Path
    manifest: Manifest

    @classmethod
    def open(cls, folder: Path) -> Self:
        path = folder / MANIFEST
        if not path.is_file():
            raise EngineError(
                tr(
                    "{folder}: not a pack; {manifest} is missing",
                    folder=folder,
                    manifest=MANIFEST,
                )
            )
        try:
            data = read_json(path)
            if data.pop("format") > FORMAT:
                raise EngineError(
                    tr("{folder}: this pack needs a newer version of Veredito", folder=folder)
                )
            manifest = Manifest.from_json(data)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise EngineError(
                tr(
                    "{path}: the pack's manifest is damaged ({error!s:.200})",
                    path=path,
                    error=error,
                )
            ) from None
        return cls(folder, manifest)

    @cached_property
    def label(self) -> str:
        """Return its name, with a checksum that differs between any two packs."""
        return f"{self.manifest.name} #{_checksum(self.folder / MANIFEST)[:8]}"

    @property
    def encoders(self) -> dict[str, str]:
        """Return the name of the encoder of each engine that has one."""
        return dict(self.manifest.provenance["encoders"])

    def engine_label(self, engine: str) -> str:
        return label(engine, self.encoders.get(engine))

    @cached_property
    def lexicon(self) -> Lexicon:
        lexicon: Lexicon = read_json(self._verified("lexicon.json"))
        return lexicon

    @cached_property
    def morphology(self) -> Morphology:
        morphology: Morphology = read_json(self._verified("morphology.json"))
        return morphology

    @cached_property
    def relations(self) -> tuple[str, ...]:
        """Return the relations of its trees, the most frequent first."""
        if "tree" not in self.manifest.layers:
            return ()
        return tuple(read_json(self._verified(_LAYERS))["labels"]["relations"])

    @cached_property
    def guesser(self) -> Guesser:
        return Guesser(self.morphology)

    @cached_property
    def detector(self) -> LanguageDetector:
        return LanguageDetector(self.lexicon, self.manifest.language)

    def load_engine(self, engine: str, runtime: Runtime) -> Engine:
        return engine_class(engine).load(self._verified_folder(engine), self.manifest.tags, runtime)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        is_portuguese = self.manifest.language == "pt"
        return Vocabulary(self.lexicon, self.morphology, CONTRACTIONS if is_portuguese else ())

    @property
    def has_tokenizer(self) -> bool:
        return self.manifest.language == "pt" or _TOKENIZER in self.manifest.checksums

    def tokenizer(self, abbreviations: Collection[str] = ()) -> Tokenizer:
        """Return the tokenizer that it was trained with, or else the rules for Portuguese.

        The `abbreviations` are in lower case, without their last full stop.
        """
        portuguese = self.vocabulary if self.manifest.language == "pt" else None
        if self.manifest.checksums.get(_TOKENIZER, _BORROWED_TOKENIZER) != _BORROWED_TOKENIZER:
            from engines.text.trained_tokenizer import TrainedTokenizer

            return TrainedTokenizer(self._verified_folder("tokenizer"), portuguese, abbreviations)
        if portuguese is None:
            raise EngineError(
                tr(
                    "the pack “{pack}” has no tokenizer; see train --tokenizer",
                    pack=self.manifest.name,
                )
            )
        from engines.text.portuguese.tokenizer import PortugueseTokenizer

        return PortugueseTokenizer(portuguese, abbreviations)

    def vote(self, engines: Sequence[str]) -> FittedVote:
        """Fit the vote of just these engines, on their predictions for the dev set."""
        gold, ambiguous, *steps = self._arrays("held-out.npz", "gold", "ambiguous", *engines)
        rows = [np.exp(each / np.float32(-_STEPS_PER_NAT)) for each in steps]
        signs = self._arrays("held-out.npz", "signs")[0] if self.manifest.simplifies else None
        return FittedVote.fit(
            [p / p.sum(1, keepdims=True) for p in rows], gold.astype(np.intp), ambiguous, signs
        )

    def layer_vote(self, engines: Sequence[str]) -> LayerVote:
        """Return the vote on the layers besides UPOS, as it was fitted for just these engines."""
        path = self._verified(_LAYERS)
        try:
            data = read_json(path)
            labels = Labels.from_json(data["labels"])
            weights, risks = data["votes"]["+".join(engines)]
            fitted = LayerWeights(weights, {name: RiskModel(*risks[name]) for name in risks})
            dictionary = Dictionary(self.morphology, set(data["words"]), labels)
        except (ValueError, LookupError, TypeError):
            raise _damaged(path) from None
        manifest = self.manifest
        return LayerVote(manifest.tags, labels, dictionary, fitted, manifest.language)

    def overlap(self, sentences: Iterable[Forms]) -> tuple[int, int]:
        """Count the sentences that trained the engines, and those that fitted the vote."""
        prints = _fingerprints(sentences)
        seen = self._arrays("fingerprints.npz", "train", "dev")
        train, dev = (int(np.isin(prints, part).sum()) for part in seen)
        return train, dev

    def _arrays(self, file: str, *names: str) -> list[Any]:
        path = self._verified(file)
        try:
            with np.load(path, allow_pickle=False) as arrays:
                return [arrays[name] for name in names]
        except (ValueError, LookupError, BadZipFile):
            raise _damaged(path) from None

    def _verified_folder(self, part: str) -> Path:
        for name in self.manifest.checksums:
            if name.startswith(f"{part}/"):
                self._verified(name)
        return self.folder / part

    def _verified(self, name: str) -> Path:
        path = self.folder / name
        if not path.is_file() or _checksum(path) != self.manifest.checksums.get(name):
            raise _damaged(path)
        return path


def write_held_out(
    folder: Path,
    held_out: Mapping[str, Distributions],
    gold: Indices,
    ambiguous: Mask,
    signs: Array,
) -> None:
    arrays: dict[str, Any] = {"gold": gold.astype(np.uint16), "ambiguous": ambiguous}
    for engine, p in held_out.items():
        surprise = np.round(-np.log(p + 1e-12) * _STEPS_PER_NAT)
        arrays[engine] = surprise.clip(0, 255).astype(np.uint8)
    np.savez_compressed(folder / "held-out.npz", signs=signs.astype(np.float16), **arrays)


def write_layers(
    folder: Path,
    labels: Labels,
    words: Iterable[str],
    votes: Mapping[tuple[str, ...], LayerWeights],
) -> None:
    named = {"+".join(engines): fitted for engines, fitted in votes.items()}
    data = {"labels": asdict(labels), "votes": named, "words": sorted(words)}
    write_json(folder / _LAYERS, data)


def write_pack(
    folder: Path,
    manifest: Manifest,
    lexicon: Lexicon,
    morphology: Morphology,
    sentences: Mapping[str, Iterable[Forms]],
) -> Pack:
    """Complete a folder that holds the engines and their votes. The manifest comes last."""
    write_json(folder / "lexicon.json", lexicon)
    write_json(folder / "morphology.json", morphology)
    arrays: dict[str, Any] = {
        part: np.unique(_fingerprints(forms)) for part, forms in sentences.items()
    }
    np.savez(folder / "fingerprints.npz", **arrays)
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    checksums = {path.relative_to(folder).as_posix(): _checksum(path) for path in files}
    write_json(folder / MANIFEST, {"format": FORMAT, **asdict(manifest), "checksums": checksums}, 1)
    return Pack.open(folder)


def _damaged(path: Path) -> EngineError:
    return EngineError(tr("{path}: missing or damaged; copy or train the pack again", path=path))


def _checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _fingerprints(sentences: Iterable[Forms]) -> Any:
    """Hash each sentence. Those under four words recur by chance, and are left out."""
    texts = (key("".join(forms)).encode() for forms in sentences if len(forms) >= 4)
    return np.frombuffer(b"".join(hashlib.blake2b(t, digest_size=8).digest() for t in texts), "<u8")

"""Setting up BERTimbau: get the encoder and a treebank, train a pack, and adopt it if sound."""

import shutil
from dataclasses import dataclass, field
from pathlib import Path

from annotator.workflow import packs, preferences
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.training import train
from annotator.workflow.training.treebank import Treebank
from engines import registry
from engines.packs.pack import Pack
from resources.text import tr

ENCODER_BYTES = 438_000_000
_CREDIT = "Porttinari (UD r2.18), CC BY 4.0: Duran, Lopes, Nunes, Pardo"
_TOLERANCE = 0.01  # dev sets are small, and the built-in pack's has other sentences


@dataclass(frozen=True)
class Request:
    gold: Path | None = None  # the user's own, in place of Porttinari
    encoder: str = registry.PORTUGUESE_ENCODER
    device: str = "auto"
    treebank: Treebank = field(default_factory=Treebank)
    options: dict[str, dict[str, str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Outcome:
    pack: Pack
    rejection: str | None  # why it did not become the default

    def __str__(self) -> str:
        if self.rejection:
            return tr(
                "The pack in {folder} is not your default, because {reason}.",
                folder=self.pack.folder,
                reason=self.rejection,
            )
        return tr(
            "The pack in {folder} is now the default for new projects.", folder=self.pack.folder
        )


def offer() -> str:
    return tr(
        "This downloads BERTimbau ({size}) and the Porttinari treebank (about 10 MB), and trains a "
        "pack of all layers. It takes up to an hour on a two-core laptop, and less with a GPU.",
        size=packs.megabytes(ENCODER_BYTES),
    )


def staging_dir() -> Path:
    """Return the folder that holds all that a set-up makes until it has succeeded."""
    return preferences.home() / "packs" / ".set-up"


def set_up(request: Request, monitor: Monitor) -> Outcome:
    folder = staging_dir()
    shutil.rmtree(folder, ignore_errors=True)
    try:
        folder.mkdir(parents=True)
        gold = request.gold
        dev = None
        if gold is None:
            gold, dev = request.treebank.download(folder, monitor)
        encoder = "BERTimbau" if request.encoder == registry.PORTUGUESE_ENCODER else request.encoder
        training = train.Request(
            [gold],
            folder / "pack",
            dev,
            registry.DEFAULT,
            request.encoder,
            request.options,
            request.device,
            name=tr(
                "{encoder} on {treebank}",
                encoder=Path(encoder).name,
                treebank=request.gold.stem if request.gold else "Porttinari",
            ),
            credit=None if request.gold else _CREDIT,
        )
        trained = train.train(training, monitor)
        pack = Pack.open(trained.folder.rename(preferences.new_pack_folder("bertimbau")))
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    outcome = Outcome(pack, _rejection(pack))
    if outcome.rejection is None:
        preferences.put("default-pack", str(pack.folder.resolve()))
    return outcome


def _rejection(pack: Pack) -> str | None:
    ours = pack.manifest
    theirs = packs.built_in().manifest
    if ours.language != "pt":
        return tr("its treebank is not Portuguese")
    if ours.scores.all < theirs.scores.all - _TOLERANCE:
        return tr(
            "it tags {ours:.1%} of its dev set right, where the built-in pack reaches "
            "{theirs:.1%} on its own",
            ours=ours.scores.all,
            theirs=theirs.scores.all,
        )
    if ours.engines["bertimbau"].scores.all < ours.engines["markov"].scores.all - _TOLERANCE:
        return tr("its transformer scores below its Markov chain, so the encoder is at fault")
    return None

"""Setting up BERTimbau: get the encoder and a treebank, train a pack, and adopt it if sound."""

import hashlib
import http.client
import shutil
import urllib.request
from dataclasses import dataclass, field
from pathlib import Path

from annotator.errors import VereditoError
from annotator.workflow import packs, preferences
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.training import train
from engines import registry
from engines.packs.pack import Pack
from resources.text import tr

ENCODER_BYTES = 438_000_000
_CREDIT = "Porttinari (UD r2.18), CC BY 4.0: Duran, Lopes, Nunes, Pardo"
_MAX_BYTES = 100_000_000
_TOLERANCE = 0.01  # dev sets are small, and the built-in pack's has other sentences


@dataclass(frozen=True)
class Treebank:
    """Files at a pinned address, each with its Git blob id as a checksum."""

    address: str = (
        "https://raw.githubusercontent.com/UniversalDependencies/UD_Portuguese-Porttinari/"
        "a1d578422e5b419cb7a4ed30d2cb675bb958cb75"
    )
    train: tuple[str, str] = (
        "pt_porttinari-ud-train.conllu",
        "6dac8d4a5b6bf208dc9146291e7b9014e404bc59",
    )
    dev: tuple[str, str] = (
        "pt_porttinari-ud-dev.conllu",
        "19e5a75cec5087a7aa92dc112e21e9f9d74bdaa7",
    )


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
        "full pack. It takes up to 30 minutes on a two-core laptop, and less with a GPU.",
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
            address = request.treebank.address
            gold = _download(address, *request.treebank.train, folder, monitor)
            dev = _download(address, *request.treebank.dev, folder, monitor)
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


def _download(address: str, name: str, blob_id: str, folder: Path, monitor: Monitor) -> Path:
    report = monitor.stage(tr("Downloading {name}", name=name))
    content = bytearray()
    try:
        with urllib.request.urlopen(f"{address}/{name}", timeout=30) as response:
            size = response.length or _MAX_BYTES
            while len(content) < _MAX_BYTES and (part := response.read(1 << 16)):
                content += part
                report(len(content) / size)
    except (OSError, http.client.HTTPException) as error:
        raise VereditoError(
            tr(
                "{address}/{name} could not be downloaded ({error})",
                address=address,
                name=name,
                error=error,
            )
        ) from None
    if hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest() != blob_id:
        raise VereditoError(
            tr(
                "{address}/{name} arrived damaged: its checksum is not the pinned one",
                address=address,
                name=name,
            )
        )
    (folder / name).write_bytes(content)
    return folder / name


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

"""Downloading Porttinari."""

import hashlib
import http.client
from dataclasses import dataclass
from pathlib import Path

from annotator.corpus import files
from annotator.errors import VereditoError
from annotator.workflow.jobs.monitor import Monitor
from resources.network import open_url
from resources.text import tr

_MAX_BYTES = 100_000_000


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

    def download(self, folder: Path, monitor: Monitor) -> list[Path]:
        """Return the training and dev files, downloading those that the folder lacks."""
        for name, blob_id in (self.train, self.dev):
            path = folder / name
            if not (path.is_file() and _blob_id(path.read_bytes()) == blob_id):
                with files.replacing(path) as stream:
                    stream.write(_download(self.address, name, blob_id, monitor))
        return [folder / self.train[0], folder / self.dev[0]]


def _blob_id(content: bytes) -> str:
    return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()


def _download(address: str, name: str, blob_id: str, monitor: Monitor) -> bytes:
    report = monitor.stage(tr("Downloading {name}", name=name))
    content = bytearray()
    try:
        with open_url(f"{address}/{name}", None, 30) as response:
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
    if _blob_id(bytes(content)) != blob_id:
        raise VereditoError(
            tr(
                "{address}/{name} arrived damaged: its checksum is not the pinned one",
                address=address,
                name=name,
            )
        )
    return bytes(content)

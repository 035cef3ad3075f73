"""Pretrained encoders: where they are, how large, and getting them from the model hub."""

import io
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from engines.errors import EngineError, cause
from resources.text import tr

# The hub's libraries read these as they are imported, which is always after this module is.
os.environ |= {
    "USE_HUB_KERNELS": "0",  # or transformers would fetch native code for a CUDA card
    "DISABLE_SAFETENSORS_CONVERSION": "1",  # or it would ask the hub to convert old weights
    "HF_HUB_DISABLE_XET": "1",  # whose downloads cannot be cancelled or measured
}

_TOKENIZER_FILES = (
    "config.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "vocab.txt",
    "vocab.json",
    "merges.txt",
    "sentencepiece.bpe.model",
    "spm.model",
)
_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
_ANSWER_SECONDS = 15


@dataclass(frozen=True)
class EncoderSource:
    """A hub repository pinned at one revision, or a folder (which has no revision or files)."""

    name: str
    revision: str | None = None
    files: tuple[str, ...] = ()
    size: int = 0  # bytes

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        if not set(data["files"]) <= {*_TOKENIZER_FILES, *_WEIGHTS}:
            raise ValueError(data["files"])
        if data["revision"] is not None and not re.fullmatch("[0-9a-f]{40}", data["revision"]):
            raise ValueError(data["revision"])
        return cls(data["name"], data["revision"], tuple(data["files"]), data["size"])

    def folder(self) -> Path | None:
        """Return the encoder's folder, if all of it is on this machine. No network is used."""
        if self.revision is None:
            return Path(self.name) if Path(self.name, "config.json").is_file() else None
        from huggingface_hub import try_to_load_from_cache

        found = [try_to_load_from_cache(self.name, f, revision=self.revision) for f in self.files]
        paths = [Path(path) for path in found if isinstance(path, str)]
        return paths[0].parent if paths and len(paths) == len(found) else None

    def download(self, report: Callable[[float], None]) -> None:
        from huggingface_hub import hf_hub_download
        from tqdm import tqdm

        if self.revision is None:
            raise EngineError(tr("the encoder's folder {folder} is missing", folder=self.name))
        received = 0.0
        interruption: list[Exception] = []

        class Meter(tqdm):  # type: ignore[type-arg]
            def __init__(_, **options: Any) -> None:
                super().__init__(**{**options, "file": io.StringIO()})

            def update(_, n: float | None = 1) -> None:
                nonlocal received
                received += n or 0
                try:
                    report(min(1, received / max(1, self.size)))
                except Exception as error:
                    interruption.append(error)
                    raise

        try:
            _ask_hub(
                self.name, self.revision
            )  # fails at once where a download would retry for long
            for file in self.files:
                hf_hub_download(self.name, file, revision=self.revision, tqdm_class=Meter)
        except Exception as error:  # the hub's client lets its HTTP library's errors through
            raise (interruption or [_unavailable(self.name, error)])[0] from None


def locate(name: str) -> EncoderSource:
    """Return the encoder that a user names, pinned at its revision. Nothing is downloaded."""
    if Path(name).is_dir():
        source = EncoderSource(str(Path(name).resolve()))
        if source.folder() is None:
            raise EngineError(
                tr("{name}: not an encoder's folder; config.json is missing", name=name)
            )
        return source
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    try:
        info = _ask_hub(name, None)
        files = _needed({sibling.rfilename for sibling in info.siblings})
        urls = (hf_hub_url(name, file, revision=info.sha) for file in files)
        size = sum(get_hf_file_metadata(url, timeout=_ANSWER_SECONDS).size or 0 for url in urls)
        return EncoderSource(name, info.sha, files, size)
    except Exception as error:
        if cached := _in_cache(name):
            return cached
        raise _unavailable(name, error) from None


def _ask_hub(name: str, revision: str | None) -> Any:
    from huggingface_hub import HfApi

    return HfApi().model_info(name, revision=revision, timeout=_ANSWER_SECONDS)


def _in_cache(name: str) -> EncoderSource | None:
    """Return the newest whole copy in the hub's cache, so that training works offline."""
    from huggingface_hub import CacheNotFound, scan_cache_dir

    try:
        repos = scan_cache_dir().repos
    except CacheNotFound:
        return None
    revisions = [revision for repo in repos if repo.repo_id == name for revision in repo.revisions]
    for revision in sorted(revisions, key=lambda revision: -revision.last_modified):
        sizes = {file.file_name: file.size_on_disk for file in revision.files}
        if "config.json" in sizes and sizes.keys() & _WEIGHTS:
            files = _needed(set(sizes))
            return EncoderSource(name, revision.commit_hash, files, sum(sizes[f] for f in files))
    return None


def _needed(offered: set[str]) -> tuple[str, ...]:
    weights = [file for file in _WEIGHTS if file in offered]
    if not weights:
        raise EngineError(tr("it has none of {names}", names=", ".join(_WEIGHTS)))
    return (*(file for file in _TOKENIZER_FILES if file in offered), weights[0])


def _unavailable(name: str, error: Exception) -> EngineError:
    return EngineError(
        tr("the encoder {name} could not be downloaded ({cause})", name=name, cause=cause(error))
    )

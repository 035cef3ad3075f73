"""A client for a UDPipe 2 REST server. It runs only when the user names the server."""

import http.client
import json
import urllib.error
import urllib.parse
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar, Self

from engines.errors import EngineError
from engines.protocol import Distributions, Forms, NoOptions, TrainingData, one_hot
from engines.runtime import Runtime
from engines.text.forms import windows
from resources.network import open_url
from resources.text import tr

_MAX_SENTENCE_WORDS = 1000  # the service's limit
_REQUEST_BYTES = 500_000  # URL encoding at most triples this, which stays under its 4 MiB
_TIMEOUT_SECONDS = 300


class UDPipe2:
    """The model lives on the server: training only scores it, and saving stores nothing."""

    Config: ClassVar[type[NoOptions]] = NoOptions

    def __init__(self, tags: tuple[str, ...], runtime: Runtime) -> None:
        if runtime.config.server is None:
            raise EngineError(tr("it needs a server, which you name with --server URL"))
        if urllib.parse.urlsplit(runtime.config.server.url).scheme not in ("http", "https"):
            raise EngineError(
                tr("{url} is not an http:// or https:// address", url=runtime.config.server.url)
            )
        if not runtime.config.server.model:  # the service's own default is Czech
            raise EngineError(tr("the language is not known, so name the server's model"))
        self._tags = tags
        self._status = runtime.status
        self._answering: str | None = None
        self._model = runtime.config.server.model
        self._url = runtime.config.server.url.rstrip("/").removesuffix("/process") + "/process"

    @classmethod
    def train(cls, data: TrainingData, config: NoOptions) -> Self:
        return cls(data.tags, data.runtime)

    @classmethod
    def load(cls, folder: Path, tags: tuple[str, ...], runtime: Runtime) -> Self:
        return cls(tags, runtime)

    def save(self, folder: Path) -> None:
        """Store nothing, since an address would let a stranger's pack send a corpus away."""

    def predict(self, sentences: Sequence[Forms]) -> Distributions:
        cuts = [(s, window) for s in sentences for window in windows(len(s), _MAX_SENTENCE_WORDS)]
        parts = [forms[window.start : window.stop] for forms, window in cuts]
        answers = [tags for request in _requests(parts) for tags in self._ask(request)]
        if [len(tags) for tags in answers] != [len(part) for part in parts]:
            raise EngineError(tr("{url} sent back other words than it was given", url=self._url))
        kept = (tags[window.kept] for tags, (_, window) in zip(answers, cuts, strict=True))
        return one_hot([tag for tags in kept for tag in tags], self._tags)

    def _ask(self, data: str) -> list[list[str]]:
        # A parameter's mere presence turns a step on, so `tokenizer` must not appear.
        fields = {"data": data, "input": "conllu", "tagger": "", "model": self._model}
        body = urllib.parse.urlencode(fields).encode()
        try:
            with open_url(self._url, body, _TIMEOUT_SECONDS) as response:
                answer = json.load(response)
            blocks = answer["result"].split("\n\n")
            if self._answering != (model := str(answer.get("model", self._model))[:200]):
                self._answering = model
                self._status.notices.append(tr("UDPipe 2 answers with {model}.", model=model))
            rows = [[line.split("\t") for line in block.split("\n")] for block in blocks if block]
            return [[cells[3] for cells in block if cells[0].isdigit()] for block in rows]
        except urllib.error.HTTPError as error:
            reason = error.read(300).decode(errors="replace").strip()
            raise EngineError(
                tr(
                    "{url} refused the request ({code}): {reason}",
                    url=self._url,
                    code=error.code,
                    reason=reason,
                )
            ) from None
        except OSError as error:
            raise EngineError(
                tr("{url} cannot be reached: {error}", url=self._url, error=error)
            ) from None
        except (ValueError, LookupError, TypeError, http.client.HTTPException):
            raise EngineError(
                tr("{url} failed in the middle of its answer", url=self._url)
            ) from None


def _requests(sentences: Sequence[Forms]) -> Iterator[str]:
    blocks: list[str] = []
    size = 0
    for forms in sentences:
        rows = (f"{number}\t{form}" + "\t_" * 8 + "\n" for number, form in enumerate(forms, 1))
        blocks.append("".join(rows) + "\n")
        size += len(blocks[-1].encode())
        if size > _REQUEST_BYTES:
            yield "".join(blocks)
            blocks = []
            size = 0
    if blocks:
        yield "".join(blocks)

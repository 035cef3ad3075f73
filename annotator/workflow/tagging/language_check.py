"""Refusing the files of a job that are not in the pack's language."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from annotator.errors import FileError
from annotator.workflow.tagging import raw_text
from engines.packs.pack import Pack
from resources.text import tr


def sample_of_text(path: Path) -> Counter[str]:
    """Count the words at the start of a plain text, before it is split."""
    return Counter(re.findall(r"https?://\S+|[@#$]?\w+", raw_text.read_start(path)))


def foreign_files(samples: Mapping[Path, Counter[str]], pack: Pack) -> dict[Path, FileError]:
    """Return a failure for each file in another language. Short files are judged together."""
    detector = pack.detector
    verdicts = {path: detector.is_foreign(sample) for path, sample in samples.items()}
    undecided: Counter[str] = Counter()
    for path, verdict in verdicts.items():
        if verdict is None:
            undecided.update(samples[path])
    are_foreign = detector.is_foreign(undecided)
    cause = tr(
        "this is not the language of the pack “{pack}”, so it was not tagged. Train a "
        "pack on a treebank of its language, or name a pack explicitly (--pack, or "
        "Engines ▸ Choose pack) to use it whatever the language.",
        pack=pack.manifest.name,
    )
    return {
        path: FileError(path, cause)
        for path, verdict in verdicts.items()
        if verdict or (verdict is None and are_foreign)
    }

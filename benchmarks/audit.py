"""Finding the tags of Porttinari's 2022 draft that its team later revised."""

import json
from itertools import islice
from pathlib import Path

import numpy as np

from annotator.corpus.reader import read_file
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.packs import EngineChoice
from annotator.workflow.tagging import annotate, audit
from annotator.workflow.training import train
from benchmarks.common import parser, scratch, show, write
from engines.registry import MULTILINGUAL_ENCODER
from engines.text.forms import key


def score(name: str, risks: list[float], wrong: list[bool], target: float | None) -> float:
    ranked = np.array(wrong)[np.argsort(-np.array(risks), kind="stable")]
    precision = (np.cumsum(ranked) / np.arange(1, len(ranked) + 1))[ranked].mean()
    found = 100 * ranked[: len(ranked) // 50].sum() / ranked.sum()
    show(f"{name}: average precision", precision, target)
    show(f"{name}: % of the {ranked.sum()} errors in the top 2%", found)
    show(f"{name}: errors expected", sum(risks))
    return float(precision)


def train_pack(data: Path, draft: Path, folder: Path) -> Path:
    """Train a pack on Porttinari without the revised sentences."""
    revised = list(read_file(draft))
    names = {s.sent_id for s in revised}
    texts = {key("".join(s.forms)) for s in revised}
    parts = [
        write(
            folder / name,
            (
                s
                for s in read_file(data / "porttinari" / name)
                if s.sent_id not in names and key("".join(s.forms)) not in texts
            ),
        )
        for name in ("train.conllu", "dev.conllu")
    ]
    pack = train.train(
        train.Request(parts[:1], folder / "pack", parts[1], encoder=MULTILINGUAL_ENCODER), Monitor()
    )
    return pack.folder


def by_pack(draft: Path, pack: Path, folder: Path) -> list[float]:
    votes = folder / "votes.jsonl"
    annotate.annotate(
        annotate.Request([draft], folder / "out.conllu", pack, votes=votes), Monitor()
    )
    return [json.loads(line)["risk"] for line in votes.read_bytes().splitlines()]


def by_audit(draft: Path, pack: Path) -> list[float]:
    suspects = audit.audit_files([draft], pack, EngineChoice(), Monitor())
    return [suspect.risk for suspect in sorted(suspects, key=lambda suspect: suspect.line)]


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--pack", type=Path, help="one that has not seen the revised sentences")
    options.add_argument("--sizes", type=int, nargs="*", default=[250, 800, 0], help="0 is all")
    arguments = options.parse_args()
    draft, final = (
        arguments.data / "porttinari-revision" / f"{name}.conllu" for name in ("before", "after")
    )
    pairs = zip(read_file(draft), read_file(final), strict=True)
    wrong = [a != b for old, new in pairs for a, b in zip(old.tags, new.tags, strict=True)]
    with scratch() as folder:
        pack = arguments.pack or train_pack(arguments.data, draft, folder)
        score("the whole draft, the pack", by_pack(draft, pack, folder), wrong, 0.62)
        for size in arguments.sizes:
            part = write(folder / "part.conllu", islice(read_file(draft), size or None))
            risks = by_pack(part, pack, folder)
            name = f"{len(risks):,} words"
            alone = score(f"{name}, the pack", risks, wrong[: len(risks)], None)
            score(f"{name}, Audit", by_audit(part, pack), wrong[: len(risks)], alone - 0.005)


if __name__ == "__main__":
    main()

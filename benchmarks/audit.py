"""Finding the tags of Porttinari's 2022 draft that its team later revised."""

import json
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


def score(name: str, risks: list[float], wrong: list[bool], targets: bool) -> None:
    ranked = np.array(wrong)[np.argsort(-np.array(risks), kind="stable")]
    precision = (np.cumsum(ranked) / np.arange(1, len(ranked) + 1))[ranked].mean()
    found = 100 * ranked[: len(ranked) // 50].sum() / ranked.sum()
    show(f"{name}: average precision", precision, 0.65 if targets else None)
    show(f"{name}: % of the {ranked.sum()} errors in the top 2%", found, 90 if targets else None)


def with_a_pack(data: Path, draft: Path, folder: Path) -> list[float]:
    """Rank the tags with a pack trained on Porttinari without the revised sentences."""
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
    votes = folder / "votes.jsonl"
    annotate.annotate(
        annotate.Request([draft], folder / "out.conllu", pack.folder, votes=votes), Monitor()
    )
    return [json.loads(line)["risk"] for line in votes.read_bytes().splitlines()]


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--only", choices=("pack", "action"))
    arguments = options.parse_args()
    draft, final = (
        arguments.data / "porttinari-revision" / f"{name}.conllu" for name in ("before", "after")
    )
    pairs = zip(read_file(draft), read_file(final), strict=True)
    wrong = [a != b for old, new in pairs for a, b in zip(old.tags, new.tags, strict=True)]
    with scratch() as folder:
        if arguments.only != "action":
            score(
                "a pack trained on other sentences",
                with_a_pack(arguments.data, draft, folder),
                wrong,
                True,
            )
        if arguments.only != "pack":
            suspects = sorted(
                audit.audit_files([draft], None, EngineChoice(), Monitor()), key=lambda s: s.line
            )
            score("Audit, on the draft alone", [suspect.risk for suspect in suspects], wrong, False)


if __name__ == "__main__":
    main()

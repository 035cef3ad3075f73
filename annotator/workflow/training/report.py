"""An evaluation formatted as tables, for the terminal and the window alike."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from annotator.corpus import files
from annotator.workflow.training.metrics import Report
from engines.packs.pack import Pack
from engines.registry import ENGINES, label
from resources.text import marked, number, tr

_SUBSETS = {
    "ambiguous": marked("ambiguous"),
    "all": marked("all"),
    "unseen": marked("unseen words"),
}


class Table(NamedTuple):
    title: str
    head: list[str]
    rows: list[list[str]]


def save(path: Path, heading: Sequence[str], content: Sequence[Table]) -> None:
    """Write a report as CSV, with the byte-order mark that Excel needs."""
    if path.suffix.lower() != ".csv":  # so that no corpus or project is ever replaced
        path = path.with_name(f"{path.name}.csv")
    rows = [[line] for line in heading]
    for table in content:
        rows += [[], [table.title], table.head, *table.rows]
    text = io.StringIO()
    csv.writer(text).writerows([*map(files.escape_formula, row)] for row in rows)
    with files.replacing(path) as stream:
        stream.write(text.getvalue().encode("utf-8-sig", "backslashreplace"))


def percent(share: float | None) -> str:
    return "-" if share is None else number(100 * share, ".2f")


def subset_title(name: str) -> str:
    return tr("ambiguous words") if name == "ambiguous" else tr("all words")


def band_title(band: Report) -> str:
    return f"{number(100 * band['from'], 'g')}-{number(100 * band['to'], 'g')}%"


def voter_title(report: Report, voter: str) -> str:
    """Return the label of an engine, or the name of a way of voting."""
    return label(voter, report["encoders"].get(voter)) if voter in ENGINES else tr(voter)


def heading(report: Report) -> list[str]:
    encoders = {report["encoders"].get(engine) for engine in report["engines"]} - {None}
    words = report["words"]
    return [
        tr(
            "Pack {pack}: {names} on {device}",
            pack=report["pack"],
            names=", ".join(voter_title(report, engine) for engine in report["engines"]),
            device=report["device"],
        )
        + ("; " + tr("encoder {names}", names=", ".join(sorted(encoders))) if encoders else ""),
        tr(
            "{all:,} words, of which {ambiguous:,} ambiguous and {unseen:,} unseen in training",
            all=words["all"],
            ambiguous=words["ambiguous"],
            unseen=words["unseen"],
        ),
        *report["warnings"],
    ]


def tables(report: Report) -> dict[str, Table]:
    accuracy = [
        [
            voter_title(report, tagger),
            *(percent(scores[subset]) for subset in _SUBSETS),
            *(percent(report["f1"][tagger]["all"][mean]) for mean in ("weighted", "macro")),
        ]
        for tagger, scores in report["accuracy"].items()
    ]
    after = {
        name: {point["share"]: point["accuracy"] for point in curve}
        for name, curve in report["review"].items()
    }
    review = [
        [number(100 * share, "g") + "%", percent(after["ambiguous"].get(share)), percent(value)]
        for share, value in after["all"].items()
    ]
    bands = report["calibration"]["all"]["bins"]
    calibration = [
        [
            band_title(b),
            number(b["words"]),
            number(b["expected"], ".1f"),
            str(b["errors"]),
        ]
        for b in bands
    ] + [
        [
            subset_title(name),
            number(report["words"][name]),
            number(c["expected"], ".1f"),
            str(c["errors"]),
        ]
        for name, c in report["calibration"].items()
    ]
    worst = [
        [
            w["word"],
            str(w["errors"]),
            str(w["count"]),
            tr("{gold} as {vote}", gold=w["gold"], vote=w["vote"]),
        ]
        for w in report["worst_words"]
    ]
    overlap = report["error_overlap"]["ambiguous"]
    confusion = report["confusion"]
    return {
        "accuracy": Table(
            tr("Accuracy and F1 (%)"),
            ["", *map(tr, _SUBSETS.values()), tr("weighted F1"), tr("macro F1")],
            accuracy,
        ),
        "review": Table(
            tr("Accuracy after reviewing the riskiest words (%)"),
            [tr("reviewed"), tr("ambiguous"), tr("all")],
            review,
        ),
        "calibration": Table(
            tr("Calibration"),
            [tr("risk"), tr("words"), tr("expected errors"), tr("errors")],
            calibration,
        ),
        "worst": Table(
            tr("Words with most errors"),
            [tr("word"), tr("errors"), tr("occurrences"), tr("mostly")],
            worst,
        ),
        "overlap": matrix(
            tr(
                "Errors that engines share on ambiguous words (all wrong: {all_wrong})",
                all_wrong=overlap["all_wrong"],
            ),
            [voter_title(report, engine) for engine in overlap["engines"]],
            overlap["shared"],
        ),
        "confusion": matrix(
            tr("Confusion (rows: gold, columns: vote)"), confusion["tags"], confusion["counts"]
        ),
    } | (_layer_tables(report) if report["layers"] else {})


def _layer_tables(report: Report) -> dict[str, Table]:
    layers = report["layers"]
    measures = [(layer, name) for layer in layers for name in layers[layer]["accuracy"]["vote"]]
    accuracy = [
        [
            voter_title(report, voter),
            *(percent(layers[layer]["accuracy"][voter][name]) for layer, name in measures),
        ]
        for voter in next(iter(layers.values()))["accuracy"]
    ]
    figures = layers.values()
    review = [
        [number(100 * points[0]["share"], "g") + "%", *(percent(p["accuracy"]) for p in points)]
        for points in zip(*(layer["review"] for layer in figures), strict=True)
    ] + [
        [tr("expected errors"), *(number(f["calibration"]["expected"], ".1f") for f in figures)],
        [tr("errors"), *(str(f["calibration"]["errors"]) for f in figures)],
    ]
    return {
        "layers": Table(
            tr("Lemmas, features and trees, as UD's scorer counts them (%)"),
            ["", *(name for _, name in measures)],
            accuracy,
        ),
        "layer-review": Table(
            tr("Accuracy after reviewing the riskiest cells (%), and errors before"),
            [tr("reviewed"), *dict(measures).values()],
            review,
        ),
    }


def dev_scores(pack: Pack) -> Table:
    scores = [(pack.engine_label(name), e.scores) for name, e in pack.manifest.engines.items()]
    scores.append((tr("vote"), pack.manifest.scores))
    layers = pack.manifest.layers[1:]
    rows = [
        [name, *map(percent, (s.ambiguous, s.all, *map(s.layers.get, layers)))]
        for name, s in scores
    ]
    return Table(tr("Accuracy on dev (%)"), ["", tr("ambiguous"), tr("all"), *layers], rows)


def matrix(title: str, names: list[str], counts: list[list[int]]) -> Table:
    rows = [[name, *(str(n or "·") for n in row)] for name, row in zip(names, counts, strict=True)]
    return Table(title, ["", *names], rows)

"""An evaluation laid out as tables, for the terminal and the window alike."""

from typing import NamedTuple

from annotator.workflow.metrics import Report
from engines.pack import Pack

_SUBSETS = ("ambiguous", "all", "unseen")


class Table(NamedTuple):
    title: str
    head: list[str]
    rows: list[list[str]]


def percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.2f}"


def heading(report: Report) -> list[str]:
    encoders = {report["encoders"].get(engine) for engine in report["engines"]} - {None}
    words = report["words"]
    return [
        f"Pack {report['pack']}: {', '.join(report['engines'])} on {report['device']}"
        + (f"; encoder {', '.join(sorted(encoders))}" if encoders else ""),
        f"{words['all']:,} words, of which {words['ambiguous']:,} ambiguous and "
        f"{words['unseen']:,} unseen in training",
        *report["warnings"],
    ]


def tables(report: Report) -> dict[str, Table]:
    accuracy = [
        [
            tagger,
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
        [f"{100 * share:g}%", percent(after["ambiguous"].get(share)), percent(value)]
        for share, value in after["all"].items()
    ]
    bands = report["calibration"]["all"]["bins"]
    calibration = [
        [
            f"{100 * b['from']:g}-{100 * b['to']:g}%",
            f"{b['words']:,}",
            f"{b['expected']:.1f}",
            str(b["errors"]),
        ]
        for b in bands
    ] + [
        [f"{name} words", f"{report['words'][name]:,}", f"{c['expected']:.1f}", str(c["errors"])]
        for name, c in report["calibration"].items()
    ]
    worst = [
        [w["word"], str(w["errors"]), str(w["count"]), f"{w['gold']} as {w['vote']}"]
        for w in report["worst_words"]
    ]
    overlap, confusion = report["error_overlap"]["ambiguous"], report["confusion"]
    return {
        "accuracy": Table(
            "Accuracy and F1 (%)", ["", *_SUBSETS, "weighted F1", "macro F1"], accuracy
        ),
        "review": Table(
            "Accuracy after reviewing the riskiest words (%)",
            ["reviewed", "ambiguous", "all"],
            review,
        ),
        "calibration": Table(
            "Calibration", ["risk", "words", "expected errors", "errors"], calibration
        ),
        "worst": Table("Worst words", ["word", "errors", "occurrences", "mostly"], worst),
        "overlap": matrix(
            f"Errors that engines share on ambiguous words (all wrong: {overlap['all_wrong']})",
            overlap["engines"],
            overlap["shared"],
        ),
        "confusion": matrix(
            "Confusion (rows: gold, columns: vote)", confusion["tags"], confusion["counts"]
        ),
    }


def dev_scores(pack: Pack) -> Table:
    scores = {name: member.scores for name, member in pack.manifest.engines.items()}
    scores["vote"] = pack.manifest.scores
    rows = [[name, percent(s.ambiguous), percent(s.all)] for name, s in scores.items()]
    return Table("Accuracy on dev (%)", ["", "ambiguous", "all"], rows)


def matrix(title: str, names: list[str], counts: list[list[int]]) -> Table:
    rows = [[name, *(str(n or "·") for n in row)] for name, row in zip(names, counts, strict=True)]
    return Table(title, ["", *names], rows)

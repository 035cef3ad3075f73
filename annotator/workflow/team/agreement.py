"""How far reviewers agree, by each one's latest choice on each word. Rulings do not count."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations, permutations
from pathlib import Path

from annotator.store import arcs
from annotator.store.records import Layer
from annotator.workflow.jobs.monitor import Monitor
from annotator.workflow.project import access
from annotator.workflow.training.report import Table, matrix, percent
from resources.text import number, tr

_MAX_PAIRS = 200
_MAX_VALUES = 40  # in the matrix

Labels = Mapping[str, str]  # of one word, by reviewer


@dataclass(frozen=True)
class Agreement:
    words: int  # that two or more people decided
    alpha: float | None
    tables: dict[str, Table]

    def __str__(self) -> str:
        words = tr("%n word(s)", None, self.words)
        return tr(
            "{words} decided by two or more. Krippendorff's alpha: {alpha}",
            words=words,
            alpha=_figure(self.alpha),
        )


def kappa(pairs: Collection[tuple[str, str]]) -> float | None:
    """Return Cohen's kappa, or None where both only ever used one and the same tag."""
    first = Counter(a for a, _ in pairs)
    second = Counter(b for _, b in pairs)
    chance = sum(count * second[tag] for tag, count in first.items()) / len(pairs) ** 2
    return None if chance == 1 else (_same(pairs) - chance) / (1 - chance)


def alpha(words: Iterable[Labels]) -> float | None:
    """Return Krippendorff's alpha for nominal labels, or None where only one tag was used."""
    units = [list(labels.values()) for labels in words if len(labels) > 1]
    totals = Counter(tag for unit in units for tag in unit)
    observed = sum(
        sum(a != b for a, b in permutations(unit, 2)) / (len(unit) - 1) for unit in units
    )
    expected = totals.total() ** 2 - sum(count**2 for count in totals.values())
    return 1 - (totals.total() - 1) * observed / expected if expected else None


def agreement(path: Path, layer: Layer, monitor: Monitor) -> Agreement:
    monitor.progress(tr("Comparing"), 0)
    with access.connect(path) as project:
        shared = {
            word: labels
            for word, labels in project.log.latest_choices(layer).items()
            if len(labels) > 1
        }
        for each in () if shared else Layer:
            if any(len(labels) > 1 for labels in project.log.latest_choices(each).values()):
                monitor.notice(tr("The double annotation is in the layer {layer}.", layer=each))
        words_by_id = project.words.by_id(shared)
        keys = {id_: word.key for id_, word in words_by_id.items()}
        if layer == Layer.TREE:
            uids = project.sentences.uids({word.sentence_id for word in words_by_id.values()})
            for id_, own in words_by_id.items():
                ids = arcs.ids_by_uid(uids[own.sentence_id])
                shared[id_] = {
                    name: _arc_label(arc, ids, own.position) for name, arc in shared[id_].items()
                }
    by_people: dict[tuple[str, str], list[tuple[str, str]]] = {}
    by_word: dict[str, list[Labels]] = {}
    for word, labels in shared.items():
        by_word.setdefault(keys[word], []).append(labels)
        for one, other in combinations(sorted(labels), 2):
            by_people.setdefault((one, other), []).append((labels[one], labels[other]))
    counts = Counter(tuple(sorted(pair)) for pairs in by_people.values() for pair in pairs)
    people = [
        [
            tr("{one} and {other}", one=one, other=other),
            str(len(pairs)),
            percent(_same(pairs)),
            _figure(kappa(pairs)),
        ]
        for (one, other), pairs in sorted(by_people.items())
    ]
    words = [
        _row(word, units) for word, units in sorted(by_word.items(), key=lambda item: -len(item[1]))
    ]
    rivals = [
        _row(
            " / ".join(pair),
            [labels for labels in shared.values() if set(labels.values()) <= set(pair)],
        )
        for pair in [pair for pair, _ in counts.most_common() if pair[0] != pair[1]][:_MAX_PAIRS]
    ]
    uses = Counter(value for pair in counts.elements() for value in pair)
    tags = sorted(value for value, _ in uses.most_common(_MAX_VALUES))
    head = [tr("words"), tr("unanimous (%)"), tr("alpha")]
    confusion = [[counts[min(a, b), max(a, b)] for b in tags] for a in tags]
    return Agreement(
        len(shared),
        alpha(shared.values()),
        {
            "people": Table(
                tr("By pair of people"),
                ["", tr("words"), tr("the same (%)"), tr("Cohen's kappa")],
                people,
            ),
            "words": Table(tr("By word"), ["", *head], words),
            "tags": Table(
                tr("By pair of values, on the words given only those values"), ["", *head], rivals
            ),
            "confusion": matrix(tr("Values that two people gave the same word"), tags, confusion),
        },
    )


def _arc_label(value: str, ids: Mapping[int, int], position: int) -> str:
    """Return an arc as its relation and the distance to its head, as in `obj -2`."""
    head, relation = arcs.decode(value, ids) or (0, value)
    return f"{relation} {head - position:+}" if head else relation


def _row(name: str, units: list[Labels]) -> list[str]:
    unanimous = (
        sum(len(set(labels.values())) == 1 for labels in units) / len(units) if units else None
    )
    return [name, str(len(units)), percent(unanimous), _figure(alpha(units))]


def _same(pairs: Collection[tuple[str, str]]) -> float:
    return sum(a == b for a, b in pairs) / len(pairs)


def _figure(value: float | None) -> str:
    return "-" if value is None else number(value, ".3f")

"""The figures of an evaluation, as plain data. Shares run from 0 to 1, or are None for no words."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engines.voting.vote import Mask
from resources.text import marked

Report = dict[str, Any]
Labels = NDArray[np.object_]

REVIEWED_SHARES = (0, 0.005, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2)
_RISK_EDGES = (0, 0.001, 0.01, 0.05, 0.15, 0.3, 0.5, 1)
_WORST_WORDS = 15


@dataclass(frozen=True)
class Tagged:
    """An entry per word in each array. An engine that abstains has None, which counts as wrong."""

    keys: Labels
    gold: Labels
    engines: dict[str, Labels]
    majority: Labels
    vote: Labels
    risk: NDArray[np.float64]
    ambiguous: Mask
    unseen: Mask


def measure(tagged: Tagged) -> Report:
    subsets = {
        "ambiguous": tagged.ambiguous,
        "all": np.ones(len(tagged.gold), bool),
        "unseen": tagged.unseen,
    }
    taggers = {**tagged.engines, marked("majority"): tagged.majority, marked("vote"): tagged.vote}
    wrong = tagged.vote != tagged.gold
    reviewable = {name: subsets[name] for name in ("ambiguous", "all")}
    return {
        "words": {name: int(mask.sum()) for name, mask in subsets.items()},
        "accuracy": {
            tagger: {name: _mean((tags == tagged.gold)[mask]) for name, mask in subsets.items()}
            for tagger, tags in taggers.items()
        },
        "f1": {
            tagger: {name: _f1(tagged.gold[mask], tags[mask]) for name, mask in subsets.items()}
            for tagger, tags in taggers.items()
        },
        "confusion": _confusion(tagged.gold, tagged.vote),
        "worst_words": _worst_words(tagged, wrong),
        "error_overlap": {name: _overlap(tagged, mask) for name, mask in reviewable.items()},
        "calibration": {n: calibration(tagged.risk[m], wrong[m]) for n, m in reviewable.items()},
        "review": {n: review_curve(tagged.risk[m], wrong[m]) for n, m in reviewable.items()},
    }


def _mean(values: NDArray[Any]) -> float | None:
    return float(values.mean()) if len(values) else None


def _f1(gold: Labels, predicted: Labels) -> dict[str, float | None]:
    """Return F1, averaged over the tags that are in the gold or were predicted."""
    if not len(gold):
        return {"weighted": None, "macro": None}
    support = Counter(gold)
    guessed = Counter(predicted)
    hits = Counter(gold[gold == predicted])
    f1 = {t: 2 * hits[t] / (support[t] + guessed[t]) for t in support | guessed if t is not None}
    weighted = sum(score * support[tag] for tag, score in f1.items()) / len(gold)
    return {"weighted": weighted, "macro": sum(f1.values()) / len(f1)}


def _confusion(gold: Labels, predicted: Labels) -> Report:
    """Return counts with a row per gold tag, and a column per tag of the vote."""
    counts = Counter(zip(gold, predicted, strict=True))
    tags = sorted({*gold, *predicted})
    return {"tags": tags, "counts": [[counts[row, column] for column in tags] for row in tags]}


def _worst_words(tagged: Tagged, wrong: Mask) -> list[Report]:
    occurrences = Counter(tagged.keys)
    worst = []
    for word, errors in Counter(tagged.keys[wrong]).most_common(_WORST_WORDS):
        missed = wrong & (tagged.keys == word)
        pairs = Counter(zip(tagged.gold[missed], tagged.vote[missed], strict=True))
        gold, vote = pairs.most_common(1)[0][0]
        worst.append(
            {"word": word, "errors": errors, "count": occurrences[word], "gold": gold, "vote": vote}
        )
    return worst


def _overlap(tagged: Tagged, mask: Mask) -> Report:
    """Count the errors that each two engines share, and the words that all get wrong."""
    errors = np.array([(tags != tagged.gold)[mask] for tags in tagged.engines.values()], int)
    return {
        "engines": list(tagged.engines),
        "shared": (errors @ errors.T).tolist(),
        "all_wrong": int(errors.all(0).sum()),
    }


def calibration(risk: NDArray[np.float64], wrong: Mask) -> Report:
    band = np.digitize(risk, _RISK_EDGES[1:-1])
    bins = [
        {
            "from": low,
            "to": high,
            "words": int((band == number).sum()),
            "expected": float(risk[band == number].sum()),
            "errors": int(wrong[band == number].sum()),
        }
        for number, (low, high) in enumerate(pairwise(_RISK_EDGES))
    ]
    return {"expected": float(risk.sum()), "errors": int(wrong.sum()), "bins": bins}


def review_curve(risk: NDArray[np.float64], wrong: Mask) -> list[Report]:
    """Return the accuracy after a perfect review of each share of the riskiest words."""
    ranked = wrong[np.argsort(-risk, kind="stable")]
    return [
        {
            "share": share,
            "accuracy": 1 - int(ranked[int(share * len(ranked)) :].sum()) / len(ranked),
        }
        for share in REVIEWED_SHARES
        if len(ranked)
    ]

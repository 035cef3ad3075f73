"""How many errors are left: by the model's own risks, or as measured by a spot check."""

from collections.abc import Collection
from dataclasses import dataclass
from math import sqrt

from annotator.store.project import Project
from annotator.store.records import Totals
from resources.text import tr

SAMPLE_SIZE = 300
MIN_ANSWERS = 30
_Z = 1.96


@dataclass(frozen=True)
class SpotCheck:
    judged: int
    wrong: int
    unreviewed: int

    @property
    def interval(self) -> tuple[float, float]:
        """Return Wilson's 95% interval for the share of unreviewed words that are wrong."""
        n = self.judged
        p = self.wrong / self.judged
        middle = p + _Z**2 / (2 * n)
        half = _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n * n))
        return max(0, (middle - half) / (1 + _Z**2 / n)), (middle + half) / (1 + _Z**2 / n)

    def __str__(self) -> str:
        low, high = self.interval
        return tr(
            "spot check of {judged}: {share:.1%} wrong (95%: {low:.1%} to {high:.1%}, "
            "or {fewest:,.0f} to {most:,.0f} words)",
            judged=self.judged,
            share=self.wrong / self.judged,
            low=low,
            high=high,
            fewest=low * self.unreviewed,
            most=high * self.unreviewed,
        )


def spot_check(project: Project, documents: Collection[int]) -> SpotCheck | None:
    """Return the latest spot check, if it is of just these documents and has enough answers."""
    if project.settings().sampled != sorted(documents):
        return None
    judged, wrong = project.samples.answers()
    totals = project.documents.totals(documents)
    unreviewed = totals.words - totals.confirmed - totals.corrected
    return SpotCheck(judged, wrong, unreviewed) if judged >= MIN_ANSWERS else None


def errors_left(project: Project, documents: Collection[int], totals: Totals) -> str:
    parts = []
    if totals.voted:
        parts.append(
            tr(
                "errors left, by the model's own estimate: about {risk_ambiguous:,.0f} in "
                "ambiguous words, {risk_other:,.0f} in others",
                risk_ambiguous=max(0, totals.risk_ambiguous),
                risk_other=max(0, totals.risk_other),
            )
        )
    if measured := spot_check(project, documents):
        parts.insert(0, str(measured))
    return "; ".join(parts)

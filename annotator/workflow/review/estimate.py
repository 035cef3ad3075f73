"""How many errors are left: by the model's own risks, or as measured by a spot check."""

from collections.abc import Collection

from annotator.store.project import Project
from annotator.store.records import Totals
from annotator.workflow.review import spot_check
from resources.text import tr


def errors_left(project: Project, documents: Collection[int], totals: Totals) -> str:
    return "; ".join(filter(None, [spot_check.describe(project, documents), by_model(totals)]))


def by_model(totals: Totals) -> str:
    if not totals.voted:
        return ""
    errors = tr("%n error(s)", None, round(max(0, totals.risk_ambiguous + totals.risk_other)))
    return tr("about {errors} left, by the model's own estimate", errors=errors)

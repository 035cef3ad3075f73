import pytest

from annotator.workflow.monitor import Monitor
from annotator.workflow.opening import open_paths
from annotator.workflow.packs import EngineChoice
from annotator.workflow.preannotate import preannotate
from annotator.workflow.review import Review


@pytest.fixture
def review_of(default_pack):
    reviews = []

    def open_(*paths, vote=False, monitor=None):
        opened = open_paths(paths, monitor or Monitor())
        if vote:
            preannotate(opened.project, opened.documents, EngineChoice(), Monitor())
        reviews.append(Review(opened.project, opened.documents))
        return reviews[-1]

    yield open_
    for review in reviews:
        review.close()

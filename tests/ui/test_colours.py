"""The theme's colours are readable, and stay apart for people who lack one kind of cone."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtGui import QColor, QPalette

from annotator.ui import theme

# Linear RGB as it is seen, by the model of Machado, Oliveira and Fernandes (2009).
SIGHTS = {
    "full": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
BACKGROUNDS = {"light": ("#ffffff", "#efefef"), "dark": ("#1e1f22", "#323438")}


def seen(colour, sight="full"):
    rgb = np.array(colour.getRgbF()[:3])
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return XYZ @ np.clip(SIGHTS[sight] @ linear, 0, 1) / XYZ.sum(1)


def distance(one, other, sight):
    """In CIELAB, where about 2 is just noticeable."""
    x, y, z = np.cbrt(seen(one, sight)) - np.cbrt(seen(other, sight))
    return np.linalg.norm([116 * y, 500 * (x - y), 200 * (y - z)])


def contrast(one, other):
    low, high = sorted(seen(colour)[1] + 0.05 for colour in (one, other))
    return high / low


@pytest.fixture(params=BACKGROUNDS.values(), ids=BACKGROUNDS)
def scheme(request, qapp):
    base, window = map(QColor, request.param)
    palette = QPalette(window)
    palette.setColor(QPalette.ColorRole.Base, base)
    return theme.colours(palette), base, window


def test_text_has_the_contrast_that_wcag_asks_for(scheme):
    colours, base, window = scheme
    for ink in (colours.dim, colours.accent, colours.doubt, colours.settled, colours.warning):
        for paper in (base, window, colours.selected, colours.doubt_fill):
            assert contrast(ink, paper) >= 4.5, (ink.name(), paper.name())
    assert contrast(colours.on_accent, colours.accent) >= 4.5


@pytest.mark.parametrize("sight", SIGHTS)
def test_states_and_series_can_be_told_apart(scheme, sight):
    colours = scheme[0]
    states = combinations((colours.dim, colours.doubt, colours.settled, colours.warning), 2)
    for one, other in (*states, (colours.accent, colours.doubt)):
        assert distance(one, other, sight) >= 18, (one.name(), other.name())


def test_each_state_has_a_mark_of_its_own():
    assert len(set(theme.STATE_MARKS.values())) == len(theme.State)

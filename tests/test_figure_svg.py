"""The pictures: reproducible, whole, small, and fit for both colour schemes."""

import base64
import gzip
import io
import random
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from browser import chromium, page  # noqa: F401
from gallery import GALLERY, drawn
from PIL import Image

from standarderror.generator.outputs.figure.reading.capture import warm_up


@pytest.mark.parametrize("kind", ["line", "mapped", "inset", "surface", "grid"])
def test_a_figure_gives_the_same_bytes_each_time(kind):
    assert drawn(GALLERY[kind]) == drawn(GALLERY[kind])


def test_a_control_character_in_a_label_leaves_valid_xml():
    figure = drawn("ax.set_title('\\x07 -- <b>')")
    assert ElementTree.fromstring(figure.svg).get("width") == str(figure.width)


@pytest.mark.parametrize(
    "code",
    [
        "ax.scatter(*many, s=1)",
        "ax.plot(*many, '.')",
        "ax.plot(many[0])",
        "ax.pcolormesh(np.add.outer(*np.sort(many[:, :300])))",
    ],
)
def test_many_marks_become_pixels_and_text_stays_sharp(code):
    figure = drawn(f"many = np.random.default_rng(0).normal(size=(2, 200_000)); {code}")
    assert b"<image" in figure.svg
    assert b"DejaVuSans" in figure.svg
    assert len(gzip.compress(figure.svg)) < 150_000


@pytest.mark.parametrize(
    ("code", "recoloured"),
    [
        ("ax.plot(np.outer(y, range(10))); ax.plot(x, 'k'); ax.grid()", True),
        ("ax.plot(y, color='navy')", False),
        ("ax.bar(x, y, color='lightyellow')", False),
        ("ax.scatter(x, y, color=[str(v) for v in y])", False),
        ("ax.scatter([0, 1], [0, 1], c=[0, 1], cmap='gray')", False),
        ("ax.plot(y); fig.set_facecolor('black')", False),
        (GALLERY["image"], False),
    ],
)
def test_only_what_is_safe_to_recolour_has_a_dark_version(code, recoloured):
    assert (drawn(code).dark_svg is not None) == recoloured


def test_warming_up_leaves_no_trace():
    def state():
        settings = {name: dict.get(plt.rcParams, name) for name in plt.rcParams}
        return settings, plt.get_fignums(), random.getstate(), np.random.get_state()[1].tolist()

    before = state()
    warm_up()
    assert state() == before


@pytest.fixture
def paint(page):  # noqa: F811
    """Paints an SVG in Chromium, as RGBA rows."""

    def pixels(svg):
        page.set_content(f'<img src="data:image/svg+xml;base64,{base64.b64encode(svg).decode()}">')
        shot = page.locator("img").screenshot(omit_background=True)
        return np.asarray(Image.open(io.BytesIO(shot)).convert("RGBA"))

    return pixels


@pytest.mark.parametrize(
    "code",
    [
        "ax.barh(['a rather long name for a category'], 1); fig.suptitle('T', y=1.2)",
        "ax.plot(y, label='outside'); ax.legend(bbox_to_anchor=(1.4, 1)).set_in_layout(False)",
        "solid().set(zlabel='depth\\nin\\nmetres', xlabel='a\\nb\\nc', title='T')",
    ],
)
def test_nothing_is_clipped_and_no_room_is_wasted(paint, code):
    figure = drawn(code)
    ink = paint(figure.svg)[..., 3] > 0
    assert ink.shape == (figure.height, figure.width)
    for lines in (ink.any(axis=0), ink.any(axis=1)):
        assert 0 < lines.argmax() < 40
        assert 0 < lines[::-1].argmax() < 40


def test_the_dark_version_has_light_ink(paint):
    figure = drawn("ax.plot(y, 'k'); ax.set_title('Title', color='black', size=30)")
    light, dark = (
        each[each[..., 3] > 200, :3] for each in map(paint, (figure.svg, figure.dark_svg))
    )
    assert light.max() < 128 < dark.min()

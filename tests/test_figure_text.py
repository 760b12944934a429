"""The text in figures: no path of the author's, and no character drawn as a box."""

import shutil
import sys

import pytest
from conftest import TemporaryCourse
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen


def test_a_path_is_in_no_figure_shown_or_saved(course, tmp_path):
    course.lecture("""
        # Paths
        ```python
        #| fig-alt: a line
        import matplotlib.pyplot as plt
        from pathlib import Path
        plt.bar([str(Path("bar.csv").resolve())], [1])
        plt.title(f"From {Path('data.csv').resolve()}")
        plt.savefig("saved.svg")
        ```
        ![The same line](saved.svg)
    """)
    course.publish()
    pictures = [content for name, content in course.site().items() if "lectures/a/" in name]
    assert sum(b"From lectures/data.csv" in content for content in pictures) >= 3
    assert not any(str(course.root).encode() in content for content in pictures)
    assert str(course.root) not in course.read("lectures/a.pins.toml")
    TemporaryCourse(shutil.copytree(course.root, tmp_path / "clone")).passes("check")


def font_with(characters, file):
    """A font of our own, so that the test needs none to be installed. Each glyph is a triangle."""
    names = [".notdef", *(f"uni{ord(each):X}" for each in characters)]
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0)), pen.lineTo((431, 777)), pen.lineTo((900, 0)), pen.closePath()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(dict(zip(map(ord, characters), names[1:], strict=True)))
    builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Triangles", "styleName": "Regular", "psName": "Tri"})
    builder.setupOS2()
    builder.setupPost()
    file.parent.mkdir(parents=True)
    builder.save(file)


@pytest.mark.skipif(sys.platform != "linux", reason="it installs a font where Linux looks")
def test_chinese_text_uses_an_installed_font_or_fails_with_advice(course, tmp_path):
    # Ideographs so rare that no font of the machine has them.
    title, tick, beside_maths = rare = "\U00032301\U00032302\U00032303"
    course.lecture(f"""
        # Rain
        ```python
        #| fig-alt: a bar
        import matplotlib.pyplot as plt
        plt.bar(["{tick}"], [1])
        plt.title("{title}")
        plt.xlabel("{beside_maths} $x^2$")
        plt.tight_layout()
        ```
    """)
    report = course.fails("pin")
    assert "no installed font has" in report and "Noto Sans CJK" in report

    font_with(rare, tmp_path / "share/fonts/triangles.ttf")
    installed = {"XDG_DATA_HOME": str(tmp_path / "share")}
    assert "warning" not in course.passes("pin", env=installed)
    course.passes("build", env=installed)
    (svg,) = (data for name, data in course.site().items() if "/figure." in name)
    assert svg.count(b'href="#Tri-') == 3

"""The text in figures: no path of the author's, and no character drawn as a box."""

import shutil

from conftest import TemporaryCourse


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

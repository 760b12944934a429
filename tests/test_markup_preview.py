"""The preview of a lecture that includes another file."""

from conftest import wait_until
from test_preview import preview  # noqa: F401


def test_the_preview_follows_an_included_file_and_names_its_lines(course, preview):  # noqa: F811
    course.write("parts/one.md", "First.")
    course.lecture("# A\n\n{{< include ../parts/one.md >}}\n")
    preview.shows("First.")
    course.write("parts/one.md", "Second.\n\n@thm-gone")
    preview.shows("Second.")
    wait_until(lambda: "parts/one.md:3" in str(preview.state()["problems"]), seconds=20)

"""The `contents` and `execute` settings: order, parts, nested folders and course-wide defaults."""

import json
import re

import pytest

from standarderror.generator.course.discover import load_course, select
from standarderror.generator.model.problems import UsageError

CODE = "# {}\n\n```python\nprint('{}')\n```\n"


def settle(course, text):
    course.write("pyproject.toml", f"[tool.standarderror]\n{text}\n")


def load(course, contents, *paths):
    settle(course, f"contents = {contents}")
    for path in paths:
        course.write(f"lectures/{path}", "Text")
    return load_course(course.root)


def order(course):
    syllabus = course.read("build/lectures/index.html").partition("<main")[2]
    found = re.findall(r'<h2>(.*?)</h2>|<a href="\.\./lectures/(.+?)/">', syllabus)
    return [heading or slug for heading, slug in found]


def test_a_course_in_parts_and_folders(course):
    listing = '["welcome", { part = "R & D", lectures = ["reg/*", "reg/ols"] }, "deep/**"]'
    settle(course, f'base-url = "https://example.org"\ncontents = {listing}')
    for slug in ("welcome", "also", "reg/10", "reg/2", "deep/a/b/index"):
        course.lecture(f"# {slug}", slug)
    course.write("lectures/reg/data.csv", "1")
    links = "[a](../welcome.md) [b](../deep/a/b/index.md) [c](data.csv) [d](2.md)\n"
    course.lecture(links + CODE.format("OLS", "fitted"), "reg/ols")
    course.lecture(CODE.format("Notes", "secret"), "reg/more/notes")
    assert "reg/more/notes.md:1: warning" in course.publish()

    listed = [
        "welcome",
        "R &amp; D",
        "reg/2",
        "reg/10",
        "reg/ols",
        "Other lectures",
        "deep/a/b",
        "also",
    ]
    assert order(course) == listed
    page, site = course.page("reg/ols"), course.site()
    assert 'rel="prev" href="../../../lectures/reg/10/"' in page
    assert '<a href="../../../lectures/deep/a/b/">b</a>' in page
    assert ">R &amp; D</a>" in page and 'href="ols.ipynb"' in page
    assert {"lectures/reg/ols/ols.ipynb", "lectures/reg/ols/data.csv"} <= site.keys()
    assert not any(b"secret" in content for content in site.values())
    for name in ("feed.xml", "sitemap.xml"):
        assert b"https://example.org/lectures/deep/a/b/" in site[name]

    course.edit("pyproject.toml", '"welcome", {', "{")
    course.edit("pyproject.toml", "R & D", "Fits")
    assert "(0 ran)" in course.passes("build")
    assert order(course) == ["Fits", *listed[2:], "welcome"]
    assert ">Fits</a>" in course.page("reg/ols")

    assert "Watch it" in course.passes("new", "reg/ridge")
    assert "episode" not in course.read("lectures/reg/ridge.md")
    assert 'add "other/x" to `contents`' in course.passes("new", "other/x")
    course.lecture("[notes](reg/more/notes.md)", "also")
    assert "also.md:1: there is no lecture reg/more/notes" in course.fails("build")


def test_pins_follow_a_move_and_wait_for_a_lecture_that_is_not_listed(course):
    settle(course, 'contents = ["x/*", "y/b"]')
    course.lecture(CODE.format("A", "first"), "x/a")
    course.lecture(CODE.format("B", "second"), "y/b")
    course.passes("pin")
    pins = {slug: course.read(f"lectures/{slug}.pins.toml") for slug in ("x/a", "y/b")}
    (course.root / "lectures/z").mkdir()
    (course.root / "lectures/x/a.md").rename(course.root / "lectures/z/c.md")
    settle(course, 'contents = ["z/*"]')
    assert "taken over from lectures/x/a.pins.toml" in course.passes("pin")
    assert course.read("lectures/z/c.pins.toml") == pins["x/a"]
    assert course.read("lectures/y/b.pins.toml") == pins["y/b"]
    assert not (course.root / "lectures/x/a.pins.toml").exists()


@pytest.mark.parametrize("lecture", ["r/_b.md", "r/b.md.off", "r/_old/b.md", "r/b.txt"])
def test_the_pins_of_a_parked_nested_lecture_are_no_orphans(course, lecture):
    course.write(f"lectures/{lecture}", CODE)
    found = load(course, '["r/*"]', "r/index.md", "r/a.md", "r/b.pins.toml", "r/gone.pins.toml")
    assert (found.orphans, found.problems) == (("lectures/r/gone.pins.toml",), ())


def test_entries_and_arguments_may_be_paths(course):
    listing = '["index", "lectures/R/b.md", "r/c/index", "r/?.md", "r"]'
    found = load(course, listing, "index.md", "r/index.md", "r/a.md", "r/b.md", "r/c/index.md")
    assert found.problems == ()
    ranks = {slug: place.rank for slug, place in found.places.items()}
    assert ranks == {"r/b": 1, "r/c": 2, "r/a": 3, "r": 4}
    for name in ("r/b", "r/b.md", "lectures/r/b.md"):
        assert [source.slug for source in select(found, [name])] == ["r/b"]
    with pytest.raises(UsageError, match='Add "r/long" to `contents`'):
        select(load(course, listing, "r/long.md"), ["r/long"])


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ('"r/osl"', "Did you mean `r/ols`?"),
        ('"q/*"', "matches no lecture"),
        ('"r"', "write `r/*`"),
        ('"A"', "already in `contents`, at line 3"),
        ('{ part = "P", lectures = ["r/ols", "gone"] }', "`gone` in `contents` matches no"),
        ('{ part = "P", chapters = ["r/ols"] }', "a list as `lectures`"),
        ('{ part = "P", lectures = [{ part = "Q" }] }', "a part within a part"),
    ],
)
def test_a_wrong_entry_is_reported_at_its_line(course, entry, said):
    (problem,) = load(course, f'[\n"a", # "gone", "r"\n{entry},\n]', "a.md", "r/ols.md").problems
    assert (problem.path, problem.line) == ("pyproject.toml", 4)
    assert said in f"{problem.message} {problem.advice}"


def test_two_things_cannot_have_one_address(course):
    settle(course, 'contents = [\n"a/b",\n"a/c",\n"a/d",\n]')
    course.lecture("[1](b) [2](c/x.csv) [3](d/x.csv)", "a/index")
    for name in ("b", "c/x.csv", "x.csv", "d/x.csv"):
        course.write(f"lectures/a/{name}", name)
    for slug in ("a/b", "a/c", "a/d/index"):
        course.lecture("[x](x.csv)", slug)
    assert re.findall(r"toml:(\d+): .* both need (\S+)", course.fails("build")) == [
        ("3", "lectures/a/b"),
        ("4", "lectures/a/c/x.csv"),
    ]


def test_front_matter_and_block_options_override_the_courses_defaults(course):
    course.write("_quarto.yml", "execute:\n  echo: false\n")
    block = "```python\nprint('hid' + 'den')\n```\n"
    course.lecture(block + "```python\n#| echo: true\nshown = 1\n```")
    course.lecture(f"---\nexecute:\n  echo: true\n---\n{block}", "b")
    assert "`echo = false` under [tool.standarderror.execute]" in course.fails("build")
    settle(course, "[tool.standarderror.execute]\necho = false\nwarning = false")
    course.publish()
    assert "hidden" in course.page() and "shown" in course.page()
    assert "print" not in course.page().partition("<article")[2]
    assert "print" in json.dumps(json.loads(course.read("build/lectures/b/b.ipynb"))["cells"])


@pytest.mark.parametrize("line", ["ecko = false", "output = 3", "echo = []"])
def test_a_wrong_default_is_reported_at_its_line(course, line):
    course.lecture("Text")
    settle(course, f'title = "T"\n[tool.standarderror.execute]\n{line}')
    (problem,) = load_course(course.root).problems
    assert (problem.path, problem.line) == ("pyproject.toml", 4)

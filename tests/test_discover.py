"""Finding a course's lectures and settings."""

import unicodedata

import pytest

from standarderror.generator.course.discover import load_course, select
from standarderror.generator.model.course import Settings
from standarderror.generator.model.problems import UsageError


def load(course, *paths):
    for path in paths:
        course.write(f"lectures/{path}", "Text")
    return load_course(course.root)


def test_lectures_are_told_from_what_lies_about(course):
    found = load(
        course,
        *("a.md", "B.MD", "c.qmd", unicodedata.normalize("NFD", "é 1.md"), "index.md"),
        *("d/index.md", "d/notes.md", "d/more/index.md", "d/index.pins.toml", "gone.pins.toml"),
        *("a.md~", ".a.md.swp", "#a.md#", ".#a.md", "a.md.bak", "._a.md", "~$a.md", "_old.md"),
        *("README.md", ".ipynb_checkpoints/index.md", "data/about.md", "d/other.pins.toml"),
    )
    assert [source.slug for source in found.sources] == ["B", "a", "c", "d", "index", "é 1"]
    assert found.orphans == ("lectures/gone.pins.toml",)
    assert found.problems == ()


@pytest.mark.parametrize(
    ("paths", "said"),
    [
        ((), "no lectures"),
        (("index.md",), "no lectures"),
        (("a.md", "a.qmd"), "this one and lectures/a.md"),
        (("a.md", "A/index.md"), "two lectures have the slug"),
        (("a.md", "index/index.md"), "which is the syllabus"),
        (("a.md", "index.html.md"), "which is the syllabus"),
    ],
)
def test_a_course_that_cannot_be_built_says_why(course, paths, said):
    (problem,) = load(course, *paths).problems
    assert said in problem.message


def test_a_lecture_in_a_folder_of_lectures_is_noticed(course):
    course.write("lectures/week-1/b.md", "```python\n1\n```")
    (problem,) = load(course, "a.md").problems
    assert (problem.path, problem.warning) == ("lectures/week-1/b.md", True)


def test_code_that_a_quarto_project_hides_is_not_published(course):
    course.write("_quarto.yml", "execute:\n  echo: false\n")
    (problem,) = load(course, "a.md").problems
    assert (problem.path, problem.line, problem.warning) == ("_quarto.yml", 2, False)


def test_a_folder_with_no_lectures_folder_is_a_usage_error(tmp_path):
    with pytest.raises(UsageError, match="no lectures/ folder"):
        load_course(tmp_path)


def test_lectures_are_chosen_by_slug_or_path(course, monkeypatch):
    found = load(course, "alpha.md", "alpha.pins.toml", "b/index.md")
    monkeypatch.chdir(course.root.parent)
    alpha, b = found.sources
    for name in ("alpha", "alpha.md", "course/lectures/alpha.md", "lectures/alpha.pins.toml"):
        assert select(found, [name]) == (alpha,)
    assert select(found, ["lectures/b/", str(course.root / b.path)]) == (b,)
    assert select(found, []) == (alpha, b)
    with pytest.raises(UsageError, match="Did you mean `alpha`"):
        select(found, ["alhpa"])


def test_settings(course):
    text = '\ufeff[tool.standarderror]\r\ntitle = "É"\r\ntimeout = "30"\r\nstrict-numbers = true'
    course.write("pyproject.toml", text.encode())
    assert load(course, "a.md").settings == Settings(title="É", timeout=30, strict_numbers=True)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('base_url = "https://a.org"', "Did you mean `base-url`?"),
        ('base-url = "a.org"', "https://example.org"),
        ('repository = "https://me:secret@a.org/b"', "no password"),
        ("threads = 0", "at least 1"),
        ("timeout = true", "seconds"),
        ('float-format = "%.3f"', '".3f"'),
        ('language = "English"', "language tag"),
        ('author = ["a"]', "text in quotes"),
        ("strict-numbers = True", "not valid TOML"),
        ("[tool.standard-error]", "would be ignored"),
    ],
)
def test_a_wrong_setting_is_reported_at_its_line(course, line, said):
    course.write(
        "pyproject.toml", f"[tool.x]\ntimeout = 1\nauthor = 1\n[tool.standarderror]\n{line}\n"
    )
    (problem,) = load(course, "a.md").problems
    assert (problem.path, problem.line) == ("pyproject.toml", 5)
    assert said in f"{problem.message} {problem.advice}"
    assert "secret" not in repr(problem)


def test_an_untidy_course_gives_the_same_site_and_matches_the_same_pins(course):
    text = ("---\ntitle: Été\nepisode: 3\ndate: 2027-01-24\n---\n\nIt is\n`{python} x`.\n").replace(
        "It is", '```python\n#| echo: true\nx = len("""a\nb""")\nprint(x)\n```\n\nIt is'
    )
    tidy = course.lecture(text.encode(), "été 1")
    course.publish()
    site = course.site()
    tidy.unlink()
    for old, new in {
        "#|": "# |",
        "true": "True",
        "episode: 3": 'episode: "3"',
        "2027-01-24": "24 Jan 2027",
        "\n": "  \r\n",
    }.items():
        text = text.replace(old, new)
    course.write("lectures/été 1.MD", ("\ufeff\r\n" + text.removesuffix("\r\n")).encode())
    course.write("lectures/.été 1.MD.swp", b"\xff\0")
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    course.passes("build", "--out", "other", env=ascii_locale)
    other = course.site("other")
    assert other.keys() == site.keys()
    assert [path for path in site if site[path] != other[path]] == []


HIDING = {
    "lectures/_quarto.yml": "execute:\n  echo: false",
    "_quarto.yaml": "execute: {freeze: auto,\n  'echo': False}",
    "_quarto-students.yml": "execute:\n  include: no",
    "_quarto.yml.local": "title: T\necho: off",
    "_metadata.yml": "format: {html: {execute: {\n  output: 'false'}}}",
    "lectures/_metadata.yaml": "execute:\n  eval: false",
    "lectures/b/_metadata.yml": "x: &quiet\n  echo: false\nexecute: {<<: *quiet}",
    "lectures/b/_quarto.yml": "title: T\nformat: revealjs",
    "_quarto-broken.yml": "execute:\n\techo: false",
    "_config.yml": "sphinx:\n  config: {nb_remove_code_source: true}",
    "lectures/_config.yml": "sphinx:\n  config: {nb_remove_code_outputs: True}",
    "shared/quiet.yml": "\ufeffexecute:\r\n  echo: false\r\n",
}
HARMLESS = {
    "_quarto.yml": "metadata-files: [shared/quiet.yml, _quarto.yml, gone.yml]",
    "_quarto-a.yml": "description: |\n  echo: false\nlisting: {include: false}\n# echo: false",
    "_quarto-b.yml": "loop: &a [*a, {b: *a}]\nexecute: {echo: true, warning: false}",
    "_quarto-c.yml": "format: {html: default, revealjs: default}",
    "_config.yaml": "include: false",
    "lectures/data/_metadata.yml": "execute: {echo: false}",
}


def test_every_way_that_another_tool_hides_code_is_an_error_at_its_line(course):
    for path, text in (HIDING | HARMLESS).items():
        course.write(path, text.encode())
    problems = load(course, "a.md", "b/index.md").problems
    assert sorted((each.path, each.line, each.warning) for each in problems) == sorted(
        (path, 2, False) for path in HIDING
    )


@pytest.mark.parametrize(
    ("pins", "lecture", "is_parked"),
    [
        ("a", "_a.md", True),
        ("a", "__a.qmd", True),
        ("a", "a.md.off", True),
        ("a", "a.txt", True),
        ("a", "_old/a.md", True),
        ("a", "_old/a/index.md", True),
        ("a", "_a/index.md", True),
        ("a/index", "a/_index.md", True),
        ("a/index", "a/index.md.bak", True),
        ("a", "a.md~", False),
        ("a", "_b.md", False),
        ("a", "k/a.md", False),
    ],
)
def test_the_pins_of_a_parked_lecture_are_no_orphans(course, pins, lecture, is_parked):
    course.write(f"lectures/{lecture}", "```python\n1\n```")
    course.write("lectures/a.csv", "1")
    found = load(course, "k/index.md", f"{pins}.pins.toml")
    assert (found.orphans == ()) == is_parked
    unlisted = [("lectures/k/a.md", True)] * (lecture == "k/a.md")
    assert [(problem.path, problem.warning) for problem in found.problems] == unlisted

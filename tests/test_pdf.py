"""`build --pdf`, and a reader's own printout. Poppler reads what is on the paper."""

import os
import re
import shutil
import socket
import subprocess

import pikepdf
import pytest
from browser import chromium, page, served  # noqa: F401
from conftest import TemporaryCourse

from standarderror.generator.formats.pdf.addresses import SITE, public_url

SETTINGS = """
[tool.standarderror]
title = "Small <Samples>"
author = "The Department"
contents = [{ part = "Basics", lectures = ["a"] }, { part = "More", lectures = ["deep/é b"] }]
"""
SUM = "+".join(f"a_{{{n}}}" for n in range(36))
COLUMNS = [f"measurement{n}x" for n in range(14)]
DEMANDING = f"""
# Alpha

See @fig-line, [this site](https://example.org/), [a notebook](http://localhost:8888/lab)
and [the data](data.csv).

$$
{SUM} = 4242
$$ {{#eq-long}}

Also ${SUM} = 4343$ in a line.

| name | {" | ".join(COLUMNS)} |
|---{"|---" * len(COLUMNS)}|
| first | {" | ".join(f"{n}.125" for n in range(len(COLUMNS)))} |

```python
#| code-fold: true
folded_name = 1

class Framed:
    def __init__(self, word, count):
        self.word, self.count = word, count

    def _repr_html_(self):
        lines = "".join(f"<p>{{self.word}}{{n}}x</p>" for n in range(self.count))
        edge = '<div style="width:1000px;text-align:right">far' + "right</div>"
        return "<style>p {{ color: teal }}</style>" + lines + edge

Framed("framed", 50)
```

::: {{.panel-tabset}}
## One
Firsttab.

## Two
Secondtab.

```python
#| echo: false
Framed("tabbed", 12)
```
:::

::: exercise
Ask.

::: solution
Opensolution.

```python
#| echo: false
Framed("solved", 12)
```
:::
:::

## Same heading
"""
OTHER = """
# Beta

Back to @eq-long. ![A remote cat](http://127.0.0.1:PORT/cat.png)

{{< pagebreak >}}

## Same heading

```python
#| label: fig-line
#| echo: false
#| fig-cap: A line.
#| fig-alt: It rises.
import matplotlib.pyplot as plt
plt.plot([1, 2])
```

```python
#| echo: false
#| fig-alt: Three points.
import plotly.graph_objects as go
go.Figure(go.Scatter(y=[2, 4, 9]), layout={"xaxis_title": "chartword"})
```
"""
ALL_OF_IT = [
    *("4242", "4343", "(1)", "folded_name", "Firsttab", "Secondtab", "Opensolution", "farright"),
    *("tabbed11x", "solved11x"),
    *COLUMNS,
    *(f"framed{n}x" for n in range(50)),
]


def poppler(*arguments):
    if not shutil.which(arguments[0]):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Poppler is not installed")
    return subprocess.run(arguments, capture_output=True, check=True, encoding="utf-8").stdout


def sheets(file):
    return poppler("pdftotext", "-layout", file, "-").split("\f")[:-1]


def links(file):
    """Each link as (its page, the page or the address that it leads to)."""
    with pikepdf.open(file) as pdf:
        number = {sheet.obj.objgen: n for n, sheet in enumerate(pdf.pages, 1)}
        return {
            (n, number[link.Dest[0].objgen] if "/Dest" in link else str(link.A.URI))
            for n, sheet in enumerate(pdf.pages, 1)
            for link in sheet.Annots
        }


def page_with(words, texts, start=2):
    return next(n for n, text in enumerate(texts, 1) if n > start and words in text)


def assert_whole_and_full_size(file):
    text = "".join(sheets(file))
    assert [words for words in ALL_OF_IT if words not in text] == []
    boxes = re.findall(
        r'yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', poppler("pdftotext", "-bbox", file, "-")
    )
    assert max(float(right) for _, right, _, _ in boxes) < 530  # the right margin, in points
    assert next(float(low) - float(top) for top, _, low, word in boxes if word == "Also") > 10
    assert next(float(low) - float(top) for top, _, low, word in boxes if "4242" in word) > 8


@pytest.fixture(scope="module")
def printed(tmp_path_factory, chromium):  # noqa: F811
    course = TemporaryCourse(tmp_path_factory.mktemp("course"))
    with socket.create_server(("127.0.0.1", 0)) as host:
        course.write("pyproject.toml", SETTINGS)
        course.write("lectures/data.csv", "1")
        course.lecture(DEMANDING)
        course.lecture(OTHER.replace("PORT", str(host.getsockname()[1])), "deep/é b")
        course.passes("pin")
        assert "Warning" not in course.passes("build", "--pdf")
        host.setblocking(False)
        with pytest.raises(BlockingIOError):
            host.accept()  # Nobody asked for the cat.
    return course


def test_a_lectures_pdf_has_all_of_it_and_no_local_link(printed):
    file = printed.root / "build/lectures/a/a.pdf"
    assert_whole_and_full_size(file)
    assert {to for _, to in links(file)} == {"https://example.org/"}
    assert [text.split()[-2:] for text in sheets(file)[:2]] == [["Alpha", "1"], ["Alpha", "2"]]
    assert 'href="a.pdf"' in printed.page()
    assert 'href="./course.pdf"' in printed.read("build/index.html")


def test_a_readers_printout_has_all_of_it(printed, page, tmp_path):  # noqa: F811
    with served(printed.root / "build") as url:
        page.goto(f"{url}lectures/a/")
        page.wait_for_function("!document.querySelector('iframe:not([style])')")
        page.pdf(path=tmp_path / "a.pdf", format="A4")
    assert_whole_and_full_size(tmp_path / "a.pdf")
    assert page.locator(".prose details[open]").count() == 0
    assert page.locator(".table table").count() == 1
    assert page.locator("mtable").count() == 1


def test_the_book_has_contents_bookmarks_and_references(printed):
    file = printed.root / "build/course.pdf"
    texts = sheets(file)
    beta = page_with("Back to", texts)
    first, second = page_with("Same heading", texts), page_with("Same heading", texts, beta)
    assert texts[0].split() == ["Small", "<Samples>", "The", "Department"]
    contents = " ".join(texts[1].split())
    assert f"BASICS Alpha 3 Same heading {first}" in contents
    assert f"MORE Beta {beta} Same heading {second}" in contents
    assert [text.split()[-1] for text in texts[1:]] == [str(n + 1) for n in range(1, len(texts))]

    assert links(file) >= {(2, first), (2, second), (3, page_with("A line.", texts)), (beta, 3)}
    assert {to for _, to in links(file) if isinstance(to, str)} == {"https://example.org/"}
    with pikepdf.open(file) as pdf, pdf.open_outline() as outline:
        assert [item.title for item in outline.root] == ["Contents", "Basics", "More"]
        section = outline.root[2].children[0].children[0]
        assert (section.title, section.destination[0]) == (
            "Same heading",
            pdf.pages[second - 1].obj,
        )

    assert all(words in "".join(texts) for words in ("chartword", "Three points.", "A remote cat"))
    assert len(poppler("pdfimages", "-list", file).splitlines()) == 2  # only its heading


def test_only_what_changed_prints_again_and_nothing_stale_stays(printed):
    assert "printed" not in printed.passes("build", "--pdf")
    before = printed.site()
    printed.edit("lectures/a.md", "Ask.", "Enquire. @fig-missing")
    printed.fails("build", "--pdf")
    assert printed.site() == before

    printed.edit("lectures/a.md", " @fig-missing", "")
    printed.passes("build")
    assert [path for path, each in printed.site().items() if b'.pdf"' in each] == []
    assert not list(printed.root.glob("build/**/*.pdf"))

    assert re.findall(r"printed (.*) in", printed.passes("build", "--pdf")) == ["lectures/a.md"]
    assert "Enquire." in "".join(sheets(printed.root / "build/course.pdf"))
    other = "lectures/deep/é b/é b.pdf"
    assert printed.site()[other] == before[other]


@pytest.mark.usefixtures("chromium")
def test_what_is_withheld_is_only_in_the_teachers_copy(course):
    course.write("pyproject.toml", '[tool.standarderror]\ndescription = "See [the end](b.md)."')
    course.lecture(
        "---\nsolutions: false\n---\n# A\n\n"
        "::: exercise\nAsk.\n\n::: solution\n## Trick\n\nAnswer.\n:::\n:::"
    )
    course.lecture("---\nrelease: 2999-01-01\n---\n# Finale\n\nSpoiler.", "b")
    course.passes("build", "--pdf", "--solutions", "--out", "teacher")
    course.passes("build", "--pdf")

    def secrets(folder):
        found = {}
        for file in (course.root / folder).rglob("*.pdf"):
            with pikepdf.open(file) as pdf, pdf.open_outline() as outline:
                titles = [each.title for top in outline.root for each in (top, *top.children)]
            words = "".join(sheets(file) + titles)
            found[file.name] = set(re.findall("Trick|Answer|Finale|Spoiler", words))
        return found

    solution, lecture = {"Trick", "Answer"}, {"Finale", "Spoiler"}
    assert secrets("build") == {"a.pdf": set(), "course.pdf": set()}
    assert secrets("teacher") == {
        "a.pdf": solution,
        "b.pdf": lecture,
        "course.pdf": solution | lecture,
    }


def test_what_is_missing_is_named_before_any_lecture_runs(course, tmp_path):
    course.lecture("```python\nprint(1)\n```")
    course.write("hidden/sitecustomize.py", "import sys\nsys.modules['playwright'] = None")
    nothing = {"PATH": str(tmp_path), "PYTHONPATH": str(course.root / "hidden")}
    output = course.fails("build", "--pdf", env=nothing | {"STANDARDERROR_BROWSER": "nowhere"})
    assert 'pip install ".[pdf]"' in output
    assert "Chrome, Edge or Chromium" in output
    assert "running" not in output


@pytest.mark.usefixtures("chromium")
def test_a_failure_to_print_leaves_the_site_as_it_was(course):
    course.lecture("# A\n\n[Slides](a.pdf)")
    course.write("lectures/a.pdf", "the author's")
    course.passes("build")
    before = course.site()
    assert "lectures/a.md:3: lectures/a.pdf would be published" in course.fails("build", "--pdf")
    course.lecture("# A")
    broken = {"STANDARDERROR_BROWSER": shutil.which("false")}
    assert "did not start" in course.fails("build", "--pdf", env=broken)
    assert course.site() == before


@pytest.mark.parametrize(
    ("url", "root", "expected"),
    [
        (f"{SITE}lectures/b/#x", "https://u.org/c/", "https://u.org/c/lectures/b/#x"),
        (f"{SITE}lectures/b/#x", "", ""),
        (f"{SITE}lectures/b/", "http://localhost:8000/", ""),
        (SITE.replace("site/", "top.html"), "https://u.org/c/", "https://u.org/top.html"),
        ("mailto:a@u.org", "", "mailto:a@u.org"),
        ("file:///home/a.csv", "", ""),
        ("http://[::1]:8888/", "", ""),
    ],
)
def test_a_link_leads_where_any_reader_can_follow(url, root, expected):
    assert public_url(url, root) == expected

"""Quarto's markup within one lecture: containers, tables, spans, shortcodes and includes."""

import json
import re

import pytest
from conftest import dedent

from standarderror.generator.formats.html.writer import to_html
from standarderror.generator.formats.markdown.writer import to_markdown
from standarderror.generator.markdown.reader import read_lecture
from standarderror.generator.model.course import Course, Settings, Source
from standarderror.generator.model.results import Run
from standarderror.generator.resolve.passes import resolve
from standarderror.generator.site.downloads.files import make_downloads

SOURCE = Source("lectures/a.md", "a")
GRID = """\
+-------+---------------+
| Name  | Notes         |
+======:+=======+=======+
| 名前  | - one | $|x|$ |
|       | - two |       |
|       +-------+-------+
|       | wide          |
+-------+---------------+

: Spans {#tbl-g}
"""
FIGURES = "![Left](https://e.org/a.png){#fig-a}\n\n![Right](https://e.org/b.png)\n\n"


@pytest.fixture
def render(tmp_path):
    def rendered(text):
        lecture = read_lecture(SOURCE, dedent(text).encode(), Settings())
        course = Course(tmp_path, Settings(), (SOURCE,), (), ())
        document, context = resolve(course, lecture, Run(complete=True), "../../")
        problems = [*lecture.problems, *context.log.problems]
        offered = make_downloads(document, context).files
        cells = json.loads(offered.get("a.ipynb", '{"cells": []}'))["cells"]
        notebook = "".join(line for cell in cells for line in cell["source"])
        texts = to_html(document).body, to_markdown(document).decode(), notebook
        return [text.replace("\xa0", " ") for text in texts], problems

    return rendered


# The input, then what the page and both downloads hold.
SHOWN = [
    ("::: {#thm-a}\n## Sum\nx\n:::\n\n@thm-a", 'href="#thm-a">Theorem 1<', "**Theorem 1. Sum**"),
    ('::: {.lemma}\n:::\n::: {#lem-b name="B"}\n:::', "Lemma 2 <span>(B)", "Lemma 2. B"),
    ("::: proof\n<div>x</div>\n:::\nAfter.", "</div><p>After.", "</div>\n\nAfter."),
    ("<hr>\nSo $x$ is **it**.", "<strong>it</strong>", "So $x$ is **it**."),
    ("<div>$5, $$ or *8*</div>", "<div>$5, $$ or *8*</div>", "$5, $$ or *8*"),
    ("## 标题{#sec-a}\n见@sec-a", '<h2 id="sec-a">标题</h2>', "见标题"),
    ("---\nexecute: {fig-width: 5, echo: fenced}\n---\nx", "<p>x", "x"),
    ("::: proof\nSo.\n:::", '<div class="proof">', "**Proof**\n\nSo."),
    ("::: {.exercise #exr-d}\n:::\n\n[Ex. @exr-d] [-@exr-d]", ">1</a>", "Exercise 1"),
    (
        "::: exercise\n:::\n::: {#exr-d}\n:::\n::: {#sol-d}\n:::\n@sol-d",
        "Solution 2<",
        "Solution 2",
    ),
    ("::: {#def-a}\n:::\n::: {#def-b}\n:::\n[@def-a; @def-b]", "1</a>, <a", "1, Definition 2"),
    ('::: {.callout-tip collapse="true"}\n## T\nx\n:::', '"alert tip"><summary', "> **T**"),
    ("::: {.callout collapse=false icon=false}\nx\n:::", '"alert note" open>', "[!NOTE]"),
    ("::: {#wrn-a .callout-warning}\n:::\n@wrn-a", ">Warning 1</a>", "> **Warning 1**"),
    ("::: panel-tabset\n## A\nx\n\n## B\ny\n:::", "checked>A</label>", "**B**\n\ny"),
    ("::: {.column-margin}\nx\n:::", '<div class="margin"><p>x', "x"),
    ("::: columns\n::: {.column width=30%}\nx\n:::\n:::", "flex:0 1 30%", "x"),
    (
        "::: {#fig-x layout-ncol=2}\n" + FIGURES + "Both\n:::\n@fig-a",
        ">Figure 1 (a)<",
        "(b)** Right",
    ),
    ('::: {layout="[[3,-1,1]]"}\n' + FIGURES + ":::", "<figcaption>Right<", "Figure 1.** Left"),
    ("::: {#tbl-x}\n|a|\n|-|\n\nCap\n:::", "Table 1.</b> Cap", "**Table 1.** Cap"),
    ("Term\n: one\n: two", "<dt>Term</dt><dd>one</dd><dd>two</dd>", "**Term**\n\none\n\ntwo"),
    ("Text\n\n: Above\n\n|a|\n|-|", "Table 1.</b> Above", "Text\n\n**Table 1.** Above"),
    (GRID, 'class="right" rowspan="2">名前</td><td><ul>', "| 名前 | - one<br>- two | $\\vert x"),
    ("[]{#here}[x]{.underline} [go](#here)", '<span id="here"></span><u>x</u>', "<u>x</u>"),
    ('[x](https://e.org){target="_blank"}.', 'target="_blank">x</a>.', "[x](https://e.org)."),
    ("::: {#thm-a}\n:::\n见@thm-a所示", "Theorem 1</a>所示", "见Theorem 1所示"),
    ("::: {#thm-均值}\n:::\n由@thm-均值可知", "Theorem 1</a>可知", "由Theorem 1可知"),
    ("**注意：**这是", "<strong>注意：</strong>这", "<strong>注意：</strong>这"),  # noqa: RUF001
    ("---\nc: {term: <Fall>}\n---\n{{< meta c.term >}}", "&lt;Fall&gt;", "Fall>"),
    ("{{< video https://youtu.be/abc >}}", "nocookie.com/embed/abc", "https://youtu.be/abc"),
    ("a\n\n{{< pagebreak >}}\n\n{{{< b >}}}", 'class="pagebreak"', "a\n\n{{\\< b >}}"),
    ("```{=html}\n<b>x</b>\n```", "<b>x</b>", "<b>x</b>"),
    ('::: {.content-visible when-format="html"}\nx\n:::', "<p>x</p>", "x"),
    ("::: hidden\n$\\def\\Q{q}$ a\n:::\n$\\Q$", "<mi>q</mi>", "$q$"),
]


@pytest.mark.parametrize(("text", "on_page", "in_downloads"), SHOWN)
def test_markup_reaches_every_format(render, text, on_page, in_downloads):
    (page, markdown, notebook), problems = render(text)
    assert problems == []
    assert on_page in page
    assert in_downloads in markdown
    assert in_downloads in notebook


@pytest.mark.parametrize(
    "text",
    [
        "::: {.hidden}\nsecret ![secret](secret.png) $secret$\n:::",
        "::: {.callout-note .hidden}\n## secret\n```python\nsecret = 1\n```\n:::",
        '::: hidden\n[secret]{check="True"} $\\def\\a{1} secret$\n:::',
        '::: {.content-visible when-format="pdf"}\nsecret\n:::',
        '::: {.content-visible when-profile="teacher"}\nsecret\n:::',
        '---\nexam: true\n---\n::: {.content-hidden when-meta="exam"}\nsecret\n:::',
        "[secret]{.content-hidden} `secret`{=latex} ![secret](secret.png){.hidden}",
        "```{=latex}\nsecret\n```\n```{.python .content-hidden}\nsecret\n```",
        "```python\n#| include: false\nsecret = 1\n```",
    ],
)
def test_what_is_hidden_is_absent(render, text):
    texts, problems = render(text)
    assert problems == []
    assert "secret" not in "".join(texts)


@pytest.mark.parametrize(
    ("text", "message", "is_warning"),
    [
        ('::: {.callout-tip collaps="true"}\nkept\n:::', "`collaps` has no effect", True),
        ("::: {.fancy}\nkept\n:::", "`.fancy` has no effect", True),
        ("::: {.solutoin}\nkept\n:::", "unknown container", False),
        ("## kept {.fancy}", "no effect on this heading", True),
        ("[kept]{.fancy}", "no effect on this span", True),
        ("[kept](https://e.org){.btn}", "no effect on this link", True),
        ("![kept](https://e.org/a.png){border=1}", "no effect on this image", True),
        ("kept @fig:a", "is no reference", True),
        ("kept @thm-gone", "refers to nothing", False),
        ("{{< fa kept >}}", "shortcode `fa` is unknown", True),
        ("{{< meta kept >}}", "has no `kept`", True),
        ("```{mermaid}\nkept\n```", "is not drawn", True),
        ("+--+\n| kept |\n+--+", "do not line up", True),
        ("---- ----\nkept 1", "ruled only with dashes", True),
        ("::: panel-tabset\nkept\n:::", "no headings", True),
        ("::: {layout-ncol=0}\nkept\n:::", "cannot be `0`", False),
    ],
)
def test_what_has_no_effect_is_reported_and_kept(render, text, message, is_warning):
    texts, [problem] = render("First.\n\n" + text)
    assert (problem.line, problem.warning) == (3, is_warning)
    assert message in problem.message
    assert all("kept" in each for each in texts)


def test_a_fault_in_a_grid_table_is_at_its_own_line(render):
    _, [problem] = render("First.\n\n" + GRID.replace("- two", "- $$ "))
    assert problem.line == 7


def test_included_code_is_guarded_at_its_own_lines(course):
    course.lecture("# A\n\n{{< include _part.qmd >}}\n\nThen `{python} x`. {{< nope >}}\n")
    course.write("lectures/_part.qmd", "One.\n\n```python\n{{< include ../x.py >}}\n```\n")
    course.write("x.py", "# first\nx = 6\nprint(x)\n")
    assert "lectures/a.md:5: warning: the shortcode" in course.publish()
    course.edit("lectures/_part.qmd", "One.", "Edited.")
    assert "(0 ran)" in course.passes("build")
    assert "Edited." in course.page()

    course.edit("x.py", "6", "7")
    assert re.search(r"lectures/_part.qmd:3: .*lectures/a.md:5: ", course.fails("build"), re.S)
    course.edit("x.py", "7", "1 / 0")
    assert "x.py:2: ZeroDivisionError" in course.fails("check")

    (course.root.parent / "outside.md").write_text("private")
    (course.root / "lectures/_link.md").symlink_to(course.root.parent / "outside.md")
    names = "_part.qmd", "../../outside.md", "_link.md", "_gone.md"
    course.write("lectures/_part.qmd", "".join(f"{{{{< include {name} >}}}}\n" for name in names))
    output = course.fails("build")
    for line, reason in enumerate(("includes itself", "outside", "outside", "no such file"), 1):
        assert re.search(rf"_part.qmd:{line}: .* cannot be included: .*{reason}", output)


def test_a_block_lays_out_figures_with_captions_of_their_own(course):
    draw = "for n in (1, 2):\n    plt.plot([0, n])\n    plt.show()"
    course.lecture(
        f"""\
---
notebook: true
---
::: hidden
```python
import matplotlib.pyplot as plt
```
:::

```python
#| label: fig-both
#| fig-cap: Both
#| fig-subcap:
#|   - "Up to `{{python}} n - 1`"
#|   - Steep
#| fig-alt: ["A line", "Another"]
#| layout-ncol: 2
#| fig-width: 3
#| code-fold: true
#| code-summary: Show *it*
#| vscode:
#|   languageId: python
{draw}
```

```python
#| label: fig-each
#| fig-cap: ["First", "Second"]
#| fig-alt: A line
#| warning: false
{draw}
```

@fig-both-2, @fig-each, @fig-each-2.
"""
    )
    assert "warning" not in course.publish()
    page, markdown = course.page(), course.read("build/lectures/a/a.md").replace("\xa0", " ")
    assert page.count('class="column"') == 2
    assert 'alt="Another" width="288"' in page
    assert "<summary>Show <em>it</em>" in page
    assert "import matplotlib" not in page + markdown
    for words in ("**(a)** Up to 1", "**Figure 3.** Second", "Figure 1 (b), Figure 2, Figure 3."):
        assert words in markdown
    cells = json.loads(course.read("build/lectures/a/a.ipynb"))["cells"]
    shown = [output["data"] for cell in cells for output in cell.get("outputs", ())]
    assert ["image/svg+xml" in data for data in shown] == [True, False] * 4

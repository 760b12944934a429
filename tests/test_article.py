"""One lecture to HTML, with results supplied by the test so that no code has to run."""

import pickle
import re
from html import unescape

import pytest
from conftest import dedent
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from standarderror.generator.markdown.reader import read_lecture
from standarderror.generator.model.course import Course, Settings, Source
from standarderror.generator.model.lecture import Block, Claim
from standarderror.generator.model.problems import Detail, Problem
from standarderror.generator.model.results import BlockResult, ClaimResult, Run, ValueResult
from standarderror.generator.outputs.figure.kind import Figure
from standarderror.generator.outputs.figure.plot import Plot
from standarderror.generator.outputs.table.kind import Table
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.site.article import render_article
from standarderror.generator.site.html_text import text_of

SOURCE = Source("lectures/a.md", "a")
FIGURE = Figure(b"<svg/>", b"<svg id='dark'/>", 600, 400, Plot())
BIBTEX = r"""
% kept by someone@example.org
@article{one, author = {M{\"u}ller, Klaus and van der Berg, Jo}, year = 2007, pages = {1--9},
  title = {A <b> \& 50% of {DNA}}, journal = {J}, doi = {10.1/x_y}}
@book{two, author = {A, X and B, Y and C, Z}, title = {First}, year = 2000}
@book{three, author = {A, X and others}, title = {Second}, year = 2000}
"""


def render(root, markdown, *, value="0.5", outputs=(), complete=True, notices=(), **run):
    lecture = read_lecture(SOURCE, dedent(markdown).encode(), Settings())
    assert not lecture.problems
    results = {Block: BlockResult(tuple(outputs)), Claim: ClaimResult(True)}
    by_step = {
        index: results.get(type(step), ValueResult(value))
        for index, step in enumerate(lecture.steps)
        if complete
    }
    course = Course(root, Settings(), (SOURCE,), (), ())
    return render_article(course, lecture, Run(by_step, complete, **run), notices)


@pytest.fixture
def root(course):
    course.lecture("Text.")
    course.write("lectures/a.pins.toml", "")
    course.write("lectures/references.bib", BIBTEX)
    course.write("lectures/data/a b.csv", "1")
    course.write("lectures/index.html", "mine")
    course.write("shared.csv", "2")
    course.write(".env", "secret")
    Image.new("RGB", (30, 20)).save(course.root / "lectures/picture.png")
    return course.root


SHOWN = {
    "GitHub anchors": ("## Über `x`, 2.0!\n## Über x 20", ['id="über-x-20"', 'id="über-x-20-1"']),
    "anchor beside a label": ("## Setup\n```python\n#| label: setup\n1\n```", ['id="setup-1"']),
    "one h1 a page": ("---\ntitle: T\n---\n# A\n## B", ['<h2 id="a"', '<h3 id="b"']),
    "prices": ("From $5 to $8.", ["<p>From $5 to $8.</p>"]),
    "forward reference": ("@eq-b\n\n$$a$$ {#eq-a}\n\n$$b$$ {#eq-b}", ['"#eq-b">Equation\xa02</a>']),
    "eqref": ("$\\eqref{x}$\n\n$$a \\label{x}$$", ['<a href="#x">(1)</a>']),
    "tag": ("@eq-a\n\n$$a \\tag{7}$$ {#eq-a}", ["Equation\xa07"]),
    "split": ("$$\\begin{split}a&=b\\end{split}$$", ["<mtable"]),
    "line break": ("$$a \\\\ b$$", ["</mtr><mtr>"]),
    "macros": (
        "$\\newcommand{\\R}{q}\\DeclareMathOperator{\\tr}{tr}$ $\\tr\\R$",
        ["<mi>tr</mi>", "<mi>q</mi>"],
    ),
    "section reference": ("@sec-x\n\n## The *end* {#sec-x}", ['"#sec-x">The <em>end</em></a>']),
    "numeric column": ("|a|b|\n|-|-|\n|x|-1.5%|\n|2||", ["<td>2</td>", '<td class="right">-1.5%']),
    "typed alignment": ("|a|\n|:-|\n|1|", ['<td class="left">1']),
    "alert": ("> [!TIP]\n> Rest.", ['<div class="alert tip"><p class="label">Tip</p>']),
    "solution": ("::: solution\nx\n:::", ['<details class="solution"><summary']),
    "footnote in the summary": ("---\nsummary: A[^n]\n---\n[^n]: Noted.", ["Noted."]),
    "other language": ("```js\nlet a = '<'\n```", ['<span class="k">let</span>', "'&lt;'"]),
    "unknown language": ("```nothing\n<\n```", ["&lt;"]),
    "not run": ("```python\n#| eval: false\nx\n```", ["Not run"]),
    "lecture link": ("[x](<b c.md#é>)", ['href="../../lectures/b%20c/#%C3%A9"']),
    "download": ("[x](<data/a b.csv>)", ['href="data/a%20b.csv"']),
    "file above the lecture": ("[x](../shared.csv)", ['href="course-files/shared.csv"']),
    "file with our name": ("[x](index.html)", ['href="course-files/lectures/index.html"']),
    "image size": ("![x](picture.png)", ['alt="x" width="30" height="20"']),
    "raw HTML": ("<a id=x href='../shared.csv'>a</a> [b](#x)", ['href="course-files/shared.csv"']),
    "citation": (
        "[see @one, p. 3]",
        [
            "(see <a",
            "Müller and van der Berg 2007</a>, p. 3)",
            "A &lt;b&gt; &amp; 50% of DNA. <i>J</i>, 1\u20139.",
            'href="https://doi.org/10.1/x_y"',
        ],
    ),
    "citation in the text": ("As _@two_ show.", ["A et al. (2000)</a></em> show", '"ref:two"']),
    "citation of a year": ("A says [-@two].", ['"doc-biblioref">2000</a>).']),
    "no citation": ("## A @study\nMail me@two or @_.", ['"a-study">A @study<', "me@two or @_."]),
    "reference's own noun": (
        "[Eq. @eq-a], [-@eq-a], [see @eq-a]\n\n$$a$$ {#eq-a}",
        ['"#eq-a">Eq.\xa01</a>, <a href="#eq-a">1</a>, [see <a href="#eq-a">Equation\xa01</a>]'],
    ),
    "namesakes": ("[@two; @three]", ["A et al. 2000a", "A et al. 2000b"]),
}


@pytest.mark.parametrize(("markdown", "expected"), SHOWN.values(), ids=SHOWN)
def test_the_page_shows(root, markdown, expected):
    article = render(root, markdown)
    assert not article.problems
    for html in expected:
        assert html in article.body
    assert pickle.loads(pickle.dumps(article)) == article


REFUSED = {
    "[x](missing.csv)": "lectures/missing.csv does not exist",
    "![x](missing.png)": "lectures/missing.png does not exist",
    '<img src="missing.png" alt="x">': "lectures/missing.png does not exist",
    "![x](b.md)": "names no image file",
    "[x](#nowhere)": "no anchor #nowhere",
    "[x](data)": "it is not a file",
    "[x](../.env)": "starts with a dot",
    "[x](a.pins.toml)": "source or its pins",
    "@fig-none": "@fig-none refers to nothing",
    "[@onne]": "@onne is not in lectures/references.bib",
    "$\\nonsense$": "\\nonsense is not supported",
    "$6% + 1$": "a bare %",
    "$\\eqref{none}$": "refers to nothing",
    "$$a\\label{x}$$ and $$b\\label{x}$$": "used twice",
    "$" + "\\sqrt{" * 20000 + "x$": "passes the limit",
    "$" + "x^{" * 1900 + "x$": "passes the limit",
}


@pytest.mark.parametrize(("markdown", "message"), REFUSED.items(), ids=lambda text: text[:30])
def test_what_is_broken_is_an_error_at_its_line(root, markdown, message):
    article = render(root, f"Some\ntext.\n\n{markdown}")
    [problem] = article.problems
    assert (problem.line, problem.warning) == (4, False)
    assert message in problem.message
    assert not article.media


@pytest.mark.parametrize("target", ["../../outside.txt", "../.env", "a.md"])
def test_a_symbolic_link_publishes_nothing_private(root, target):
    (root.parent / "outside.txt").write_text("private")
    (root / "lectures/alias.txt").symlink_to(target)
    article = render(root, "[x](alias.txt)")
    assert "cannot be published" in article.problems[0].message
    assert not article.media


@pytest.mark.parametrize(
    ("bibtex", "line"),
    [
        (b"\n@book{one,\n title = {x} year = 1}", 3),
        (b"@book{one, year = 1}\n\n@book{one, year = 2}", 3),
        (b"\n@book{one, title = {caf\xe9}}", 2),
    ],
)
def test_a_fault_in_the_bibliography_is_reported_there(root, bibtex, line):
    (root / "lectures/references.bib").write_bytes(bibtex)
    [problem] = render(root, "[@one]").problems
    assert (problem.path, problem.line) == ("lectures/references.bib", line)


def test_missing_alt_text_and_an_idle_caption_are_warnings(root):
    markdown = "![](picture.png)\n\n```python\n#| tbl-cap: No table\n1\n```"
    problems = render(root, markdown + "\n<img src=picture.png>", outputs=[FIGURE]).problems
    assert sorted(problem.line for problem in problems) == [1, 3, 3, 7]
    assert all(problem.warning for problem in problems)


def test_an_incomplete_run_causes_no_further_errors(root):
    markdown = """
        ## At `{python} x`
        [a](#at-1) [b](written.csv) @fig-a $`{python} x`$
        ```python
        #| label: fig-a
        x = (
        ```
        """
    assert not render(root, markdown, complete=False).problems


@given(st.text(st.sampled_from("<>&\"'$\\{}%_*[]`@ 1e-.,a"), min_size=1).filter(str.strip))
def test_a_value_is_text_wherever_it_stands(tmp_path_factory, text):
    markdown = """
        ---
        title: "`{python} x`"
        ---
        ## `{python} x`

        `{python} x` [`{python} x`](https://example.org)
        $\\frac{`{python} x`}{\\text{`{python} x`}}$

        ![`{python} x`](https://example.org/a.png)
        """
    root = tmp_path_factory.getbasetemp()
    article, plain = render(root, markdown, value=text), render(root, markdown, value="a")
    html = article.title + article.body
    assert not article.problems
    assert set(re.findall(r"<(\w*)", html)) <= {"mn", *re.findall(r"<(\w*)", plain.body)}
    assert list(map(unescape, re.findall(r'class="value"[^>]*>([^<]*)<', html))) == [text] * 6
    assert unescape(re.search('alt="([^"]*)"', html)[1]) == " ".join(text.split())


@pytest.mark.parametrize("text", ["6%", "20,000", "1.2e-05", "-0.5"])
def test_a_value_in_maths_is_one_number(root, text):
    assert re.search(
        f"<msup><mn [^>]*>{text}</mn>", render(root, "$`{python} x`^2$", value=text).body
    )


def test_a_value_leads_to_the_block_that_last_set_its_names(root):
    markdown = """
        ```python
        a = b = c = d = []
        ```
        ```python
        #| label: second
        b.append(1)
        def f():
            a = 2
        [a for a in c]
        ```
        ```python
        #| echo: false
        c = "top secret"
        ```
        ```python
        #| eval: false
        d = 1
        ```
        `{python} a` `{python} f(a) + b` [so]{check="c"} `{python} [c for c in d]` `{python} 1`
        """
    article = render(root, markdown)
    found = re.findall(r'data-expression="[^"]*"(?: data-code="([^"]*)")?', article.body)
    assert found == ["#code:1", "#second", "hidden", "#code:1", ""]
    assert "top secret" not in repr(article)


def test_outputs_are_counted_and_the_unpinned_marked(root):
    markdown = "```python\n#| fig-alt: x\n1\n```\n```python\n#| pin: false\n#| fig-alt: x\n1\n```"
    table = Table((("", "<n>"),), (("a", "1"),), index_columns=1)
    article = render(root, markdown, outputs=[Text("stdout", "<b>"), table, FIGURE])
    assert (article.guard.figures, article.guard.outputs, article.guard.unpinned) == (1, 2, 3)
    assert article.body.count("Not pinned") == 1
    assert "<samp>&lt;b&gt;</samp>" in article.body
    assert '<th class="right" scope="col">&lt;n&gt;</th>' in article.body
    assert set(article.media.values()) == {FIGURE.dark_svg, FIGURE.svg}


def test_printed_markdown_has_no_html_and_its_faults_point_at_the_block(root):
    printed = Text("stdout", "**bold** <script>\n\n\n\n[x](written.csv)")
    (root / "lectures/written.csv").write_text("1")
    markdown = "Text.\n\n```python\n#| output: asis\n1\n```"
    article = render(root, markdown, outputs=[printed], written={"lectures/written.csv": None})
    assert "<strong>bold</strong> &lt;script&gt;" in article.body
    assert [(p.line, "can pin it" in p.message) for p in article.problems] == [(3, True)]


def test_generated_sections_join_the_authors(root):
    markdown = "`{python} 1` [@two]\n\n## Reproducibility\n\nSeed one.\n\n## Thanks\n\nTo all."
    text = text_of(render(root, markdown, versions={"numpy": "9.9", "python": "3.99"}).body)
    order = ["Reproducibility", "Seed one.", "Python 3.99 numpy 9.9", "Thanks", "References"]
    assert re.findall("|".join(order), text) == order


def test_a_notice_stands_after_the_block_at_its_line(root):
    drift = Problem(SOURCE.path, 4, "it drifted", details=(Detail("<old>", "old", ((1, 4),)),))
    elsewhere = Problem("library.py", 99, "elsewhere")
    body = render(root, "One.\n\nTwo,\nand on.\n\nThree.", notices=[drift, elsewhere]).body
    order = ["elsewhere", "One.", "and on.", "it drifted", "&lt;<mark>old</mark>&gt;", "Three."]
    assert re.findall("|".join(order), body) == order

"""Formulas in a lecture: where they are found, the course's macros, and the downloads."""

import json
import re

import pytest

from standarderror.generator.course.settings import load_settings
from standarderror.generator.markdown.reader import read_lecture
from standarderror.generator.model import nodes
from standarderror.generator.model.course import Settings, Source
from standarderror.generator.model.tree import walk


def read(markdown):
    return read_lecture(Source("lectures/a.md", "a"), markdown.encode(), Settings())


ALIGN = "\\begin{align}\na\n=\n\n- b\n\\end{align}"
MATRIX = r"\begin{bmatrix}a\end{bmatrix}"
FOUND = {
    r"\(w_1 * h_1 * 2\), \(x\) and \(0\)": ["w_1 * h_1 * 2", "x", "0"],
    "\\[ A = wh \\]\n\n\\[\na\n=\nb\n\\]\nso \\[x^2\\].": [" A = wh ", "\na\n=\nb\n", "x^2"],
    f"So\n{ALIGN}\nand {MATRIX}.": [ALIGN, MATRIX],
    f"So $$\n{MATRIX}\n$$ and $\n{MATRIX}\n$": [f"\n{MATRIX}\n"] * 2,
    r"By \eqref{a_b} and \ref{c}": [r"\eqref{a_b}", r"\ref{c}"],
    r"$\text{if $n$ is odd}$ or $m$": [r"\text{if $n$ is odd}", "m"],
    r"$ t $, $p_t $, $ \mu > 0$, $ Ax = b $": [" t ", "p_t ", r" \mu > 0", " Ax = b "],
    r"$ 0 < x < 1 $ for $ \$20 $": [" 0 < x < 1 ", r" \$20 "],
    r"$\pm$3 and 0.1$x_3$": [r"\pm", "x_3"],
    r"from $5 by \eqref{a} until $6": [r"\eqref{a}"],
    "$5 + $x$": ["x"],
    "\\newcommand{\\a}{\n  b}\n\\def\\c{d}\nText": ["\\newcommand{\\a}{\nb}\n\\def\\c{d}"],
}
TEXT = [
    *(r"\[1\], \[sic\], \[0, 1\], \[n = 5\] and \[a\_b\]", r"\[Figure 2\]", r"\[see page_two\]"),
    *(r"file\(s\) \(see above\)", r"`\(x\)` and \\(x\\)"),
    *("$ 5 to $ 8", "5 $ a 6 $", "$5 + $ 3 = $ 8", "$5k = $ 5000", "US$ x C$", "$ or $", "$ / $"),
    *("in $ per unit_price, not $", "$5 or _maybe_ $ 6", "$ 5 和 $", "$ ls\n$ pwd", "$5/h, $ 6/h"),
]


@pytest.mark.parametrize(("markdown", "expected"), (FOUND | {text: [] for text in TEXT}).items())
def test_what_is_a_formula(markdown, expected):
    lecture = read(markdown)
    assert not lecture.problems
    assert [formula.typed for formula in walk(lecture.body, nodes.Formula)] == expected


ROWS = {
    "| $P(A|B)$ | $|S|$ |": ["P(A|B)", "|S|"],
    r"| $\|v\|_2$ | \(a|b\) |": [r"\|v\|_2", "a|b"],
    r"| $P(A\|B) P(B\|C)$ | $KL(p \| q)$ |": ["P(A|B) P(B|C)", r"KL(p \| q)"],
    r"| $\|`{python} 1 \| 2`\|$ | b |": [r"\|`{python} 1 | 2`\|"],
    "| Price ($) | Cost ($) |": [],
    "|US$|CA$|": [],
    "| $5 | $ x $ |": [" x "],
}


@pytest.mark.parametrize(("row", "expected"), ROWS.items())
def test_bars_in_a_table(row, expected):
    lecture = read(f"> {row}\n> |--|--|\n> {row}")
    assert not lecture.problems
    assert all(cell.content for cell in walk(lecture.body, nodes.Cell))
    assert len(list(walk(lecture.body, nodes.Cell))) == 4
    assert [formula.typed for formula in walk(lecture.body, nodes.Formula)] == expected * 2


@pytest.mark.parametrize("markdown", [r"\begin{align} a", r"\begin{center}a\end{center}"])
def test_an_environment_that_stays_text_gets_a_warning(markdown):
    [problem] = read(f"Text\n{markdown}").problems
    assert (problem.line, problem.warning) == (2, True)


LECTURE = r"""
# Title

::: {.hidden}
$$\newcommand{\PP}{\mathbb{P}}$$
:::

<div style="display: none">
$\def\half{\frac12}$
</div>

$\def\n{`{python} 6 * 7`}$

By \eqref{eq:a_b}, \ref{tbl-t} and @eq-my_sum, $\PP \half \n$.

\begin{align}
\E x &= 1 \label{eq:a_b} \\[4pt]
y &= \eqref{eq-my_sum}
\end{align}

$$ \norm{x} $$ {#eq-my_sum}

| a |
|---|
| $\norm{v} P(A|B)|$ |

: A table {#tbl-t}

```python
print(1)
```
"""


def test_a_lecture_with_macros_and_its_downloads(course):
    macros = r"{E = '\mathbb{E}', norm = ['\|#1\|', 1]}"
    course.write("pyproject.toml", f"[tool.standarderror]\nmacros = {macros}")
    course.lecture(LECTURE)
    assert "warning" not in course.publish()
    page = course.page()
    assert '<a href="#eq:a_b">(1)</a>, <a href="#tbl-t">1</a>' in page
    assert "Equation\xa03" in page and ">42</mn>" in page and "4pt" not in page
    assert page.count("<math") == 4 and page.count('class="equation"') == 2
    assert not re.search(r"<p>\s*</p>", page)
    notebook = json.loads(course.read("build/lectures/a/a.ipynb"))
    prose = "".join("".join(cell["source"]) for cell in notebook["cells"])
    for text in (course.read("build/lectures/a/a.md"), prose):
        assert r"By (1), 1 and Equation" in text
        assert r"\mathbb{E} x &= 1" in text and r"\tag{1}" in text and "y &= (3)" in text
        assert r"\|x\| \tag{3}" in text and r"$\Vert v\Vert P(A\vert B)\vert$" in text
        assert not re.search(r"\\(def|newcommand|label|PP|norm)", text)


FORMS = [
    "'''\n% the mean\n\\def\\a{x}\n\\newcommand{\\b}[1]{\n  #1}\n'''",
    "[\n\n'\\def\\a{x}',\n\"\\\\newcommand{\\\\b}[1]{#1}\"]",
    "0\n[tool.standarderror.macros]\na = 'x'\n'\\b' = '#1'",
]


@pytest.mark.parametrize("value", FORMS)
def test_each_macro_has_its_line(course, value):
    course.write(
        "pyproject.toml", f"[tool.standarderror]\nmacros = {value}".replace("macros = 0", "")
    )
    settings, problems = load_settings(course.root)
    assert not problems
    assert [line for line, _ in settings.macros[-2:]] == [4, 5]


@pytest.mark.parametrize(
    ("definition", "message"),
    [
        (r"'\def\b{\frac{1}{2}'", "lacks its closing }"),
        (r"'\def\b{\mathbbb{B}}'", r"\mathbbb is not supported"),
        (r'"\\def\\b{\frac12}"', r"backslash of \frac"),
    ],
)
def test_a_mistake_in_a_macro_is_reported_once_at_its_line(course, definition, message):
    course.write(
        "pyproject.toml", f"[tool.standarderror]\nmacros = [\n'\\def\\a{{}}',\n{definition}]"
    )
    course.lecture(r"$\a\b$")
    course.lecture(r"$\a\b$", "b")
    finished = course.run("build")
    assert finished.status == 1
    assert finished.output.count("pyproject.toml:4:") == 1
    assert message in finished.output

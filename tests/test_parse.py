"""A lecture's Markdown to steps, nodes and problems."""

import pickle
import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from standarderror.generator.course.log import Log
from standarderror.generator.markdown.code.options import read_header
from standarderror.generator.markdown.reader import read_fragment, read_lecture
from standarderror.generator.model import nodes
from standarderror.generator.model.course import Course, Settings, Source
from standarderror.generator.model.lecture import Block, Claim, Options, Value
from standarderror.generator.model.nodes import Cited, Target
from standarderror.generator.model.results import Run, ValueResult
from standarderror.generator.model.tree import Node, walk
from standarderror.generator.site.article import render_article


def read(text, path="lectures/a.md"):
    content = text if isinstance(text, bytes) else text.encode()
    return read_lecture(Source(path, "a"), content, Settings())


def clean(text, **options):
    lecture = read(text, **options)
    assert lecture.problems == ()
    return lecture


def found(lecture, *classes):
    return list(walk(lecture.body, *classes))


def words(tree):
    return "".join(node.text for node in walk(tree, nodes.Words))


def parts(formula):
    return tuple(part.text if isinstance(part, nodes.Code) else part.step for part in formula.parts)


def block(*lines):
    return "```python\n" + "\n".join(lines) + "\n```\n"


RUNS = [
    "```python\nx\n```",
    "~~~PY\nx\n~~~",
    "``` Python3\nx\n```",
    "````{python}\nx\n`````",
    "```{ Python }\nx\n```",
    "- item\n\n  ```python\n  x\n  ```",
    "1. ```py\n   x\n   ```",
    "> ```python\n> x",
    "> [!TIP]\n> ```python\n> x\n> ```",
    "::: exercise\n::: {.solution}\n```python\nx\n```\n:::\n:::",
    "<details>\n\n```python\nx\n```\n\n</details>",
    "Text[^1]\n\n[^1]: Note\n\n    ```python\n    x\n    ```",
    "$$\na\n$$ {#eq-a}\n```python\nx\n```\n$$\nb\n$$",
]


@pytest.mark.parametrize("text", RUNS)
def test_a_python_fence_runs_wherever_it_stands(text):
    (step,) = clean(text).steps
    assert step.code == "x"
    assert text.split("\n")[step.code_line - 1].endswith("x")


QUOTED = [
    "````markdown\n```python\nx\n```\n`{python} x` [a]{check='b'}\n````",
    "~~~\n```python\nx\n```\n~~~",
    "`` `{python} x` `` and ``{python} x`` and `[a]{check='b'}`",
    "a `{python}` fence, and \\`{python} x\\`, and `{{python}} x`",
    "<!--\n```python\nx\n```\n\n`{python} x`\n-->",
    'text <!-- [a]{check="b"}\n`{python} x` --> text',
    "<div>\n<!-- `{python} x` -->\n</div>",
    "```pycon\n>>> x\n```\n```cython\nx\n```",
    "$\\text{python}$ and $\\frac{a}{python}$ and {a = 'b'}",
]


@pytest.mark.parametrize("text", QUOTED)
def test_quoted_and_commented_code_is_left_alone(text):
    assert clean(text).steps == ()


PROBLEMS = [
    # Nothing is skipped in silence.
    ("<div>\n```python\nx\n```\n</div>", 2, "Python fence would not run: it is inside raw HTML"),
    ("<p>\n`{python} x`\n</p>", 2, "inline value would not run: it is inside raw HTML"),
    ('a <b title="`{python} x`">', 1, "inline value would not run"),
    ("a\n\n    ```python\n    x\n    ```", 3, "indentation makes it a listing"),
    ("a\n    ```python\n    x\n    ```", 2, "Python fence would not run"),
    ("$$\na\n\n```python\nx\n```", 1, "`$$` is never closed"),
    ("$$\na\n\nText.\n\n$$\nb\n$$", 1, "`$$` is never closed"),
    ("<!-- a\n\n```python\nx\n```", 1, "hides the Python fence at line 3"),
    ("| a | b |\n|-|-|\n| `{python} x | y` | c |", 3, "inline value would not run"),
    ("| a |\n|-|\n| b | `{python} x` |", 3, "inline value would not run"),
    ('| a |\n|-|\n| [b]{check="x | y"} |', 3, "claim would not run"),
    ("it`s `{python} x` now", 1, "inline value would not run"),
    ("a\n`{python} x", 2, "inline value would not run"),
    ("a {python} x", 1, "inline value would not run"),
    ("`{pyhton} x`", 1, "inline value would not run"),
    ("{eval}`x`", 1, "inline value would not run"),
    ("[a](<`{python} x`>)", 1, "inline value would not run"),
    ('[a]: b "`{python} x`"', 1, "inline value would not run"),
    ('a\n[b]{chek="x"}', 2, "unknown attribute `chek`"),
    ("[b]{.litteral}", 1, "unknown attribute `litteral`"),
    ('[b] {check="x"}', 1, "claim would not run"),
    ('[b](c){check="x"}', 1, "claim would not run"),
    ("[b]{check=“x”}", 1, "claim would not run"),
    ('[b]{check="x}', 1, "claim would not run"),
    ('[b]{check="x\n> 1"}', 1, "claim would not run"),
    ('# A [b] {check="x"}', 1, "claim would not run"),
    ('[b]{check="x >"}', 1, "cannot read this claim"),
    ('[b]{check=""}', 1, "it is empty"),
    ("`{python} x +`", 1, "cannot read the inline value"),
    ("`{python} x!z`", 1, "a conversion is"),
    ("`{python} x:{y`", 1, "braces"),
    ("a\n\n[^1]: `{python} x`", 3, "its code would not run"),
    ("a[^1]\n\n[^1]: b\n[^1]: `{python} x`", 4, "defined twice"),
    ("```python\nx\n\nText\n\n```python\ny\n```", 1, "swallows what should run at line 6"),
    ("```text\nx\n\n~~~python\ny\n~~~", 1, "swallows what should run at line 4"),
    ("```python\nx\n\nIt is `{python} x`.", 1, "swallows what should run at line 4"),
    ("```{code-cell} ipython3\nx\n```", 1, "`{code-cell}` would be shown but not run"),
    ("```ipython3\nx\n```", 1, "shown but not run"),
    ("```pyhton\nx\n```", 1, "shown but not run"),
    ("```{r}\nx\n```", 1, "shown but not run"),
    ("```{python, echo=FALSE}\nx\n```", 1, "cannot read `echo=FALSE`"),
    (block("x = 1", "%debug"), 3, "`%debug` needs a running notebook"),
    (block("x = 1", "%%time", "x"), 3, "`%%time` must be the first line"),
    ("a <!-- private\n\nb -->", 1, "not closed in its paragraph"),
    # Containers
    ("::: exercize\n:::", 1, "unknown container `exercize`"),
    ("::: exercise\n::: solution\n:::", 1, "never closed"),
    ("- ::: exercise\n  a\n\nb", 1, "never closed"),
    ("a\n:::", 2, "closes no container"),
    # Options
    (block("#| ecoh: false"), 2, "Did you mean `echo`?"),
    (block("#| fig-cap: a", "#|  ecoh: false"), 3, "Did you mean `echo`?"),
    (block("#| fig_cap: a"), 2, "Did you mean `fig-cap`?"),
    (block("#| echo: flase"), 2, "true or false"),
    (block("#| echo = false"), 2, "cannot read the option"),
    (block("# | echo false"), 2, "cannot read the option"),
    (block("#| rtol: nan"), 2, "not negative"),
    (block("#| timeout: 0"), 2, "above 0"),
    (block("#| echo: true", "#| echo: false"), 3, "given twice"),
    (block("# secret", "#| echo: false"), 3, "after the start of the code"),
    (block("#| label: a") + block("#| label: a"), 4, "already used at line 1"),
    # Links
    ("a\n[b](../../c.csv)", 2, "outside the course"),
    ("![b](C:/Users/me/b.png)", 1, "outside the course"),
    ("a ![b](c.png){#fig-a}", 1, "alone in its paragraph"),
    ("![b](c.png){widht=3}", 1, "Did you mean `width`?"),
    # Front matter
    ("---\ntitle: a\ndarft: true\n---", 3, "Did you mean `draft`?"),
    ("---\ntitle: a\u2028\u2028\nb: c: d\n---", 3, "not valid YAML"),
    ("---\nDraft: true\n---", 2, "Did you mean `draft`?"),
    ("---\ntitle: Shift: a cost\n---", 2, "title: 'Shift: a cost'"),
    ("---\ntitle: a\nsummary: `{python} x` it's\n---", 3, "summary: '`{python} x` it''s'"),
    ('---\ntitle: "a\nepisode: 1\n---', 2, "title: 'a'"),
    ('---\ntitle: "$\\beta$"\n---', 2, "`\\beta` into a control character"),
    ('---\nx: "$\\nu$"\n---', 2, "`\\nu` into a control character"),
    ('---\ntitle: "$\\sigma$"\n---', 2, "title: '$\\sigma$'"),
    ("---\ntitle: [a]\n---", 2, "in quotes"),
    ("---\ntitle:a\n---", 2, "a space after the colon"),
    ("---\na: &a {draft: true}\n<<: *a\n---", 3, "merge key"),
    ("---\ntitle: a\ntitle: b\n---", 3, "given twice"),
    ("---\ntitle: a\n\nText", 1, "never closed"),
    ("<!-- a -->\n---\ndraft: true\n---", 3, "would be published as text"),
    ("+++\ndraft = true\n+++", 1, "TOML front matter"),
    ("---\ndate: 01/04/2027\n---", 2, "2027-01-04 or 2027-04-01"),
    ("---\ndate: January 2027\n---", 2, "a day, a month and a full year"),
    ("---\ndate: 2027-13-01\n---", 2, "a real date"),
    ("---\nepisode: three\n---", 2, "a whole number"),
    ("---\nseries: '`{python} x`'\n---", 2, "would not be evaluated"),
    ("---\nexecute:\n  ecoh: false\n---", 3, "Did you mean `echo`?"),
    ("---\nx: !!python/object:os.system a\n---", 2, "cannot read the value of `x`"),
    # Files and limits
    ("a\n\ncafé".encode("latin-1"), 3, "not UTF-8"),
    ("a".encode("utf-16-le"), 1, "not UTF-8"),
    ("a\n" * 1_000_001, 1, "limit of 2 MB"),
    ("a\n\n" + ">" * 500 + " `{python} x`", 3, "limit of 64 levels"),
    ("a\n\n" + "[" * 5000, 3, "limit of 64 levels"),
    ("::: exercise\n" * 100, 65, "limit of 64 levels"),
    ("*a " * 100 + "b* " * 100, 1, "limit of 64 levels"),
    ("[^a]\n\n[^a]: " + ">" * 40 + " *a" * 40 + "^[b]" + " c*" * 40, 3, "limit of 64 levels"),
    ("---\na: " + "[" * 5000 + "\n---", 1, "limit"),
    ("---\na: &a [*a]\n---", 1, "limit"),
    (
        "---\nk0: &k0 [x, x]\n"
        + "".join(f"k{n + 1}: &k{n + 1} [*k{n}, *k{n}]\n" for n in range(50))
        + "---",
        1,
        "aliases written out",
    ),
]


@pytest.mark.parametrize(("text", "line", "said"), PROBLEMS, ids=lambda value: str(value)[:30])
def test_a_mistake_is_one_error_at_its_line(text, line, said):
    (problem,) = read(text).problems
    assert (problem.line, problem.warning) == (line, False)
    assert said in f"{problem.message} {problem.advice}"


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("a\n\n[^1]: b", 3, "nothing refers to"),
        ("", 1, "is empty"),
        ("a\n\n: Caption {#tbl-a}", 3, "names nothing"),
        ("[a](#b){.button}", 1, "has no effect"),
        ("a\nb[^1]", 2, "is not defined"),
        ("| a |\n|-|\n| x | y |", 3, "more cells"),
        ("---\ndate: today\n---", 2, "would change between builds"),
        ("---\ntitle: Lecture #3\n---", 2, "as a comment"),
    ],
)
def test_lost_words_are_a_warning(text, line, said):
    (problem,) = read(text).problems
    assert (problem.line, problem.warning) == (line, True)
    assert said in problem.message


@pytest.mark.parametrize(
    ("field", "expression", "conversion", "format_spec"),
    [
        ("x:.1%", "x", "", ".1%"),
        ("""d["a:b"] + d['}!']:>8""", """d["a:b"] + d['}!']""", "", ">8"),
        ("x[1:3]", "x[1:3]", "", ""),
        ("(lambda a: a)(1):d", "(lambda a: a)(1)", "", "d"),
        ("{1: 2}[1]", "{1: 2}[1]", "", ""),
        ("a != b", "a != b", "", ""),
        ("a == b!r:>6", "a == b", "r", ">6"),
        ("x:{width}.{digits}f", "x", "", "{width}.{digits}f"),
        ("t:%H:%M", "t", "", "%H:%M"),
        ("'\\n:'.join(x)", "'\\n:'.join(x)", "", ""),
        ("'''it's: '''", "'''it's: '''", "", ""),
        ("x=", "x", "r", ""),
        ("x = :.2f", "x", "", ".2f"),
        ("x:=8", "x", "", "=8"),
    ],
)
def test_a_value_is_read_as_a_field(field, expression, conversion, format_spec):
    lecture = clean(f"`{{python}} {field}`")
    assert lecture.steps == (Value(1, field, expression, conversion, format_spec),)
    shown = {"x=": "x=", "x = :.2f": "x = "}.get(field, "")
    assert words(lecture.body) == shown


@pytest.mark.parametrize(
    ("attribute", "expression"),
    [
        ('check="x in {1, 2}"', "x in {1, 2}"),
        ('check="x and\n  y"', "x and y"),
        ("check='d[\"a\"]'", 'd["a"]'),
        ('check="d[\\"a\\"]"', 'd["a"]'),
        ('check="s == {"a"}"', 's == {"a"}'),
        (" check = \"a*b*c < d_e_ > ']$'\" ", "a*b*c < d_e_ > ']$'"),
    ],
)
def test_a_claim_keeps_its_expression(attribute, expression):
    assert clean(f"[some *words*]{{{attribute}}}.").steps == (Claim(1, expression, "some words"),)


EVERYWHERE = """\
---
title: The `{python} at2` title
summary: >
  Folded
  `{python} at5` text.
---

# `{python} at8`

`a code
span` [a
link](b
"title") <b
id="c"> `{python} at14` [a claim
`{python} at15`]{check="at14 and
True"} $x
`{python} at17`$ ![alt
`{python} at18`](d.png) ^[inline
`{python} at19`] note[^n] `{python} at19` again[^n]
[`{python} at20` [linked]{check="at20[0]"}](e)

| `{python} at22` |
|---|
| `{python} at24 \\| 1` |

: Caption `{python} at26` {#tbl-a}

> - one
>   `{python} at29`

$$
a

`{python} at34`
$$

```python
#| fig-cap: |
#|   Long
#|   `{python} at40`
#| fig-alt: `{python} at41`
at37
```

[^n]: A note
    `{python} at46`

::: {.callout-note}
## `{python} at49`
:::

![`{python} at52`](f.png){#fig-f
fig-alt="`{python} at53`"}
"""


def test_steps_have_their_true_lines_and_come_in_order_of_evaluation():
    steps = clean(EVERYWHERE).steps
    named = [step.code if isinstance(step, Block) else step.expression for step in steps]
    assert [name.split()[0].removesuffix("[0]") for name in named] == [
        f"at{step.line}" for step in steps
    ]
    assert [step.line for step in steps] == [
        *(8, 14, 14, 15, 17, 18, 19, 46, 19, 20, 20, 26, 22, 24, 29, 34),
        *(37, 40, 41, 49, 52, 53, 2, 5),
    ]


def test_every_value_is_in_one_passage():
    lecture = clean(EVERYWHERE)
    pieces = [
        (piece.step, piece.line)
        for passage in lecture.passages
        for piece in passage.pieces
        if piece.kind == "value"
    ]
    values = [(n, step.line) for n, step in enumerate(lecture.steps) if isinstance(step, Value)]
    assert sorted(pieces) == values


def test_passages_tell_typed_numbers_from_marked_and_quoted_ones():
    text = "0.1 [0.2]{.literal} `0.3` $0.4$ <https://a.org/0.5>\n\n<div>\n0.6<script>0.7</script>"
    pieces = [piece for passage in clean(text).passages for piece in passage.pieces]
    assert [
        (piece.kind, piece.line, piece.text.strip()) for piece in pieces if "0" in piece.text
    ] == [
        ("text", 1, "0.1"),
        ("literal", 1, "0.2"),
        ("code", 1, "0.3"),
        ("math", 1, "0.4"),
        ("code", 1, "https://a.org/0.5"),
        ("text", 4, "0.6"),
    ]


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("$5 to $8, US$5-$8", []),
        ("5$/6$ or 7$", []),
        ("$`{python} a`-$`{python} b`", []),
        ("$5 for `$x`", []),
        ("\\$a$ and $ b $", [(" b ",)]),
        ("$5 or $x$, 2$\\times$", [("x",), ("\\times",)]),
        ("$a_1 * b_2 * \\$$", [("a_1 * b_2 * \\$",)]),
        ("$p = `{python} f'${p}'`$", [("p = ", 0)]),
        ("so $$a$$, and $$\nb\n$$\nthen\n$$\nc\n$$", [("a",), ("\nb\n",), ("\nc\n",)]),
        ("> $$\n> a\n> - b\n> $$", [("\na\n- b\n",)]),
        ("Text\n$$\na\n=\nb\n$$", [("\na\n=\nb\n",)]),
    ],
)
def test_maths(text, formulas):
    assert list(map(parts, found(clean(text), nodes.Formula))) == formulas


def test_options():
    text = block(
        "",
        "# | label: 'fig-a'",
        "#|echo: False  # why",
        "#|\xa0output:\xa0asis",
        "#| rtol: 1e-3",
        "",
        "x = (1",
        "%y)",
    )
    options = Options(label="fig-a", echo=False, output="asis", rtol=0.001)
    assert clean(text).steps == (Block(1, "x = (1\n%y)", 8, options),)
    assert clean(block("# | a | b |", "x")).steps[0].code == "# | a | b |\nx"
    assert not clean(block("#  | echo: false", "x")).steps[0].options.echo
    assert not clean("```{.python}\nx\n```").steps[0].options.eval


@pytest.mark.parametrize(
    ("typed", "caption"),
    [
        ("$\\beta$: run #2", "$\\beta$: run #2"),
        ('"$\\beta$ and $\\\\nu$"', "$\\beta$ and $\\nu$"),
        ('"The "best" one"', 'The "best" one'),
        ('"Bias" against "variance"', '"Bias" against "variance"'),
        ("'The students' marks'", "The students' marks"),
        ("'It''s $f''(x)$'", "It's $f''(x)$"),
        ('"At `{python} d["a"]`"', 'At `{python} d["a"]`'),
    ],
)
def test_a_caption_is_the_rest_of_its_line(typed, caption):
    header = read_header([f"#| fig-cap: {typed}"], 2, Options(), log := Log("lectures/a.md"))
    assert (header.captions, log.problems) == ((("fig-cap", 2, caption),), [])
    (python,) = found(clean(block(f"#| fig-cap: {typed}")), nodes.PythonBlock)
    (paragraph,) = clean(f"\n{caption}").body
    assert words(python.caption("fig-cap")) == words(paragraph)


def test_labels_references_and_citations():
    lecture = clean(
        textwrap.dedent("""\
        ## Set-up {#sec-a .unnumbered}

        $$a$$
        {#eq-a}

        | a |
        |---|
        | b |
        : Rows {#tbl-a}

        ![Words](a.png){#fig-a width=50%}

        @Fig-a, [@tbl-a], _@eq-a_. me@fig-a.org [@me](https://a.org) [see @a; @b:c, p. 3]
        """)
    )
    assert nodes.labels(lecture.body) == [("sec-a", 1), ("eq-a", 3), ("tbl-a", 6), ("fig-a", 11)]
    heading, equation, table, figure, _ = lecture.body
    assert (heading.label, equation.formula.label) == ("sec-a", "eq-a")
    assert (table.kind, figure.kind, words(table.caption)) == ("tbl", "fig", "Rows")
    assert [len(grid.head + grid.body) for grid in table.body] == [2]
    assert [node.label for node in found(lecture, nodes.Reference)] == ["fig-a", "tbl-a", "eq-a"]
    (citation,) = found(lecture, nodes.Citation)
    assert citation.items == (Cited("a", "see"), Cited("b:c", "", "p. 3"))


@pytest.mark.parametrize(
    ("url", "target"),
    [
        ("https://a.org/b.md", ("external", "https://a.org/b.md", "")),
        ("#%C3%A9t%C3%A9", ("anchor", "#%C3%A9t%C3%A9", "été")),
        (".#été", ("file", "lectures/a", "été")),
        ("../b.QMD#c", ("lecture", "b", "c")),
        (unicodedata.normalize("NFD", "../é%20b/index.md"), ("lecture", "é b", "")),
        ("../index.md", ("lecture", "index", "")),
        ("notes.md", ("file", "lectures/a/notes.md", "")),
        ("/data/b.csv?raw=1", ("file", "data/b.csv", "")),
    ],
)
def test_links_resolve_alike_in_markdown_and_html(url, target):
    kind, path, fragment = target
    lecture = clean(f"[a]({url}) <a\nhref='{url}'>", path="lectures/a/index.md")
    link, html = found(lecture, nodes.Link, nodes.RawHtml)
    assert link.target == Target(1, kind, path, fragment)
    assert html.parts == ('<a\nhref="', Target(2, kind, path, fragment), '"', ">")
    assert lecture.links == ({path: 1} if kind == "file" else {})


def test_what_the_page_does_not_show_links_to_nothing():
    assert (
        read("<!-- <img src='a.png'> ![b](b.png) -->\n\n[^1]: [c](c.csv)\n\n[d]: d.csv").links == {}
    )


@pytest.mark.parametrize(
    "date",
    [
        "2027-01-24",
        "'2027-1-24'",
        "2027/01/24",
        "20270124",
        "2027-01-24T23:30:00-08:00",
        "24 January 2027",
        "Jan 24th, 2027",
        "24.01.2027",
        "1/24/2027",
    ],
)
def test_usual_spellings_of_a_date(date):
    assert str(clean(f"---\ndate: {date}\n---").front.date) == "2027-01-24"


def test_front_matter():
    lecture = clean(
        '---\ntitle: No\nseries: 1.10\nepisode: "3"\ndraft: False\nsubtitle: b\ntags: [c]\n'
        "bibliography: [refs.bib]\ndescription: Words\narc:\n---\n# Heading"
    )
    front = lecture.front
    assert (words(lecture.title), words(lecture.summary)) == ("No", "Words")
    assert (front.series, front.arc, front.episode, front.draft) == ("1.10", "", 3, False)
    assert front.bibliography == "lectures/refs.bib"
    assert front.extra == {"subtitle": "b", "tags": ["c"]}


def test_the_title_falls_back_to_the_first_heading_and_then_the_slug():
    assert words(clean("Text\n\n## First\n\n# Second").title) == "First"
    assert words(clean("---\nText\n\n---").title) == "a"


@pytest.mark.parametrize(
    "header",
    [
        "execute:\n  echo: false\n  warning: false",
        "echo: false",
        "format:\n  html:\n    echo: false",
        "execute: {include: false}",
    ],
)
def test_quartos_document_options_hide_code(header):
    first, second = clean(f"---\n{header}\n---\n" + block("x") + block("#| echo: true")).steps
    assert (first.options.echo, second.options.echo) == (False, True)


@pytest.mark.parametrize(
    "rest",
    [
        b"---\n" + b">" * 500,
        b"---\n\xff",
        b"title: a: b\n---\n",
        b"\nText",
        b"---\n" + b"a\n" * 2**20,
    ],
    ids=["nesting", "encoding", "yaml", "unclosed", "size"],
)
def test_a_broken_draft_is_still_a_draft(rest):
    lecture = read(b"---\ndraft: true\n" + rest)
    assert lecture.problems
    assert lecture.front.draft


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", " \n"),
        lambda text: text.replace("\n", "  \r\n"),
        lambda text: text.replace("\n", "\t\n"),
        lambda text: text.rstrip(),
        lambda text: text + "\n\n",
    ],
)
def test_files_as_people_save_them_are_one_lecture(save):
    assert read(save(EVERYWHERE)) == clean(EVERYWHERE)


@pytest.mark.parametrize(("text", "breaks"), [("a  \nb", 1), ("a\\ \nb", 1), ("a  \nb  ", 0)])
def test_trailing_spaces_break_a_line_only_where_they_look_meant(text, breaks):
    assert sum(node.hard for node in found(clean(text), nodes.Break)) == breaks


def test_nothing_runs_in_a_fragment_and_nothing_is_html():
    text = '<script>a</script> `{python} x` [b]{check="y"} $`{python} z`$\n\n```python\nx\n```'
    fragment = read_fragment(text, 7)
    active = nodes.PythonBlock, nodes.InlineValue, nodes.Claimed, nodes.RawHtml
    assert not any(walk(fragment, *active))
    assert fragment[-1] == nodes.Listing(7, "x\n", "python")
    assert {node.line for node in walk(fragment, Node)} == {7}


SCRAPS = [
    *"`$[]{}()|!*_<>#@^\\\"' \n\ta1:-",
    *("\n\n", "\n```", "python\n", "`{python} x`", ']{check="x"}', "]{.literal}", "$$", "    "),
    *("\n:::", " exercise\n", " callout-tip\n", "\n> ", "\n- ", "[!NOTE]\n", "\n# ", "#| "),
    *("fig-cap: ", "[^a]", "\n[^a]: ", "^[", "![", "](a.png)", "{#fig-a}", '{fig-alt="b"}'),
    *("<!--", "-->", "<div>", "<a href=b>", "\n|a|\n|-|\n", "\n: c", "---\n", "title: ", "@fig-a"),
]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(SCRAPS), max_size=25).map("".join))
def test_any_text_gives_a_whole_lecture(tmp_path_factory, text):
    lecture = read(text)
    everything = lecture.title, lecture.summary, lecture.body
    running = walk(everything, nodes.PythonBlock, nodes.InlineValue, nodes.Claimed)
    assert {node.step for node in running} == set(range(len(lecture.steps)))
    assert all(isinstance(node, nodes.BlockNode) for node in lecture.body)
    lines = lecture.text.split("\n")
    assert all(1 <= problem.line <= len(lines) for problem in lecture.problems)
    for step in lecture.steps:
        assert not isinstance(step, Value) or "{python}" in lines[step.line - 1]
    assert pickle.loads(pickle.dumps(lecture)) == lecture
    run = Run(dict.fromkeys(range(len(lecture.steps)), ValueResult("1")), complete=True)
    course = Course(tmp_path_factory.getbasetemp(), Settings(), (lecture.source,), (), ())
    assert render_article(course, lecture, run).outline.minutes == 1
    read_fragment(text, 1)

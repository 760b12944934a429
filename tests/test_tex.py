"""TeX to MathML. Each case is compared with a plainer spelling, or by what it shows."""

from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from standarderror.generator.resolve.tex.errors import TexError
from standarderror.generator.resolve.tex.result import Gap, TexReference, symbols
from standarderror.generator.resolve.tex.typesetter import Typesetter


def mathml(tex, **options):
    return "".join(Typesetter().typeset([tex], display=True, **options).mathml)


SAME = {
    r"\newcommand*{\m}[1]{\mathbf{#1}} \m{A}": r"\mathbf{A}",
    r"\newcommand{\n}[2][2]{\|#2\|_{#1}} \n{x} \n[p]{{y}}": r"\|x\|_{2} \|{y}\|_{p}",
    r"\newcommand{\s}{a+b} \frac\s\s": r"\frac{a+b}{a+b}",
    r"\def\p(#1,#2){#2-#1} \p(a,{b,c})": "{b,c}-a",
    r"\def\outer#1{\def\inner##1{#1##1}} \outer a \inner b": "ab",
    r"\let\old\vec \renewcommand{\vec}[1]{\old{\mathbf #1}} \vec x": r"\vec{\mathbf x}",
    r"\providecommand{\alpha}{a} \providecommand{\own}{b} \alpha\own": r"\alpha b",
    r"\DeclareMathOperator*{\am}{arg\,{min}} \am_x": r"\operatorname*{arg\,min}_x",
    r"\DeclarePairedDelimiter\abs||\abs{a}\abs*{b}": r"|a|\left|b\right|",
    r"\newenvironment{m}{\begin{matrix}}{\end{matrix}}\begin{m}a\end{m}": r"\matrix{a}",
    r"\definecolor{c}{RGB}{255,0,0}\color{c}x": r"\color{red}x",
    r"\begin{bmatrix}1\cr 2\cr\end{bmatrix}": r"\begin{bmatrix}1\\2\end{bmatrix}",
    r"\begin{aligned}[t]a&=b\end{aligned}": r"\begin{split}a&=b\end{split}",
    r"\begin{eqnarray}a&=&b\end{eqnarray}": r"\begin{align}a&=b\end{align}",
    r"\begin{alignat}{1}a&=b\end{alignat}": r"\begin{align}a&=b\end{align}",
    r"\begin{array}{@{}*{2}{r}p{1cm}}a&b&c\end{array}": r"\begin{array}{rrl}a&b&c\end{array}",
    r"\text{if $n$ is}": r"{\text{if }n\text{ is}}",
    r"\left<\pmb{x}\right>\mathbbm{1}": r"\left\langle\boldsymbol{x}\right\rangle\mathbb{1}",
    r"x_\rm{ab} \hat\bf y": r"x_{\rm ab} \hat{\bf y}",
    r"\begin{gathered}a&=b\end{gathered}": r"\begin{aligned}a&=b\end{aligned}",
    r"\ce{2H2O}": r"{2\,\mathrm{H}{}_{2}\mathrm{O}}",
    "a \\\\ % why\n% more\nb, % and c\n": r"a \\ b,",
}


@pytest.mark.parametrize(("tex", "plainer"), SAME.items())
def test_two_spellings_give_one_formula(tex, plainer):
    assert mathml(tex) == mathml(plainer)


SHOWN = {
    r"\begin{matrix}a\\[4pt]b\end{matrix}": ("ab", 'style="padding-bottom:0.65em;"><mi>a'),
    r"\begin{matrix}a\\[b,c]\end{matrix}": ("a[b,c]", "</mtr><mtr>"),
    r"\begin{equation}a\\b\end{equation}": ("ab(1)", "</mtr><mtr>"),
    r"\begin{align}a&=b\end{align}.": ("a=b(1).", ""),
    r"\begin{psmallmatrix}a\end{psmallmatrix}": ("(a)", 'scriptlevel="1"'),
    r"\bigl(x\bigr)^2": ("(x)2", '<msup><mrow><mo minsize="1.2em"'),
    r"\mathop{\mathbb{E}}\limits_x": ("\U0001d53cx", "<munder>"),
    r"{\Large x}y": ("xy", '<mrow style="font-size:144%"><mi>x</mi></mrow><mi>y'),
    r"\text{a_b & <i> 5% \"o}": ("a_b\xa0&\xa0<i>\xa05%\xa0ö", "&lt;i&gt;"),
    r"\operatorname{<b>}": ("<b>", "&lt;"),
    r"\begin{aligned}a\\\hline\hline b\end{aligned}": ("ab", 'double;"><mi>b'),
    r"\boldsymbol{1}": ("\U0001d7cf", ""),
    r"\color{#a20}x": ("x", "color:#AA2200"),
    r"\smash[b]{y}": ("y", '<mpadded depth="0">'),
    r"x\tag{$\alpha$}": ("x(\u03b1)", ""),
}


@pytest.mark.parametrize(("tex", "expected"), SHOWN.items())
def test_what_a_formula_shows(tex, expected):
    assert symbols(mathml(tex)) == expected[0]
    assert expected[1] in mathml(tex)


REFUSED = {
    r"\nonsense": r"\nonsense is not supported",
    r"\text{\nonsense}": r"\nonsense is not supported",
    r"\begin{CD}a\end{CD}": "the environment CD is not supported",
    r"\color{red;top:0}x": "is not supported",
    r"\ce{A ~ B}": "is not supported",
    r"\frac{a}{b": "lacks its closing }",
    r"\left(a": r"\left lacks its \right",
    r"\begin{matrix}a\end{cases}": r"needs its \end{matrix}",
    "a_b_c": "two subscripts",
    "a & b": "outside an environment",
    "\n5 % of all\n": "a bare %",
    r"\def\a{\a\a}\a": "expands without end",
    r"\def\a{" + r"\displaystyle" * 100 + "}" + r"\a" * 60: "passes the limit",
    r"\sqrt" * 1150 + " x": "passes the limit",
}


@pytest.mark.parametrize(("tex", "fault"), REFUSED.items(), ids=lambda text: text[:30])
def test_what_cannot_be_typeset_says_why(tex, fault):
    with pytest.raises(TexError) as raised:
        mathml(tex)
    assert fault in raised.value.fault


def test_numbers_and_macros_carry_from_formula_to_formula():
    typesetter = Typesetter()
    typesetter.define("\\def\\E{\\mathbb{E}} % the mean")
    formulas = [
        typesetter.typeset([tex], display=True, label=label)
        for tex, label in [
            (r"\newcommand{\V}{\E^2}", ""),
            (r"\V", "eq-my_sum"),
            (r"\begin{align}a\label{a}\\b\notag\\c\tag{x}\label{c}\\d\\\end{align}", "eq-d"),
            (r"\begin{aligned}a\\b\label{whole}\end{aligned}", "eq-too"),
        ]
    ]
    assert formulas[0].mathml == ()
    numbers = {one.label: one.number for formula in formulas for one in formula.equations}
    assert numbers == {
        "eq-my_sum": "(1)",
        "a": "(2)",
        "c": "(x)",
        "eq-d": "(3)",
        "whole": "(4)",
        "eq-too": "(4)",
    }
    assert all(f'id="{label}"' in str([f.mathml for f in formulas]) for label in numbers)
    assert formulas[1].tex == (r"\mathbb{E}^2 \tag{1}",)
    assert formulas[2].tex == (r"\begin{align*}a \tag{2}\\b\\c \tag{x}\\d \tag{3}\\\end{align*}",)


def test_values_and_references_are_slots():
    parts = [r"\def\d#1{#1+#1} \d", 1.5, r"\text{ by \ref{a}}"]
    pieces = Typesetter().typeset(parts, display=False).mathml
    slots = [piece for piece in pieces if isinstance(piece, Gap)]
    assert slots == [Gap(1.5, True), Gap(1.5, True), Gap(TexReference("a", False), True)]


PIECES = r"""x 1 { } { } ^ _ & \\ [ ] $ % # #1 ' \ ( \left( \right) \frac \sqrt \text \color \def \a
\newcommand \let \tag \label \begin{align} \end{align} \begin{array} \end{array} \hline \large
\mathop \operatorname \not \big \kern 1pt \ce \verb \" \unicode \boldsymbol \eqref < \begin * \over
"""


@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n", "\x01"]), max_size=8))
def test_any_input_gives_well_formed_mathml_or_a_message(pieces):
    try:
        formula = Typesetter().typeset(["".join(pieces)], display=True)
    except TexError as error:
        assert error.fault and error.advice
    else:
        markup = "".join(piece for piece in formula.mathml if isinstance(piece, str))
        assert not markup or fromstring(markup).tag == "math"
        assert max(markup, default="") < "\U000f0000"

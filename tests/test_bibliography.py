"""Entries as reference managers and publishers export them."""

import pytest

from standarderror.generator.model.rendering import RenderError
from standarderror.generator.resolve.bibliography import Bibliography

OTHERS = r"""
Exported by someone@example.org on 3 May.
@String{JAS = "J. " # {Appl. Stat.}}
@preamble{"\newcommand{\tool}[1]{\texttt{#1}}"}
@book{broken, title = {Never closed, year = 1}
@book{twice, year = 1} @book{twice, year = 2}
@proceedings{meeting, title = {The Meeting}, year = 1999, publisher = {Press}, doi = {10.1/all}}
"""


def bibliography(entry):
    return Bibliography("refs.bib", f"{OTHERS}{entry}\n@misc{{last, year = 1}}".encode())


TEXT = {
    "month=June, journal=jas, volume=3, pages={1--9}": "T. J. Appl. Stat., 3, 1\u20139.",
    "keywords={a}, keywords={b}, note={x}, note={y}, % why\n year=2000": "T. x. y.",
    "crossref={meeting}": "T. The Meeting. Press.",
    "subtitle={Sub}": "T: Sub.",
    "eprint={2101.00001}, archivePrefix={arXiv}": "T. arXiv:2101.00001. arxiv.org/abs/2101.00001",
    "journal={CoRR}, volume={abs/2101.00001}, eprinttype={arXiv}, eprint={2101.00001}": (
        "T. CoRR, abs/2101.00001. arxiv.org/abs/2101.00001"
    ),
    r"howpublished={\url{https://a.org/~b/c--d%20e_f}}": "T. a.org/~b/c--d%20e_f.",
    r"url={https://a.org/{~}b/c{\_}d\%20e}": "T. a.org/~b/c_d%20e",
    r"doi={https://doi.org/10.1/a\_b%2Fc}": "T. doi.org/10.1/a_b/c",
    r"note={p {\textless} 5% \&amp; from $5 to $8}": "T. p < 5% & from $5 to $8.",
    r"note={{\O}re \c{c}a \'{\i} {\v S} \ss{} ``so''}": "T. Øre ça í Š ß “so”.",
    r"note={$\ell_1$ and $\pi$}": r"T. \ell_1 and π.",
}


@pytest.mark.parametrize(("fields", "expected"), TEXT.items())
def test_fields(fields, expected):
    read = bibliography(f"@article{{it, author={{A, B}}, title={{T}}, year=2000, {fields}}}")
    assert read.works(["it"])["it"].text == f"B A (2000). {expected}"
    assert not read.log.problems


HTML = {
    r"On {\em E. coli} \tool{x}": "On <em>E. coli</em> <code>x</code>",
    r"{\textless}i{\textgreater}in vivo{\textless}/i{\textgreater}": "<i>in vivo</i>",
    "CO<sub>2</sub> <script>x</script>": "CO<sub>2</sub> &lt;script&gt;x&lt;/script&gt;",
    "$k^2$-means": "<math><msup><mi>k</mi><mn>2</mn></msup></math>-means",
    r'\url{https://a.org/"x}': '<a href="https://a.org/&quot;x">',
}


@pytest.mark.parametrize(("title", "expected"), HTML.items())
def test_markup_in_a_title(title, expected):
    assert expected in bibliography(f"@misc{{it, title={{{title}}}}}").works(["it"])["it"].html


NAMES = {
    "family=Berg, given=Jo, prefix=van der, useprefix=true and Li, X": "van der Berg and Li",
    "Ann One and\n   Bo Two AND Cy Three": "One et al.",
    "{Barnes and Noble, Inc.}": "Barnes and Noble, Inc.",
    r"King, Jr., M. and G{\"o}del, K.": "King and Gödel",
}


@pytest.mark.parametrize(("typed", "expected"), NAMES.items())
def test_names(typed, expected):
    assert bibliography(f"@misc{{it, author={{{typed}}}}}").works(["it"])["it"].authors == expected


FAULTS = {
    "@misc{it,\n title={x}\n year=1}": (2, "not valid BibTeX"),
    "@misc{it,\n title={x,\n year=1": (0, "never closed"),
    "@misc{it, journal=nowhere}": (0, "no @string defines"),
    "@misc{it, title={a}, title={b}}": (0, "two different title"),
    "@misc{it, author={A, B, C, D}}": (0, "commas"),
    "@misc{it, year=1}\n@misc{it, year=2}": (1, "also has the key"),
}


@pytest.mark.parametrize(("entry", "expected"), FAULTS.items())
def test_a_fault_counts_only_if_its_entry_is_cited(entry, expected):
    assert bibliography(entry).works(["last"])["last"].year == "1"
    with pytest.raises(RenderError) as raised:
        bibliography(entry).works(["it"])
    assert raised.value.problem.line == OTHERS.count("\n") + 1 + expected[0]
    assert expected[1] in raised.value.problem.message


def test_what_cannot_be_shown_as_meant_keeps_its_words_and_gets_a_warning():
    read = bibliography(r"@misc{it, title={\odd{Kept}}, journal={\apj}, crossref={gone}}")
    assert r"Kept. \apj." in read.works(["it"])["it"].text
    messages = [problem.message for problem in read.log.in_order() if problem.warning]
    assert len(messages) == 3
    assert all(name in str(messages) for name in ("odd", "apj", "gone"))

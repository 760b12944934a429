"""The kinds of container. The parser, the numbering and every format read this table."""

from typing import Literal, NamedTuple

from standarderror.generator.model import words

Shape = Literal[
    "box",  # a name above a body
    "fold",  # the same, but it starts shut
    "alert",  # one of GitHub's
    "plain",  # only a body, which its style may place
    "tabs",  # holds a "tab" for each heading
    "terms",  # holds a "term" for each entry of a definition list
    "part",  # a title and a body, inside one of the two above
    "hidden",  # holds only what has an effect on the rest: code, claims and macros
]


class ContainerKind(NamedTuple):
    """How a container is shown. `style` is its CSS class, and `noun` what a reader calls it.

    A label that starts with `prefix` can be referred to, and gives the container a number.
    A `numbered` kind has one in any case.
    """

    style: str
    noun: str = ""
    shape: Shape = "plain"
    prefix: str = ""
    numbered: bool = False


_MARGIN, _OUTSET = ContainerKind("margin"), ContainerKind("outset")
_WIDE_COLUMNS = [
    f"column-{width}{side}"
    for width in ("body-outset", "page", "page-inset", "screen", "screen-inset")
    for side in ("", "-left", "-right")
]

# By the class that an author types.
TYPED = {
    "exercise": ContainerKind("exercise", words.EXERCISE, "box", "exr", numbered=True),
    "solution": ContainerKind("solution", words.SOLUTION, "fold", "sol"),
    "theorem": ContainerKind("theorem", words.THEOREM, "box", "thm", numbered=True),
    "lemma": ContainerKind("theorem", words.LEMMA, "box", "lem", numbered=True),
    "corollary": ContainerKind("theorem", words.COROLLARY, "box", "cor", numbered=True),
    "proposition": ContainerKind("theorem", words.PROPOSITION, "box", "prp", numbered=True),
    "conjecture": ContainerKind("theorem", words.CONJECTURE, "box", "cnj", numbered=True),
    "definition": ContainerKind("definition", words.DEFINITION, "box", "def", numbered=True),
    "algorithm": ContainerKind("definition", words.ALGORITHM, "box", "alg", numbered=True),
    "example": ContainerKind("example", words.EXAMPLE, "box", "exm", numbered=True),
    "remark": ContainerKind("example", words.REMARK, "box", "rem"),
    "proof": ContainerKind("proof", words.PROOF, "box"),
    "callout-note": ContainerKind("note", words.NOTE, "alert", "nte"),
    "callout-tip": ContainerKind("tip", words.TIP, "alert", "tip"),
    "callout-important": ContainerKind("important", words.IMPORTANT, "alert", "imp"),
    "callout-warning": ContainerKind("warning", words.WARNING, "alert", "wrn"),
    "callout-caution": ContainerKind("caution", words.CAUTION, "alert", "cau"),
    "callout": ContainerKind("note", words.NOTE, "alert"),
    "panel-tabset": ContainerKind("tabs", shape="tabs"),
    "columns": ContainerKind("columns"),
    "column": ContainerKind("column"),
    "hidden": ContainerKind("", shape="hidden"),
}
# What only the slides show, what they show as well as the page, and what they leave out.
SLIDE, ON_SLIDE, NO_SLIDE = "slide", "on-slide", "no-slide"
# Classes that say where something stands. They can go with any of the above.
PLACES = {
    **dict.fromkeys((SLIDE, ON_SLIDE, NO_SLIDE), ContainerKind("")),
    "column-margin": _MARGIN,
    "aside": _MARGIN,
    "column-body": ContainerKind(""),
    "column-screen-inset-shaded": _OUTSET,
    **dict.fromkeys(_WIDE_COLUMNS, _OUTSET),
}
# The parser makes these.
_IMPLIED = {
    "div": ContainerKind(""),
    "correction": ContainerKind("correction", shape="box"),
    "withheld": ContainerKind("withheld", words.SOLUTION, "box"),
    "tab": ContainerKind("tab", shape="part"),
    "terms": ContainerKind("terms", shape="terms"),
    "term": ContainerKind("term", shape="part"),
    "pagebreak": ContainerKind("pagebreak"),
    "output-margin": ContainerKind("output-margin"),
}
CONTAINERS = TYPED | PLACES | _IMPLIED
ALERTS = tuple(dict.fromkeys(kind.style for kind in TYPED.values() if kind.shape == "alert"))
BY_PREFIX = {kind.prefix: name for name, kind in TYPED.items() if kind.prefix}
# What a label must start with, before a hyphen, for `@label` to be a reference.
PREFIXES = ("fig", "tbl", "eq", "sec", *BY_PREFIX)

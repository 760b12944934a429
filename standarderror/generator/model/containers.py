"""The kinds of `:::` container. The parser, the numbering and every format read this table."""

from typing import Literal, NamedTuple

from standarderror.generator.model import words


class ContainerKind(NamedTuple):
    """How a container is shown. `style` is its CSS class, and `noun` what a reader calls it.

    A "box" is always open, a "fold" starts shut, and an "alert" is one of GitHub's.
    """

    style: str
    noun: str
    shape: Literal["box", "fold", "alert"]
    numbered: bool = False


# By the name that an author types.
CONTAINERS = {
    "exercise": ContainerKind("exercise", words.EXERCISE, "box", numbered=True),
    "solution": ContainerKind("solution", words.SOLUTION, "fold"),
    "callout-note": ContainerKind("note", words.NOTE, "alert"),
    "callout-tip": ContainerKind("tip", words.TIP, "alert"),
    "callout-important": ContainerKind("important", words.IMPORTANT, "alert"),
    "callout-warning": ContainerKind("warning", words.WARNING, "alert"),
    "callout-caution": ContainerKind("caution", words.CAUTION, "alert"),
}
ALERTS = tuple(kind.style for kind in CONTAINERS.values() if kind.shape == "alert")

"""What typesetting gives: MathML and portable TeX, with slots for the caller to fill."""

from __future__ import annotations

import re
from html import unescape
from typing import Generic, NamedTuple, TypeVar

Value = TypeVar("Value")


class LabelledRow(NamedTuple):
    """A labelled row. `number` is as the page shows it, such as "(3)"."""

    label: str
    number: str


class TexReference(NamedTuple):
    """`\\eqref{label}`, or `\\ref{label}`, which has no brackets."""

    label: str
    has_brackets: bool


class Gap(NamedTuple, Generic[Value]):
    """A place for the caller to fill: with a MathML element if `is_element`, else with text."""

    content: Value | TexReference
    is_element: bool = False


class Typeset(NamedTuple, Generic[Value]):
    """A typeset formula. One that holds only definitions has no `mathml` and no `tex`."""

    mathml: tuple[str | Gap[Value], ...]
    # Needs none of the lecture's macros or labels.
    tex: tuple[str | Gap[Value], ...]
    equations: tuple[LabelledRow, ...]

    @property
    def lone_reference(self) -> TexReference | None:
        """The reference, if the formula is nothing else."""
        match self.tex:
            case ("", Gap(TexReference() as reference), ""):
                return reference
        return None


def symbols(mathml: str) -> str:
    """What a stretch of MathML shows, with no markup."""
    return unescape(re.sub("<[^<>]*>", "", mathml))

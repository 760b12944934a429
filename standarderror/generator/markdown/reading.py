"""The state of reading one file, which the markdown-it rules share."""

from collections import Counter
from dataclasses import dataclass, field

from standarderror.generator.course.log import Log
from standarderror.generator.markdown.marks import Mark, find_marks


@dataclass(frozen=True)
class Reading(Log):
    """A `fragment` is computed text, in which nothing runs and nothing is raw HTML."""

    fragment: bool = False
    understood: Counter[Mark] = field(default_factory=Counter)

    def account_for(self, text: str, line: int) -> None:
        """Note source text that became a step, is quoted or commented out, or was reported."""
        self.understood.update(find_marks(text, line))

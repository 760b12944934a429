"""The state of reading one file, which the markdown-it rules share."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from standarderror.generator.course.log import Log
from standarderror.generator.markdown.code.marks import Mark, find_marks
from standarderror.generator.model.problems import Problem


@dataclass(frozen=True)
class Reading(Log):
    """One file being read: its problems so far, and the marks that have been accounted for.

    A `fragment` is computed text, in which nothing runs and nothing is raw HTML. `padded` holds
    the lines that ended in two spaces before trailing white space was removed. `meta` has the
    front matter's values as text, a nested one under a name such as `course.term`.
    """

    fragment: bool = False
    has_tags: bool = False  # lets a fragment use a few harmless tags after all
    padded: Collection[int] = ()
    meta: Mapping[str, str] = field(default_factory=dict)
    labels: Collection[str] = ()  # what look like labels, to tell where a reference ends
    # What looks like a solution and is none. These are errors only where solutions are withheld.
    stray_answers: list[Problem] = field(default_factory=list)
    understood: Counter[Mark] = field(default_factory=Counter)

    def account_for(self, text: str, line: int) -> None:
        """Note source text that became a step, is quoted or commented out, or was reported."""
        self.understood.update(find_marks(text, line))

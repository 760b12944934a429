"""What every stage returns in place of printing."""

from collections.abc import Iterable
from typing import Literal

from standarderror.generator.model.frozen import Frozen

Style = Literal["plain", "old", "new", "quiet"]


class Detail(Frozen):
    """One line under a problem's headline.

    `marks` are the (start, end) spans to stress, and `note` is what to say about them.
    """

    text: str
    style: Style = "plain"
    marks: tuple[tuple[int, int], ...] = ()
    note: str = ""


class Problem(Frozen):
    """An error or a warning, printed as `path:line: message`, then the details and the advice.

    `path` is relative to the course and uses `/`. `command` holds the arguments of the command
    to run next, such as `("pin", "my-lecture")`; the reporter adds the program's name.
    `cause` is a likely reason, shown before the advice. Problems of one file that share a `group`
    differ only in their place and first detail, so the rest is printed once. `unpinned` marks
    a result that is merely new.
    """

    path: str
    line: int
    message: str
    advice: str = ""
    details: tuple[Detail, ...] = ()
    command: tuple[str, ...] = ()
    warning: bool = False
    cause: str = ""
    group: str = ""
    unpinned: bool = False


def has_errors(problems: Iterable[Problem]) -> bool:
    return any(not problem.warning for problem in problems)


class UsageError(Exception):
    """The command was used wrongly: exit status 2."""


class Failure(Exception):
    """Something outside the course, such as a cluster, stops the command: exit status 1."""

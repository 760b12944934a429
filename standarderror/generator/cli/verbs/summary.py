"""What a verb has to say when it is done."""

from collections.abc import Sequence

from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.problems import Problem


class Summary(Frozen):
    """A verb's report: the `accepted` changes, then the `problems`, then one closing `line`."""

    line: str
    problems: Sequence[Problem] = ()
    accepted: Sequence[Problem] = ()


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def errors(problems: Sequence[Problem]) -> str:
    return count(sum(not problem.warning for problem in problems), "problem")

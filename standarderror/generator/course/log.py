"""Collects the problems of one file."""

from dataclasses import dataclass, field

from standarderror.generator.course.text import NotUtf8Error, decode
from standarderror.generator.model.problems import Problem


@dataclass(frozen=True)
class Log:
    """The errors and warnings found so far in the file at `path`."""

    path: str
    problems: list[Problem] = field(default_factory=list)

    def error(self, line: int, message: str, advice: str) -> None:
        self.problems.append(Problem(self.path, line, message, advice))

    def warn(self, line: int, message: str, advice: str) -> None:
        self.problems.append(Problem(self.path, line, message, advice, warning=True))

    def in_order(self) -> tuple[Problem, ...]:
        return tuple(sorted(dict.fromkeys(self.problems), key=lambda problem: problem.line))

    def decode(self, content: bytes) -> str:
        """The file's text. What is not UTF-8 is reported and replaced."""
        try:
            return decode(content)
        except NotUtf8Error as error:
            self.error(error.line, str(error), "Save it again, encoded as UTF-8.")
            return error.text

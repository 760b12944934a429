"""Collects the problems of one file."""

from dataclasses import dataclass, field

from standarderror.generator.model.problems import Problem


@dataclass(frozen=True)
class Log:
    path: str
    problems: list[Problem] = field(default_factory=list)

    def error(self, line: int, message: str, advice: str) -> None:
        self.problems.append(Problem(self.path, line, message, advice))

    def warn(self, line: int, message: str, advice: str) -> None:
        self.problems.append(Problem(self.path, line, message, advice, warning=True))

    def in_order(self) -> tuple[Problem, ...]:
        return tuple(sorted(dict.fromkeys(self.problems), key=lambda problem: problem.line))

    def decode(self, content: bytes) -> str:
        """The file's text, with `\\n` line ends. What is not UTF-8 is reported and replaced."""
        text = content.decode("utf-8-sig", "replace").replace("\r\n", "\n").replace("\r", "\n")
        try:
            # UTF-16 with no byte order mark can pass for UTF-8, but for its zero bytes.
            content.replace(b"\0", b"\xff").decode("utf-8")
        except UnicodeDecodeError as error:
            line = len(content[: error.start + 1].splitlines())
            self.error(line, "this file is not UTF-8 text", "Save it again, encoded as UTF-8.")
        return text

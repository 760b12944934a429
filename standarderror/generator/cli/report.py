"""The only code that prints problems: for a terminal, a pipe or GitHub Actions."""

import os
import re
import shlex
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from standarderror.generator.model.problems import Detail, Problem

INDENT = "   "
COLOURS = {"old": "31", "new": "32", "quiet": "2", "error": "1;31", "warning": "1;33"}
BOLD, STRESSED = "1", "1;4"

# Control codes, other line separators and direction overrides: each could forge a line.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
# The Actions runner obeys `::` at the start of a line, however indented, and `##[` anywhere.
WORKFLOW_COMMAND = re.compile(r"^(\s*)(?=::)|(##)(?=\[)")


class Reporter:
    """The writer of reports to standard output. `program` is the command that its advice names."""

    def __init__(self, program: str, root: Path) -> None:
        self._program = program
        self._root = root.resolve()
        self._stream = sys.stdout
        self._annotating = os.environ.get("GITHUB_ACTIONS") == "true"
        self._coloured = (
            self._stream.isatty()
            and not os.environ.get("NO_COLOR")
            and os.environ.get("TERM") != "dumb"
        )

    def problems(self, problems: Iterable[Problem]) -> None:
        problems = tuple(problems)
        self._write(self._report(problems, "error"))
        if self._annotating:
            self._write(map(self._annotation, problems), trusted=True)

    def changes(self, problems: Iterable[Problem]) -> None:
        """Show what `pin` accepted. Nothing is left to do, so there is no advice."""
        accepted = (replace(problem, advice="", command=()) for problem in problems)
        self._write(self._report(accepted, "new"))

    def say(self, line: str) -> None:
        self._write(map(self._safe, line.split("\n")))

    def _report(self, problems: Iterable[Problem], style: str) -> Iterator[str]:
        groups = _grouped(problems)
        endings = [(group[0].path, tuple(self._ending(group[0]))) for group in groups]
        last = {ending: index for index, ending in enumerate(endings)}
        for index, (first, *others) in enumerate(groups):
            yield from self._headline(first, "warning" if first.warning else style)
            yield from self._details(first.details)
            for other in others:
                quote = self._marked(other.details[0])
                yield f"{self._place(other)} also here: {quote}"
            # A command is said once for a file; other advice, once for a run of like problems.
            ending = endings[index]
            repeated = endings[index + 1 : index + 2] == [ending]
            if not (last[ending] > index if first.command else repeated):
                yield from (INDENT + self._safe(line) for line in ending[1])

    def _headline(self, problem: Problem, style: str) -> Iterator[str]:
        first, *rest = map(self._safe, problem.message.split("\n"))
        label = "warning: " if problem.warning else ""
        yield f"{self._place(problem)} {self._paint(label + first, COLOURS[style])}"
        yield from (INDENT + line for line in rest)

    def _place(self, problem: Problem) -> str:
        return self._paint(self._safe(f"{problem.path}:{problem.line}:"), BOLD)

    def _details(self, details: Iterable[Detail]) -> Iterator[str]:
        for detail in details:
            if detail.marks:
                yield INDENT + self._marked(detail)
            else:
                for line in detail.text.split("\n"):
                    yield INDENT + self._marked(replace(detail, text=line))
            if pointer := self._pointer(detail):
                yield INDENT + self._paint(pointer, COLOURS["warning"])

    def _marked(self, detail: Detail) -> str:
        colour = COLOURS.get(detail.style, "")
        return "".join(
            self._paint(text, colour, STRESSED if marked else "")
            for text, marked in self._stretches(detail)
        )

    def _pointer(self, detail: Detail) -> str:
        """Carets under the marks, then the note. An old line shares those of its new line."""
        if detail.style == "old":
            return ""
        carets = "".join(
            "^" * max(_width(text), 1) if marked else " " * _width(text)
            for text, marked in self._stretches(detail)
        )
        return f"{carets.rstrip()} {self._safe(detail.note)}".rstrip()

    def _stretches(self, detail: Detail) -> Iterator[tuple[str, bool]]:
        position = 0
        for start, end in detail.marks:
            yield self._safe(detail.text[position:start]), False
            yield self._safe(detail.text[start:end]), True
            position = end
        yield self._safe(detail.text[position:]), False

    def _ending(self, problem: Problem) -> list[str]:
        advice = problem.advice
        if problem.command:
            elsewhere = () if self._root == Path.cwd().resolve() else ("--root", str(self._root))
            arguments = " ".join(map(_quoted, problem.command + elsewhere))
            lead = advice if advice.endswith(":") else f"{advice}\nRun:"
            advice = f"{lead} {self._program} {arguments}"
        return [line for line in f"{problem.cause}\n{advice}".split("\n") if line]

    def _annotation(self, problem: Problem) -> str:
        file = self._root / problem.path
        checkout = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
        path = file.relative_to(checkout) if file.is_relative_to(checkout) else Path(problem.path)
        name = _escaped(self._safe(path.as_posix())).replace(":", "%3A").replace(",", "%2C")
        lines = problem.message.split("\n")
        for detail in problem.details:
            lines += filter(None, (*detail.text.split("\n"), detail.note))
        body = "%0A".join(_escaped(self._safe(line)) for line in lines + self._ending(problem))
        level = "warning" if problem.warning else "error"
        return f"::{level} file={name},line={problem.line}::{_disarmed(body)}"

    def _safe(self, text: str) -> str:
        """Text that the stream can encode, and that a terminal shows and does not obey."""
        text = UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\t", "    "))
        encoding = self._stream.encoding or "utf-8"
        return text.encode(encoding, "backslashreplace").decode(encoding)

    def _paint(self, text: str, *codes: str) -> str:
        code = ";".join(filter(None, codes))
        return f"\x1b[{code}m{text}\x1b[0m" if self._coloured and code and text else text

    def _write(self, lines: Iterable[str], *, trusted: bool = False) -> None:
        if self._annotating and not trusted:
            lines = map(_disarmed, lines)
        self._stream.write("".join(f"{line}\n" for line in lines))
        self._stream.flush()


def _grouped(problems: Iterable[Problem]) -> list[list[Problem]]:
    groups: dict[tuple[str, str | int], list[Problem]] = {}
    for index, problem in enumerate(problems):
        groups.setdefault((problem.path, problem.group or index), []).append(problem)
    return list(groups.values())


def _width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in text
        if not unicodedata.combining(character)
    )


def _quoted(argument: str) -> str:
    quoted = shlex.quote(argument)
    # Windows' command prompt knows only double quotes, and no file name there can hold one.
    return f'"{argument}"' if os.name == "nt" and quoted != argument else quoted


def _escaped(text: str) -> str:
    return text.replace("%", "%25")


def _disarmed(line: str) -> str:
    return WORKFLOW_COMMAND.sub(lambda found: found[0] + "\\", line)

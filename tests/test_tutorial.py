"""The tutorial, followed step by step: each command must print what the page shows."""

import re
import shlex

from conftest import REPOSITORY
from markdown_it import MarkdownIt

LECTURE = "lectures/coin.md"


def without_timings(output):
    return re.sub(r"in \d+\.\d s", "in some time", output)


def test_the_tutorial(course):
    (course.root / "lectures").rmdir()
    statuses = []
    for token in MarkdownIt().parse((REPOSITORY / "docs/tutorial.md").read_text("utf-8")):
        if token.info == "markdown":
            course.write(LECTURE, token.content)
        elif token.info == "diff":
            course.edit(LECTURE, *(line[1:] for line in token.content.splitlines()))
        elif token.info == "console":
            for step in re.split(r"(?m)^\$ ", token.content)[1:]:
                command, _, shown = step.partition("\n")
                program, *arguments = shlex.split(command)
                if program == "mkdir":
                    course.root.joinpath(*arguments).mkdir()
                    continue
                assert program == "standarderror"
                finished = course.run(*arguments)
                assert without_timings(finished.output) == without_timings(shown), command
                statuses.append(finished.status)
    assert statuses == [1, 0, 0, 1, 0, 0, 1]

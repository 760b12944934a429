"""`init`: a small course that builds at once."""

import sys
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import tomli_w

from standarderror.generator.build.flags import Flags
from standarderror.generator.cli.authoring.creating import as_title, create
from standarderror.generator.cli.authoring.requirements import FILL_IN, requirements
from standarderror.generator.cli.verbs.pin import pin
from standarderror.generator.cli.verbs.summary import Summary
from standarderror.generator.course import settings
from standarderror.generator.course.discover import load_course
from standarderror.generator.course.names import FOLDER
from standarderror.generator.model.course import INTRODUCTION
from standarderror.generator.model.problems import Problem, has_errors

SLUG = "first-lecture"
REQUIREMENTS = "requirements-course.txt"


def init(root: Path) -> Summary:
    """Add what the folder lacks. The example is for a folder with no lectures, and is run here."""
    (root / FOLDER).mkdir(parents=True, exist_ok=True)
    contents = {
        settings.FILE: _settings(root),
        ".gitignore": _starter("gitignore"),
        REQUIREMENTS: requirements(),
        ".github/workflows/publish.yml": workflow(
            f"{sys.version_info.major}.{sys.version_info.minor}", f"-r {REQUIREMENTS}"
        ),
    }
    example = f"{FOLDER}/{SLUG}.md"
    before = load_course(root)
    if not before.orphans and all(source.slug == INTRODUCTION for source in before.sources):
        contents[example] = _starter("lecture.md")
    written = [path for path, text in contents.items() if create(root / path, text.encode())]
    lines = [f"{'Wrote' if path in written else 'Kept your'} {path}" for path in contents]

    course = load_course(root)
    problems = [*course.problems, *_left_to_do(root)]
    next_step = "`pin`, then `build`"
    if example in written and not has_errors(problems):
        problems += pin(course, Flags(), [SLUG], only_new=True).problems
        if not has_errors(problems):
            lines.append(f"Wrote {FOLDER}/{SLUG}.pins.toml")
            next_step = "`build`, or `serve` for a live preview"
    return Summary("\n".join([*lines, f"Next, in {root}, run {next_step}."]), problems)


def workflow(python: str, install: str) -> str:
    return _starter("publish.yml").replace("@PYTHON@", python).replace("@INSTALL@", install)


def _starter(name: str) -> str:
    return (files(__package__) / "starter" / name).read_text(encoding="utf-8")


def _settings(root: Path) -> str:
    return (
        f"[tool.{settings.TABLE}]\n"
        + tomli_w.dumps({"title": as_title(root.name) or "Lectures"})
        + '# author = "Your name"\n'
        + '# base-url = "https://example.org/course"  # adds a feed and a sitemap\n'
        + "strict-numbers = true\n"
    )


def _left_to_do(root: Path) -> Iterator[Problem]:
    def lines(path: str) -> list[bytes]:
        return (root / path).read_bytes().splitlines()

    if FILL_IN.encode() in lines(REQUIREMENTS):
        yield Problem(
            REQUIREMENTS,
            lines(REQUIREMENTS).index(FILL_IN.encode()) + 1,
            "standarderror was not installed from a remote git URL, so CI cannot find it yet",
            "Fill in this line with the URL of its repository and a commit.",
            warning=True,
        )
    if not any(f"tool.{settings.TABLE}".encode() in line for line in lines(settings.FILE)):
        advice = f"The defaults work. To change them, add:\n{_settings(root)}"
        yield Problem(settings.FILE, 1, "this file has no course settings", advice, warning=True)
    if not any(line.strip(b"/ ") == b"build" for line in lines(".gitignore")):
        message = "the built site is not ignored by git"
        yield Problem(".gitignore", 1, message, "Add the line /build/.", warning=True)

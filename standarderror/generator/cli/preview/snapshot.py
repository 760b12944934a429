"""What the preview shows at one moment, and what an open page is told of it."""

from collections.abc import Mapping
from dataclasses import field
from pathlib import Path

from standarderror.generator.files import digest_of
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.problems import Problem
from standarderror.generator.site.model import Files, Part

NOT_FOUND = "404.html"
MAX_LISTED_PROBLEMS = 50


class Snapshot(Frozen):
    """The site's files, each with the key of the part that made it, and the state of the work.

    `moved` gives the new folder of each renamed lecture. The lectures in `stale` show some results
    of an earlier run.
    """

    files: Files = field(default_factory=dict)
    keys: Mapping[str, str] = field(default_factory=dict)
    late: tuple[Part, ...] = ()
    moved: Mapping[str, str] = field(default_factory=dict)
    problems: tuple[Problem, ...] = ()
    running: tuple[str, ...] = ()
    stale: tuple[str, ...] = ()

    def new_place(self, path: str) -> str | None:
        """Where a file of a renamed lecture is now."""
        folder = path[: path.rfind("/") + 1]
        return self.moved[folder] + path[len(folder) :] if folder in self.moved else None

    def version(self, page: str) -> str:
        """Changes with the page or a file that is copied beside it. "" before there is a site."""
        if not self.files:
            return ""
        if page not in self.files:
            return digest_of(self.keys.get(NOT_FOUND), self.new_place(page))[:16]
        folder = page[: page.rfind("/") + 1]
        copied = (path for path, file in self.files.items() if isinstance(file, Path))
        keys = {self.keys[path] for path in copied if path.startswith(folder)}
        return digest_of(self.keys[page], sorted(keys))[:16]

    def state(self, page: str) -> dict[str, object]:
        """What the script in `page` needs. Its `token` changes when any of it does."""
        errors = [problem for problem in self.problems if not problem.warning]
        errors.sort(key=lambda problem: problem.unpinned)
        state = {
            "version": self.version(page),
            "running": self.running,
            "stale": self.stale,
            "count": len(errors),
            "problems": list(map(_listed, errors[:MAX_LISTED_PROBLEMS])),
        }
        return {**state, "token": digest_of(state)[:16]}


def _listed(problem: Problem) -> dict[str, object]:
    # Advice that ends in a command is left to the page's notice and the terminal.
    lines = [problem.message, *(f"{each.text} {each.note}" for each in problem.details)]
    lines += [] if problem.command else [problem.advice]
    return {
        "place": f"{problem.path}:{problem.line}",
        "text": "\n".join(lines).strip(),
        "mild": problem.unpinned,
    }

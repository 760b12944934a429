"""What a link or an image points at, as far as its text can tell."""

import posixpath
import re
from urllib.parse import unquote

from standarderror.generator.course.log import Log
from standarderror.generator.course.names import FOLDER, slug_of
from standarderror.generator.model.course import INTRODUCTION
from standarderror.generator.model.nodes import Target
from standarderror.generator.model.tree import walk


def course_path(typed: str, file: str) -> str:
    """A path counts from the file's own folder or, after a `/`, from the course's root."""
    path = posixpath.join(posixpath.dirname(file), typed.replace("\\", "/"))
    return posixpath.normpath(path.lstrip("/"))


def read_target(url: str, line: int, file: str) -> Target:
    if re.match(r"(?i)file:|[a-z]:(?:[\\/]|%5c)", url):
        return Target(line, "outside", url)
    if re.match(r"(?i)[a-z][a-z0-9+.-]*:|//", url):
        return Target(line, "external", url)
    address, _, fragment = url.partition("#")
    path, fragment = unquote(address.partition("?")[0]), unquote(fragment)
    if not path:
        return Target(line, "anchor", url, fragment)
    path = course_path(path, file)
    if path.split("/")[0] == ".." or "\0" in path:
        return Target(line, "outside", url)
    slug = INTRODUCTION if path == FOLDER else slug_of(path)
    if slug and "/" not in slug:  # Whether a nested file is a lecture depends on the course.
        return Target(line, "lecture", slug, fragment)
    return Target(line, "file", path, fragment)


def linked_files(tree: tuple[object, ...], log: Log) -> dict[str, int]:
    """Each file with the line of its first mention. One outside the course is an error."""
    files: dict[str, int] = {}
    for target in walk(tree, Target):
        if target.kind == "file":
            files.setdefault(target.path, target.line)
        elif target.kind == "outside":
            advice = "Copy the file into the course and link to it there, or give a web address."
            log.error(target.line, f"`{unquote(target.path)}` is outside the course", advice)
    return files

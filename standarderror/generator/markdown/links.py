"""Resolves what a link or an image points at."""

import posixpath
import re
from urllib.parse import unquote

from standarderror.generator.course.log import Log
from standarderror.generator.course.names import FOLDER, slug_of
from standarderror.generator.markdown.tokens import Target
from standarderror.generator.model.course import INTRODUCTION


def course_path(typed: str, file: str) -> str:
    """A path counts from the file's own folder or, after a `/`, from the course's root."""
    path = posixpath.join(posixpath.dirname(file), typed.replace("\\", "/"))
    return posixpath.normpath(path.lstrip("/"))


def resolve(url: str, line: int, log: Log) -> Target:
    if re.match(r"(?i)file:|[a-z]:(?:[\\/]|%5c)", url):
        return _outside(url, line, log)
    if re.match(r"(?i)[a-z][a-z0-9+.-]*:|//", url):
        return Target("external", line, url)
    address, _, fragment = url.partition("#")
    path, fragment = unquote(address.partition("?")[0]), unquote(fragment)
    if not path:
        return Target("anchor", line, "", fragment)
    path = course_path(path, log.path)
    if path.split("/")[0] == ".." or "\0" in path:
        return _outside(url, line, log)
    if slug := INTRODUCTION if path == FOLDER else slug_of(path):
        return Target("lecture", line, slug, fragment)
    return Target("file", line, path, fragment)


def _outside(url: str, line: int, log: Log) -> Target:
    advice = "Copy the file into the course and link to it there, or give a web address."
    log.error(line, f"`{unquote(url)}` is outside the course", advice)
    return Target("anchor", line)

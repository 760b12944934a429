"""Replaces each line of `{{< include FILE >}}` by that file's text, before anything is parsed."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from standarderror.generator.course.log import Log
from standarderror.generator.course.text import NotUtf8Error, decode
from standarderror.generator.markdown.limits import MAX_BYTES, MAX_NESTING
from standarderror.generator.markdown.reading import Reading
from standarderror.generator.markdown.rules.grammar import grammar
from standarderror.generator.markdown.targets import course_path
from standarderror.generator.model.origins import Origin

# Gives a file's content by its path in the course, or raises OSError with the reason.
ReadFile = Callable[[str], bytes]

_INCLUDE = re.compile(
    r"""(?P<margin>[ \t>]*+)\{\{<\s*include\s+(?P<quote>["']?)(?P<file>[^<>]+?)(?P=quote)\s*>\}\}"""
)
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n[\w-]+:.*?\n(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.M)
_MAX_INCLUDES = 1000


@dataclass
class Inclusion:
    """The whole text of one lecture as it is put together. Problems are at lines of that text."""

    read: ReadFile
    log: Log
    lines: list[str] = field(default_factory=list)
    origins: list[Origin] = field(default_factory=list)
    size: int = 0
    count: int = 0

    def add(self, text: str, paths: tuple[str, ...], margin: str = "") -> None:
        """`text` is that of the last of `paths`, which the ones before it include in turn."""
        self.origins.append(Origin(len(self.lines) + 1, paths[-1], 1))
        places = _places(text, paths[-1]) if "{{<" in text else {}
        for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
            found = _INCLUDE.fullmatch(line.rstrip()) if "{{<" in line else None
            if not found or places.get(number) == "quoted":
                self.lines.append(margin + line)
                continue
            # As in Quarto, every path starts from the lecture's folder.
            path = course_path(found["file"], paths[0])
            try:
                included = self._text_of(path, paths)
            except (OSError, NotUtf8Error) as error:
                # In a listing, the line may be meant as an example.
                is_listed = places.get(number) == "listing"
                self.lines.append(margin + line if is_listed else "")
                reason = getattr(error, "strerror", None) or error
                advice = "Name a UTF-8 file of the course, by its path from the lecture's folder."
                report = self.log.warn if is_listed else self.log.error
                report(len(self.lines), f"{path} cannot be included: {reason}", advice)
                continue
            if number not in places and (front := _FRONT_MATTER.match(included)):
                message = "the front matter of an included file has no effect"
                self.log.warn(len(self.lines) + 1, message, "Move it to the lecture, or remove it.")
                included = "\n" * front[0].count("\n") + included[front.end() :]
            self.add(included, (*paths, path), margin + found["margin"])
            self.origins.append(Origin(len(self.lines) + 1, paths[-1], number + 1))

    def _text_of(self, path: str, paths: tuple[str, ...]) -> str:
        if path in paths:
            raise OSError(f"it includes itself ({' > '.join((*paths, path))})")
        self.count += 1
        if len(paths) > MAX_NESTING or self.count > _MAX_INCLUDES:
            raise OSError(f"the limit is {_MAX_INCLUDES:,} includes, {MAX_NESTING} deep")
        content = self.read(path) if self.size <= MAX_BYTES else b""
        self.size += len(content)
        if self.size > MAX_BYTES:
            raise OSError(f"the lecture would pass the limit of {MAX_BYTES // 10**6} MB")
        return decode(content)


def check_includable(root: Path, path: str) -> None:
    """Raise OSError if the file is not the course's to publish. Links are followed."""
    root = Path(os.path.realpath(root))
    if not (real := Path(os.path.realpath(root / path))).is_relative_to(root) or path[:3] == "../":
        raise OSError("it lies outside the course")
    if any(name.startswith(".") for name in (*path.split("/"), *real.relative_to(root).parts)):
        raise OSError("its name or its folder's starts with a dot")
    if real.exists() and not real.is_file():
        raise OSError("it is not a file")


def _places(text: str, path: str) -> dict[int, str]:
    """The lines that are in a "listing", and those that are "quoted" and so left as they are."""
    parser = grammar(fragment=False)
    places: dict[int, str] = {}
    for token in parser.block.parse(text, parser, {"reading": Reading(path)}, []) or ():
        if token.type == "fence":
            is_quoted = re.search(r"shortcodes=\W?false", token.info)
            place = "quoted" if is_quoted else "listing"
        elif token.type == "code_block" or token.content.lstrip().startswith("<!--"):
            place = "quoted"
        else:
            continue
        start, end = token.require_map()
        places |= dict.fromkeys(range(start + 1, end + 1), place)
    return places

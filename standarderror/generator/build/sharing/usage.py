"""What a lecture does with the course's files."""

import re
from collections.abc import Iterable

from standarderror.generator.model.frozen import Frozen

# In a path taken from source code, this stands for a part that only a run could tell.
UNKNOWN = "\0"


class FileUse(Frozen):
    """The paths, from the course's root, that one lecture's code uses. Some may hold `UNKNOWN`.

    `read` includes what it looked for and did not find; a module is there without its `.py`.
    `written` includes what it writes only when missing. A `maybe_written` file changed while
    its native code ran, perhaps by another's hand. A `fetched` file is one that it gets when
    missing, as any lecture would: from the web, or from a module of the course.
    """

    read: frozenset[str] = frozenset()
    written: frozenset[str] = frozenset()
    maybe_written: frozenset[str] = frozenset()
    fetched: frozenset[str] = frozenset()


def matching(patterns: Iterable[str], paths: Iterable[str]) -> frozenset[str]:
    """Those of `paths` that one of `patterns` could stand for."""
    either = "|".join(".*".join(map(re.escape, each.split(UNKNOWN))) for each in patterns)
    return frozenset(filter(re.compile(either).fullmatch, paths) if either else ())

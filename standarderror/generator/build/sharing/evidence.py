"""Working out a lecture's use of files, from what its run touched and what its code says."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from standarderror.generator.build.sharing.usage import UNKNOWN, FileUse, matching
from standarderror.generator.course.text import decode_anyway
from standarderror.generator.model.lecture import Block, Lecture
from standarderror.generator.run.job import Trace

_QUESTIONS = ("presence", "size", "permissions", "times")
# Without one of these, a run shows all that the code does, and the code need not be parsed.
_MAY_TEST = re.compile(
    r"exists|is_?file|except|suppress|glob|listdir|access|stat\(|getsize|getmtime"
)
_MAY_REMOVE = re.compile(r"os\.remove|unlink|rmtree")


def use_in_a_run(root: Path, lecture: Lecture, trace: Trace) -> tuple[FileUse, frozenset[str]]:
    """The use, and the files that the code answers for: those that need a pin if linked.

    A file that the code can do without is among them even where no write of it can be seen.
    """
    read = trace.read | _looked_at(trace, "file", "module", *_QUESTIONS)
    read |= {
        path for kind, path in trace.dependencies or () if kind == "file" and os.path.isabs(path)
    }
    codes = _codes(lecture)
    # Outside the course, a file that the code does not name is some library's cache.
    outside = {path for path in trace.written_outside if _is_named(path, codes)}
    written = frozenset(trace.written) | outside
    is_native = ("data", ".") in (trace.dependencies or ())
    files = sorted(path for path in _looked_at(trace, "file") if path.endswith(".py"))
    modules = [decode_anyway(_content(root / path)) for path in files]
    removes = any(map(_MAY_REMOVE.search, codes))
    if not (written or is_native or removes or any(map(_MAY_TEST.search, codes + modules))):
        return FileUse(read), written
    from standarderror.generator.build.sharing.mentions import mentions

    folder = lecture.source.folder
    said = mentions(codes + modules, folder)
    asked = _looked_at(trace, *_QUESTIONS)
    listed = _looked_at(trace, "listing")
    seen = read | {
        path for path in (*lecture.links, *said.writes) if (os.path.dirname(path) or ".") in listed
    }
    tested = matching(_specific(said.tests), seen) | matching(said.tests, asked)
    made = matching(_specific(said.writes), tested | written)
    if removes:  # a scratch file that is gone again is not in the trace
        named = _anchored(mentions(codes, folder).always_writes)
        made |= {path for path in named if UNKNOWN not in path and not os.path.exists(root / path)}
    unsure: frozenset[str] = frozenset()
    if is_native:
        # The trace blames it for every file that changed meanwhile, even one that it only reads.
        read |= _anchored(said.reads)
        unsure, written = written - made - matching(_specific(said.reads), written), made
    if said.downloads:
        fetched = tested | asked | {path for path in (*read, *written) if os.path.isabs(path)}
    else:
        fetched = matching(_specific(mentions(modules, folder).tests), tested)
    read |= matching(_specific(said.reads), written | made)
    own = made.union(trace.written, tested.intersection(lecture.links))
    return FileUse(read, written | made, unsure, fetched), own


def use_without_a_run(lecture: Lecture, earlier: FileUse, *, is_left_out: bool = False) -> FileUse:
    """Add what the code says to what an `earlier` run of the same code did.

    What a left-out lecture reads is published nowhere, and all that it may write counts.
    """
    from standarderror.generator.build.sharing.mentions import mentions

    path, folder = lecture.source.path, lecture.source.folder
    # A parked lecture last ran where it stood before it was moved.
    homes = {folder, re.sub(r"/_[^/]*", "", folder), folder.replace("/_", "/")}
    read, written, fetched = set(earlier.read), set(earlier.written), set(earlier.fetched)
    for home in homes:
        said = mentions(_codes(lecture), home, os.path.basename(path))
        when_missing = matching(said.tests, said.writes)
        written |= _anchored(said.writes if is_left_out else said.always_writes | when_missing)
        read |= {each for each in _anchored(said.reads) if UNKNOWN not in each}
        fetched |= when_missing if said.downloads else set()
    use = replace(earlier, written=frozenset(written), fetched=frozenset(fetched))
    return replace(use, read=frozenset(() if is_left_out else read))


def _codes(lecture: Lecture) -> list[str]:
    return [
        step.code if isinstance(step, Block) else step.expression
        for step in lecture.steps
        if not isinstance(step, Block) or step.options.eval
    ]


def _is_named(path: str, codes: list[str]) -> bool:
    name = re.compile(rf"""["'/\\]{re.escape(os.path.basename(path))}["']""")
    return any(map(name.search, codes))


def _looked_at(trace: Trace, *kinds: str) -> frozenset[str]:
    """The paths inside the course that the run depends on in one of these ways."""
    return frozenset(
        subject
        for kind, subject in trace.dependencies or ()
        if kind in kinds and not subject.startswith("<") and not os.path.isabs(subject)
    )


def _specific(patterns: Iterable[str]) -> set[str]:
    """Leave out those, such as `*.csv`, that say nothing of a file's name but its ending."""
    return {each for each in patterns if not re.search(rf"(^|/){UNKNOWN}+(\.[\w.]*)?$", each)}


def _anchored(patterns: Iterable[str]) -> set[str]:
    """The specific patterns that start in a known folder. An unknown one may be a temporary one."""
    return {each for each in _specific(patterns) if not each.startswith(UNKNOWN)}


def _content(file: Path) -> bytes:
    return file.read_bytes() if os.path.isfile(file) else b""

"""Errors between lectures that use one file.

Lectures run in any order, several at once, and often not at all. So a file that one of them
writes is old, half written or missing for any other.
"""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from standarderror.generator.build.records import LectureRecord
from standarderror.generator.build.sharing.usage import UNKNOWN, matching
from standarderror.generator.model.problems import Problem

_SHARED = (
    "Lectures run in any order, so it may be out of date. Compute it in a function that both "
    "import,\nor write it with a script of its own and keep it as data."
)
_SCRATCH = (
    "Lectures run at the same time, so each may get the other's.\n"
    "Give each lecture a file name of its own, or use tempfile."
)
_UNPINNED = "Write it in this lecture, or link to it from that one as well."
_UNPINNED_BY_A_LEFT_OUT = "Write it in this lecture, or publish that one with a link to it."


def shared_reads(
    root: Path, records: Mapping[str, LectureRecord], unchecked: Collection[str]
) -> list[Problem]:
    """Lectures that read what another writes, unless both are `unchecked` by this command."""
    writers = _writers(records)
    return [
        _reading_problem(root, records[path], writer, files)
        for path in (sorted(records) if writers else ())
        for writer, files in _read_from_others(records[path], writers, records).items()
        if path not in unchecked or writer not in unchecked
    ]


def unguarded_links(
    records: Mapping[str, LectureRecord], unchecked: Collection[str]
) -> Iterator[Problem]:
    """A file is pinned by the lecture that writes it and links to it. Others may then link too."""
    writers = _writers(records)
    pinned = {file for record in records.values() for file in record.pinned}
    for path in sorted(records) if writers else ():
        for file, line in records[path].links.items():
            writer = next((each for each in writers.get(file, ()) if each != path), None)
            if not writer or file in pinned:
                continue
            # Checking a draft by name says nothing about the published lectures.
            if path not in unchecked or not (writer in unchecked or records[writer].is_draft):
                message = f"{file} is written by the code of {writer}, and no pin guards it"
                advice = _UNPINNED if records[writer].outline else _UNPINNED_BY_A_LEFT_OUT
                yield Problem(path, line, message, advice)


def _writers(records: Mapping[str, LectureRecord]) -> dict[str, list[str]]:
    """The lectures that write each file. Those that only may have count if there is no other."""
    sure: defaultdict[str, list[str]] = defaultdict(list)
    unsure: defaultdict[str, list[str]] = defaultdict(list)
    for path, record in sorted(records.items()):
        files = record.files.written
        if patterns := [each for each in files if UNKNOWN in each]:
            used = (file for each in records.values() for file in (*each.links, *each.files.read))
            files = files.difference(patterns) | matching(patterns, used)
        for file in files:
            sure[file].append(path)
        for file in record.files.maybe_written:
            unsure[file].append(path)
    return unsure | sure


def _read_from_others(
    reader: LectureRecord, writers: Mapping[str, list[str]], records: Mapping[str, LectureRecord]
) -> dict[str, list[str]]:
    """The files that `reader` reads, by the other lecture that writes them."""
    found: defaultdict[str, list[str]] = defaultdict(list)
    for file in sorted(set(_files_read(reader, writers))):
        for writer in (records[path] for path in writers[file] if path != reader.path):
            # A draft never runs beside the reader, and a `maybe_written` file is only a guess.
            is_rival = writer.outline is not None and file in writer.files.written
            both_fetch = file in reader.files.fetched and file in writer.files.fetched
            if not both_fetch and (is_rival or not reader.may_write(file)):
                found[writer.path].append(file)
    return found


def _files_read(reader: LectureRecord, among: Collection[str]) -> Iterator[str]:
    for each in reader.files.read:
        if UNKNOWN in each:
            yield from matching([each], among)
        else:
            yield from (
                file for file in (each, f"{each}.py", f"{each}/__init__.py") if file in among
            )


def _reading_problem(root: Path, reader: LectureRecord, writer: str, files: list[str]) -> Problem:
    named = files[0] + f" (and {len(files) - 1} more)" * (len(files) > 1)
    line = _line_that_names(root / reader.path, files[0])
    if files[0] in reader.files.written:
        message = f"{reader.path} writes and reads {named}, which {writer} writes too"
        return Problem(reader.path, line, message, _SCRATCH)
    message = f"{reader.path} reads {named}, which the code of {writer} writes"
    return Problem(reader.path, line, message, _SHARED)


def _line_that_names(lecture: Path, file: str) -> int:
    text = lecture.read_bytes() if os.path.isfile(lecture) else b""
    name = re.escape(os.fsencode(os.path.basename(file).removesuffix(".py")))
    found = re.search(rb"[\"'/]%b[\"']|(import|from) %b\b" % (name, name), text)
    found = found or re.search(rb"\b%b\b" % name, text) or re.search(rb"```", text)
    return text.count(b"\n", 0, found.start()) + 1 if found else 1

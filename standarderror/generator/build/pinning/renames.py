"""Telling which lecture an orphaned pin file belongs to, by the entries that they share."""

import contextlib
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from standarderror.generator.course.names import slug_of_pins
from standarderror.generator.course.text import decode
from standarderror.generator.model.course import Settings, Source
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.lecture import Block, Lecture, Value
from standarderror.generator.model.results import BlockResult, Result, Run, ValueResult
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.pins.accept import accept

# The score for an equal slug, as when `a.md` became `a/index.md`. It beats any other match.
_SAME_SLUG = 10**9


class Renames(Frozen):
    """The pin file that each renamed lecture should have, and the orphans that are in doubt."""

    moves: dict[Source, str]
    doubts: dict[Source, list[str]]


def find_renames(files: Mapping[str, bytes], wanted: Mapping[Source, bytes]) -> Renames:
    """Pair pin `files` with lectures, given the pins that each lecture would get now.

    A pair is made only where each is the other's single best match. Files that do have a lecture
    take part, since renumbering gives one lecture the name that another had.
    """
    holders: defaultdict[str, list[str]] = defaultdict(list)
    for path, content in files.items():
        for entry in _entries(content):
            holders[entry].append(path)
    by_slug = {(slug_of_pins(path) or "").casefold(): path for path in files}
    scores: dict[tuple[Source, str], float] = {}
    for source, content in wanted.items():
        shared = Counter(path for entry in _entries(content) for path in holders[entry])
        scores |= {(source, path): count for path, count in shared.items()}
        if source.pins_path in files:  # its own file wins a tie
            scores[source, source.pins_path] = shared[source.pins_path] + 0.5
        elif namesake := by_slug.get(source.slug.casefold()):
            scores[source, namesake] = _SAME_SLUG

    moves: dict[Source, str] = {}
    while pairs := _mutual_best(scores):
        moves |= pairs
        taken = set(pairs.values())
        scores = {(s, p): n for (s, p), n in scores.items() if s not in pairs and p not in taken}
    doubts: defaultdict[Source, list[str]] = defaultdict(list)
    for source, path in sorted(scores, key=lambda pair: pair[1]):
        doubts[source].append(path)
    return Renames({s: path for s, path in moves.items() if path != s.pins_path}, doubts)


def pins_wanted(lecture: Lecture, run: Run | None) -> bytes:
    """The pin file that `lecture` would get. With no run, only its code and labels are real."""
    if run and run.complete and (content := _first_pins(lecture, run)):
        return content
    results: dict[int, Result] = {}
    for index, step in enumerate(lecture.steps):
        if isinstance(step, Value):
            results[index] = ValueResult("unknown")
        elif isinstance(step, Block) and not (run and run.results.get(index) == BlockResult(())):
            results[index] = BlockResult((Text("stdout", "unknown"),))
    return _first_pins(lecture, Run(results, complete=True))


def _first_pins(lecture: Lecture, run: Run) -> bytes:
    return (
        accept(lecture, replace(run, problems=()), None, Settings(), only_new=False).content or b""
    )


def _mutual_best(scores: Mapping[tuple[Source, str], float]) -> dict[Source, str]:
    rivals: defaultdict[Source | str, list[float]] = defaultdict(list)
    for pair, score in scores.items():
        for side in pair:
            rivals[side].append(score)
    best = {side: max(found) for side, found in rivals.items() if found.count(max(found)) == 1}
    return {s: p for (s, p), score in scores.items() if best.get(s) == score == best.get(p)}


def _entries(content: bytes) -> set[str]:
    """Each `key = value` of the pins, in any format. A damaged file has none."""
    with contextlib.suppress(ValueError, RecursionError):
        tables = tomllib.loads(decode(content)).values()
        return {entry for each in tables if isinstance(each, list) for entry in _leaves("", each)}
    return set()


def _leaves(key: str, value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (leaf for name, each in value.items() for leaf in _leaves(name, each))
    elif isinstance(value, list) and all(isinstance(each, dict) for each in value):
        yield from (leaf for each in value for leaf in _leaves(key, each))
    else:
        yield f"{key} = {value}"

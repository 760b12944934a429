"""Reads nested data, such as a chart's JSON, into a `Plot`: numbers as runs, the rest as words."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from standarderror.generator.outputs.figure.plot import BUCKETS, Key, Panel, Plot, axis_of
from standarderror.generator.outputs.figure.reading.sketch import Floats, summarise
from standarderror.generator.outputs.figure.reading.words import brief

# The most values that a pin lists one by one: in one run of numbers, and in all.
_LISTED_IN_A_RUN, _LISTED_IN_ALL = 500, 5000
_WORDS_A_LINE = 8
# A lone whole number this large, such as a year, has no range to measure a move against.
_EXACT_FROM = 100
# Libraries and their versions differ in how many zeros end a time.
_SPARE_ZEROS = re.compile(r"(?<=\d{4}-\d\d-\d\d)T00:00:00(\.0+)?$|(?<=T\d\d:\d\d:\d\d)\.0+$")


class Reader:
    """A collector of each panel's series."""

    def __init__(self) -> None:
        self._words: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
        self._numbers: defaultdict[str, dict[Key, Floats]] = defaultdict(dict)

    def add(self, panel: str, series: str, tree: Mapping[str, Any]) -> None:
        """A list of objects is read as a table: each of their keys is a column."""
        words, series = self._words[panel], _escaped(series)
        for path, items in _columns("", [tree]):
            name = _escaped(path) or "value"
            if not any(type(each) in (int, float) for each in items):
                said = [_said(each) for each in items]
            else:
                run = np.array([e if type(e) in (int, float) else math.nan for e in items], float)
                said = [_said(each) if type(each) not in (int, float) else "" for each in items]
                present = run[np.isfinite(run)]
                if len(present) and _is_exact(present):
                    said = [_said(each) for each in items]
                else:
                    self._numbers[panel][series, name] = run
            if any(said):
                words[f"{series} {name}"] = said

    def plot(self, is_log: Callable[[str, str], bool] = lambda panel, axis: False) -> Plot:
        lengths = [len(run) for runs in self._words.values() for run in runs.values()]
        lengths += [len(run) for runs in self._numbers.values() for run in runs.values()]
        is_small = sum(n for n in lengths if n <= _LISTED_IN_A_RUN) <= _LISTED_IN_ALL
        listed = _LISTED_IN_A_RUN if is_small else BUCKETS
        panels = {}
        for name, said in self._words.items():
            words = dict(line for key, run in said.items() for line in _lines(key, run, listed))
            numbers = {}
            for key, run in self._numbers[name].items():
                log = is_log(name, axis_of(key[1]))
                with np.errstate(all="ignore"):
                    numbers[key] = summarise(np.log10(run) if log else run, log=log, listed=listed)
            if words or numbers:
                panels[_escaped(name)] = Panel(words, numbers)
        return Plot(panels)


def _columns(path: str, values: list[Any]) -> Iterator[tuple[str, list[Any]]]:
    """The plain values under each path of keys. Where lists nest, also their lengths."""
    depth = 0
    while any(type(each) is list for each in values):
        depth += 1
        lists = [each if type(each) is list else [each] for each in values]
        if len(lists) > 1:
            lengths = [len(each) for each in lists]
            shape = f"{len(lists)} of {lengths[0]}" if len(set(lengths)) == 1 else str(lengths)
            yield f"{path} (rows{'' if depth < 3 else f' {depth - 1}'})", [shape]
        values = [item for each in lists for item in each]
    objects = [each for each in values if type(each) is dict]
    yield path, [None if type(each) is dict else each for each in values] if objects else values
    for key in dict.fromkeys(key for each in objects for key in each):
        column = [each.get(key) if type(each) is dict else None for each in values]
        yield from _columns(f"{path}.{key}" if path else key, column)


def _is_exact(numbers: Floats) -> bool:
    first = float(numbers[0])
    return abs(first) >= _EXACT_FROM and first.is_integer() and not np.ptp(numbers)


def _said(value: Any) -> str:
    if isinstance(value, str):
        return _SPARE_ZEROS.sub("", value) if "T" in value else value
    return "" if value is None else json.dumps(value).removesuffix(".0")


def _lines(key: str, run: list[str], listed: int) -> Iterator[tuple[str, str]]:
    if len(set(run)) == 1:
        yield key, brief(run[0]) + (f" ({len(run)} times)" if len(run) > 1 else "")
    elif len(run) > listed:
        yield key, brief(" | ".join(run))
    else:
        for start in range(0, len(run), _WORDS_A_LINE):
            these = run[start : start + _WORDS_A_LINE]
            place = f" {start + 1} to {start + len(these)}" if len(run) > _WORDS_A_LINE else ""
            yield key + place, " | ".join(map(brief, these))


def _escaped(name: str) -> str:
    """A pin tells the kinds of line apart by these marks in their keys."""
    return re.sub(r"(?<=[:,]) | (?=since 1970$)|(?<=[:,])$", "_", name)


def mapped(tree: Any, change: Callable[[str, str], Any], key: str = "") -> Any:
    """A copy with `change(key, text)` for each string. A list's items have the key of the list."""
    if isinstance(tree, dict):
        return {name: mapped(value, change, name) for name, value in tree.items()}
    if isinstance(tree, list):
        return [each if type(each) in (int, float) else mapped(each, change, key) for each in tree]
    return change(key, tree) if isinstance(tree, str) else tree


def without(tree: Any, names: frozenset[str]) -> Any:
    """A copy that lacks these keys at any depth."""
    if isinstance(tree, dict):
        return {key: without(value, names) for key, value in tree.items() if key not in names}
    if isinstance(tree, list) and tree and isinstance(tree[0], dict):
        return [without(each, names) for each in tree]
    return tree

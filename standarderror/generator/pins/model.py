"""Pins, and the results that they are compared with."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from standarderror.generator.model.output import Tolerance as Tolerance
from standarderror.generator.outputs.figure.plot import Plot
from standarderror.generator.outputs.table.kind import Table
from standarderror.generator.outputs.text.kind import Text

FORMAT = 1

Kind = Literal["block", "value", "file"]


@dataclass(frozen=True)
class Drawing:
    """What a figure plots. `data` is its form in the pin file."""

    plot: Plot = field(compare=False)
    data: Mapping[str, Any]


# An inline value is one string, and so is a file's hash.
Item = str | Text | Table | Drawing


@dataclass(frozen=True)
class Pin:
    """`key` is a value's source, a file's path or, for a block with no label, its code's digest."""

    kind: Kind
    key: str
    items: tuple[Item, ...]
    label: str = ""


@dataclass(frozen=True)
class PinFile:
    pins: tuple[Pin, ...] = ()
    versions: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Finding:
    """A place in the lecture that can have a pin, and the `pin` that it would get now.

    `keys` are those that an earlier pin of it could have, the surest first. A place that the
    run did not reach is not `known`.
    """

    pin: Pin
    line: int
    keys: tuple[str, str]
    step: int | None = None
    tolerance: Tolerance = field(default_factory=Tolerance)
    known: bool = True


def texts_in(item: Item) -> Iterator[str]:
    match item:
        case str():
            yield item
        case Text():
            yield item.text
        case Table():
            yield from (cell for row in item.header + item.rows for cell in row)
            yield item.note


def rewritten(item: Item, change: Callable[[str], str]) -> Item:
    match item:
        case str():
            return change(item)
        case Text():
            return replace(item, text=change(item.text))
        case Table():
            header = tuple(tuple(map(change, row)) for row in item.header)
            rows = tuple(tuple(map(change, row)) for row in item.rows)
            return replace(item, header=header, rows=rows)
    return item

"""Reading one table of a pin file, which someone may have edited or merged badly."""

from collections.abc import Callable
from typing import TypeVar

from standarderror.generator.model.output import Entry

T = TypeVar("T")
_NAMES = {str: "a string", int: "a whole number", list: "a list", dict: "a table"}


def take(entry: Entry, key: str, kind: type[T], default: T | None = None) -> T:
    """Remove a key and return its value. Raises ValueError if it is missing or of another type."""
    value = entry.pop(key, default)
    if value is None:
        raise ValueError(f"`{key}` is missing")
    if type(value) is not kind:
        raise ValueError(f"`{key}` should be {_NAMES[kind]}")
    return value


def take_strings(entry: Entry, key: str) -> tuple[str, ...]:
    strings = take(entry, key, list, [])
    if not all(type(each) is str for each in strings):
        raise ValueError(f"`{key}` should hold strings")
    return tuple(strings)


def take_rows(entry: Entry, key: str) -> tuple[tuple[str, ...], ...]:
    rows = take(entry, key, list)
    if not all(type(row) is list and all(type(cell) is str for cell in row) for row in rows):
        raise ValueError(f"`{key}` should hold lists of strings")
    return tuple(map(tuple, rows))


def read_whole(entry: object, read: Callable[[Entry], T]) -> T:
    """What `read` makes of a table. A key that it does not take is damage."""
    if not isinstance(entry, dict):
        raise ValueError("an entry should be a table")
    result = read(entry)
    if entry:
        raise ValueError(f"`{next(iter(entry))}` does not belong here")
    return result

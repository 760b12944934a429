"""An animation's pin: its first frame as a figure, then what each frame changes."""

from collections.abc import Iterable, Mapping
from typing import Any

from standarderror.generator.model.output import Entry
from standarderror.generator.outputs.figure import pin
from standarderror.generator.outputs.figure.kind import Figure

# Stands for a line or a panel that the frame before had, and this one lacks.
_GONE = False


def to_pin(frames: Iterable[Figure]) -> Entry:
    entry: Entry = {}
    before: Entry = {}
    for number, frame in enumerate(frames, 1):
        now = pin.to_pin(frame.plot)
        entry[f"frame {number}"] = _changes(before, now)
        before = now
    return entry


def from_pin(entry: Entry) -> tuple[Figure, ...]:
    """Raises ValueError when the pin is damaged."""
    frames = []
    now: Entry = {}
    for number in range(1, len(entry) + 1):
        if not isinstance(changes := entry.get(f"frame {number}"), dict):
            raise ValueError(f"frame {number} is missing")
        now = _changed(now, changes)
        frames.append(Figure(plot=pin.from_pin(now), stored=now))
    return tuple(frames)


def _changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> Entry:
    changes = {
        key: _changes(old.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in new.items()
        if old.get(key) != value
    }
    return changes | {key: _GONE for key in old if key not in new}


def _changed(old: Any, changes: Mapping[str, Any]) -> Entry:
    if not isinstance(old, dict):
        raise ValueError("a frame has a table in place of a line")
    new = {
        key: _changed(old.get(key, {}), value) if isinstance(value, dict) else value
        for key, value in changes.items()
    }
    return {key: value for key, value in (old | new).items() if value is not _GONE}

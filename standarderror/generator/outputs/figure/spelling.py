"""Plotted numbers as one line of text, with no more digits than their tolerance needs."""

import base64
import math
import re

from standarderror.generator.outputs.figure.plot import BUCKETS, Listed, Numbers, Sketch, strides
from standarderror.generator.outputs.figure.tolerance import NOISE

_LOG = "log "
_SKETCH = re.compile(
    r"(\d{1,15}) values from (\S+) to (\S+), mean ([^\s,]+)"
    r"(?:, (\d+ gaps #\w+))?(?:, sketch (\S+) (\S+))?"
)


def to_text(numbers: Numbers, scale: float) -> str:
    """`scale` is the range that the numbers are measured against."""
    places = -math.floor(math.log10(max(scale, 1e-290) * NOISE / 2))

    def spell(value: float) -> str:
        if numbers.log:
            return f"{10**value:.{max(places + 1, 1)}g}"
        return repr(round(value, places) + 0.0).removesuffix(".0")

    prefix = _LOG if numbers.log else ""
    if isinstance(numbers, Listed):
        return prefix + " ".join(map(spell, numbers.values))
    parts = [
        f"{numbers.count} values from {spell(numbers.low)} to {spell(numbers.high)}",
        f"mean {spell(numbers.mean)}",
        numbers.gaps,
        _pack(numbers.sums, places),
    ]
    return prefix + ", ".join(filter(None, parts))


def from_text(text: str) -> Numbers:
    """Raises ValueError for text that `to_text` did not write."""
    log = text.startswith(_LOG)
    text = text.removeprefix(_LOG)

    def read(word: str) -> float:
        if math.isinf(value := float(word)):
            raise ValueError(f"{word} cannot be plotted")
        return math.log10(value) if log else value

    found = _SKETCH.fullmatch(text)
    if not found:
        return Listed(tuple(map(read, text.split())), log)
    count, (low, high, mean) = int(found[1]), map(read, found.group(2, 3, 4))
    length = BUCKETS * len(strides(count))
    sums = _unpack(float(found[6]), found[7], length) if found[6] else (0.0,) * length
    if not math.isfinite(low + high + mean + sum(sums)):
        raise ValueError("a sketch holds something other than numbers")
    return Sketch(count, low, high, mean, sums, found[5] or "", log)


def _pack(sums: tuple[float, ...], places: int) -> str:
    step = f"1e{-places}"
    steps = [round(each / float(step)) for each in sums]
    if not any(steps):
        return ""
    width = max(map(abs, steps)).bit_length() // 8 + 1
    packed = b"".join(each.to_bytes(width, signed=True) for each in steps)
    return f"sketch {step} {base64.b64encode(packed).decode()}"


def _unpack(step: float, text: str, length: int) -> tuple[float, ...]:
    packed = base64.b64decode(text, validate=True)
    width, spare = divmod(len(packed), length)
    if spare or not 0 < width < 64:
        raise ValueError("a sketch has the wrong length")
    pieces = (packed[start : start + width] for start in range(0, len(packed), width))
    return tuple(step * int.from_bytes(piece, signed=True) for piece in pieces)

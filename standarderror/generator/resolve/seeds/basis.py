"""What findings rest on. Prose, a claim's words and line numbers are no part of it."""

import hashlib
import tomllib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from standarderror.generator.course.text import NotUtf8Error, decode
from standarderror.generator.files import digest_of
from standarderror.generator.model.course import Course
from standarderror.generator.model.dependency import ABSENT
from standarderror.generator.model.findings import Basis
from standarderror.generator.model.lecture import Block, Lecture, Value

DIGITS = 16
# How many blocks run before a value or claim, its kind and source, and which such use it is.
Key = tuple[int, str, str, int]


def keys_of(lecture: Lecture) -> dict[int, Key]:
    """By step."""
    blocks, places = 0, {}
    for index, step in enumerate(lecture.steps):
        if isinstance(step, Block):
            blocks += step.options.eval
        else:
            kind, source = (
                ("value", step.source) if isinstance(step, Value) else ("claim", step.expression)
            )
            places[index] = blocks, kind, " ".join(source.split())
    return dict(zip(places, numbered(places.values()), strict=True))


def numbered(places: Iterable[tuple[int, str, str]]) -> list[Key]:
    uses: Counter[tuple[int, str, str]] = Counter()
    keys = []
    for place in places:
        uses[place] += 1
        keys.append((*place, uses[place]))
    return keys


def basis_of(course: Course, lecture: Lecture, files: Iterable[str]) -> Basis:
    blocks = [
        (step.code.strip(), step.options.error)
        for step in lecture.steps
        if isinstance(step, Block) and step.options.eval
    ]
    code = digest_of(blocks, sorted(keys_of(lecture).values()), lecture.seed(course.settings))
    pins = digest_of(_results_in(course.root / lecture.source.pins_path))
    found = {path: _digest_of_file(course.root / path) for path in sorted(files)}
    return Basis(code[:DIGITS], pins[:DIGITS], found)


def _results_in(pins: Path) -> object:
    """The pinned values and outputs, without the notes on the prose around them.

    Figures are left out, as their pins also hold their looks.
    """
    try:
        file = tomllib.loads(decode(pins.read_bytes()))
        values = sorted({(pin["expression"], pin["text"]) for pin in file.get("value", ())})
        outputs = [each for pin in file.get("block", ()) for each in pin["output"]]
        files = [
            (pin["path"], pin["sha256"]) for pin in file.get("file", ()) if "figure" not in pin
        ]
        return values, [each for each in outputs if "figure" not in each], files
    except FileNotFoundError:
        return [], [], []
    except (OSError, ValueError, NotUtf8Error, RecursionError, LookupError, TypeError):
        return None  # a damaged pin file, which the build reports


def _digest_of_file(path: Path) -> str:
    """Without carriage returns, which git adds on Windows."""
    if not path.is_file():
        return ABSENT
    found = hashlib.sha256()
    with open(path, "rb") as file:
        while piece := file.read(1 << 20):
            found.update(piece.replace(b"\r", b""))
    return found.hexdigest()[:DIGITS]

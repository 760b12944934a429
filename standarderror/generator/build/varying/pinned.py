"""The texts that the page shows for a lecture's values, read from its pins with no run."""

from collections import defaultdict

from standarderror.generator.model.course import Course
from standarderror.generator.model.lecture import Lecture, Value
from standarderror.generator.pins.file.reading import read_pins
from standarderror.generator.pins.pin import PinFile


def pinned_texts(course: Course, lecture: Lecture) -> dict[int, str] | None:
    """By step. None if some value has no pin."""
    file = course.root / lecture.source.pins_path
    pinned = read_pins(file.read_bytes()) if file.is_file() else None
    uses: defaultdict[str, list[str]] = defaultdict(list)
    for pin in pinned.pins if isinstance(pinned, PinFile) else ():
        if pin.subject == "value":
            uses[_squeezed(pin.key)].append(pin.outputs[0].texts()[0])
    texts = {}
    for index, step in enumerate(lecture.steps):
        if isinstance(step, Value):
            if not (left := uses[_squeezed(step.source)]):
                return None
            # A sentence that quotes a value once more needs no pin of its own.
            texts[index] = left.pop(0) if len(left) > 1 else left[0]
    return texts


def _squeezed(source: str) -> str:
    return "".join(source.split())

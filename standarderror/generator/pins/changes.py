"""A comparison's differences as `Change` values, each with its line and its sentence."""

import re

from standarderror.generator.model.change import Change
from standarderror.generator.model.lecture import Block, Lecture, Value
from standarderror.generator.model.problems import Detail
from standarderror.generator.pins.comparison import Comparison, Pair
from standarderror.generator.pins.matching.surroundings import lead_ins
from standarderror.generator.pins.pin import Pin
from standarderror.generator.pins.sentences import fill

_NAME = r"[^\W\d]\w*+"
# Not an attribute, a function, a quoted key or the letter of a format.
_VARIABLE = re.compile(rf"""(?<![\w.:!'"]){_NAME}(?![('"])""")


def changes_in(lecture: Lecture, comparison: Comparison) -> list[Change]:
    """In the lecture's order, and then the pins that have vanished."""
    if not comparison.differences:
        return []
    sentences = _sentences(lecture, comparison)
    pairs = sorted(comparison.unapproved, key=lambda pair: pair.candidate.line)
    # Further uses of a vanished value have no sentence left to show.
    gone = {(pin.key, pin.label, repr(pin.outputs)): pin for pin in comparison.vanished.values()}
    lines = _lines(lecture) if gone else {}
    return [
        *(_change(pair, sentences.get(pair.candidate.step)) for pair in pairs),
        *(_vanished(pin, lines) for pin in gone.values()),
    ]


def _change(pair: Pair, sentence: Detail | None) -> Change:
    candidate = pair.candidate
    subject, line, tolerance = candidate.pin.subject, candidate.line, candidate.tolerance
    name = _name(candidate.pin)
    outputs = pair.old_outputs, pair.compared
    return Change(subject, name, line, *outputs, sentence, tolerance, pair.unsure, candidate.step)


def _vanished(pin: Pin, lines: dict[str, int]) -> Change:
    # Its sentence is gone. Next best are another use of it, and the code that computes it.
    clues = (pin.key, *_VARIABLE.findall(pin.key)) if pin.subject == "value" else (pin.key,)
    line = next((lines[clue] for clue in clues if clue in lines), 1)
    return Change(pin.subject, _name(pin), line, pin.outputs, ())


def _name(pin: Pin) -> str:
    return pin.label if pin.subject == "block" else pin.key


def _sentences(lecture: Lecture, comparison: Comparison) -> dict[int | None, Detail]:
    wanted = {pair.candidate.step for pair in comparison.unapproved}
    passages = fill(lecture, comparison.quoted)
    found: dict[int | None, Detail] = {
        step: passages[index].ending()
        for step, index in lead_ins(lecture).items()
        if step in wanted
    }
    for filled in passages:
        for piece, start, end in filled.spans:
            if piece.kind == "value" and piece.step in wanted:
                found[piece.step] = filled.quote(start, end)
    return found


def _lines(lecture: Lecture) -> dict[str, int]:
    """Where each linked file, each value's expression and each name in the code stands."""
    lines = dict(lecture.links)
    lines |= {step.source: step.line for step in lecture.steps if isinstance(step, Value)}
    for block in lecture.steps:
        if isinstance(block, Block):
            for line, code in enumerate(block.code.split("\n"), block.code_line):
                for name in re.findall(_NAME, code):
                    lines.setdefault(name, line)
    return lines

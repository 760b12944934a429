"""A `Change` as a `Problem`."""

from collections.abc import Iterator
from dataclasses import replace

from standarderror.generator.model.change import Change
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.problems import Detail, Problem
from standarderror.generator.outputs.text.diff import shortened
from standarderror.generator.outputs.text.numbers import difference, moved_numbers
from standarderror.generator.pins.report.diff import diff
from standarderror.generator.pins.report.hints import hints
from standarderror.generator.pins.sentences import LONGEST_MARK

_TRADED = "may have traded places with another"


def described(change: Change, lecture: Lecture) -> Problem:
    describe = {"value": _value, "block": _block, "file": _file}[change.subject]
    message, details = describe(change, lecture)
    # Equal changes of one value are reported once, with the other places listed under it.
    is_quoted = change.subject == "value" and change.new and not change.unsure
    group = repr((change.name, change.old, change.new)) if is_quoted else ""
    path, line = lecture.source.path, change.line
    return Problem(path, line, message, details=details, group=group, unpinned=change.is_new)


def _value(change: Change, lecture: Lecture) -> tuple[str, tuple[Detail, ...]]:
    if not change.new:
        subject = f"a use of the value `{shortened(change.name, 60)}`"
        return _still_pinned(subject, lecture), diff(change.old, (), change.tolerance)
    verb = "is new" if not change.old else _TRADED if may_have_traded(change) else "drifted"
    return f"a quoted value {verb}", (*_quoted(change, moved=verb == "drifted"), *hints(change))


def _quoted(change: Change, *, moved: bool) -> Iterator[Detail]:
    before, after = (change.old or change.new)[0].texts()[0], change.new[0].texts()[0]
    fits = all(len(text) <= LONGEST_MARK and "\n" not in text for text in (before, after))
    note = shortened(change.name, 60)
    if moved and fits:
        numbers = [(a, b) for a, b in moved_numbers(before, after) or () if a.value != b.value]
        by = f" ({difference(*numbers[0])})" if len(numbers) == 1 else ""
        note = f"now {after or 'empty'}{by}   {note}"
    alone = shortened(before, LONGEST_MARK)
    yield replace(change.sentence or Detail(alone, marks=((0, len(alone)),)), note=note)
    if not fits:
        yield from diff(change.old, change.new, change.tolerance)


def _block(change: Change, lecture: Lecture) -> tuple[str, tuple[Detail, ...]]:
    label, outputs = change.name, change.old + change.new
    if len({output.name for output in outputs}) == 1 and outputs[0].medium == "image":
        noun = outputs[0].name
        subject = f"the {noun} {label}" if label else f"this block's {noun}"
    else:
        subject = f"the output of {label}" if label else "this block's output"
    if may_have_traded(change):
        lead_in = (change.sentence,) if change.sentence else ()
        return f"{subject} {_TRADED}", (*lead_in, *diff((), change.new, change.tolerance))
    details = (*diff(change.old, change.new, change.tolerance), *hints(change))
    if change.new:
        return f"{subject} {'drifted' if change.old else 'is new'}", details
    if not any(step.line == change.line for step in lecture.steps):
        return _still_pinned(label or "a block's output", lecture), details
    if change.unsure and not label:
        subject = "the output of a block at or near this line"
    return f"{subject} vanished", details


def _file(change: Change, lecture: Lecture) -> tuple[str, tuple[Detail, ...]]:
    path = change.name
    if change.new:
        details = diff(change.old, change.new, change.tolerance) if change.old else ()
        return f"{path}, which the code writes, {'changed' if change.old else 'is new'}", details
    if path not in lecture.links:
        return _still_pinned(f"the file {path}", lecture), ()
    warning = "Readers get it as it lies on disk, though the results around it may have moved."
    return f"the code no longer writes {path}, but the page still links to it", (Detail(warning),)


def _still_pinned(subject: str, lecture: Lecture) -> str:
    return f"{subject} vanished, but is still in {lecture.source.pins_path}"


def may_have_traded(change: Change) -> bool:
    """Whether a result equals its pin, and the only doubt is that the pin may be another's."""
    return change.unsure and not diff(change.old, change.new, change.tolerance)

"""The `[[correction]]` tables at the end of a pin file."""

import datetime
from typing import cast, get_args

from standarderror.generator.model.change import Subject
from standarderror.generator.model.correction import Correction
from standarderror.generator.model.output import Entry
from standarderror.generator.outputs.entry import take

_TEXTS = ("key", "near", "before", "old", "new", "after", "difference")


def to_entry(correction: Correction) -> Entry:
    always = {"date": correction.date, "note": correction.note, "subject": correction.subject}
    texts = {name: text for name in _TEXTS if (text := getattr(correction, name))}
    return always | texts | ({"solution": True} if correction.in_solution else {})


def from_entry(entry: Entry) -> Correction:
    """Raises ValueError for damage."""
    if type(date := entry.pop("date", None)) is not datetime.date:
        raise ValueError("`date` should be a date with no quotes, such as 2027-01-04")
    if (subject := take(entry, "subject", str)) not in get_args(Subject):
        raise ValueError("`subject` should be block, value or file")
    if type(in_solution := entry.pop("solution", False)) is not bool:
        raise ValueError("`solution` should be true or false")
    key, near, before, old, new, after, difference = (take(entry, n, str, "") for n in _TEXTS)
    said = take(entry, "note", str), cast(Subject, subject), old, new, before, after, difference
    return Correction(date, *said, key, near, in_solution)

"""The people in an `author` or `editor` field."""

from __future__ import annotations

import re
from typing import NamedTuple

from pybtex.bibtex.utils import split_name_list, split_tex_string
from pybtex.database import Person


class Name(NamedTuple):
    """One name, still in TeX. `family` includes a "van der"."""

    given: str
    family: str
    suffix: str


def read_names(field: str) -> list[Name]:
    """Raises `PybtexError` for a name with too many commas."""
    return [_name(typed) for typed in split_name_list(field) if typed.strip()]


def _name(typed: str) -> Name:
    if re.search(r"(?:^|,)\s*family\s*=", typed):
        # biblatex's extended form: `family=Berg, given=Jo, prefix=van der`.
        pairs = (part.partition("=") for part in split_tex_string(typed, ","))
        parts = {name.strip(): value.strip().strip('"') for name, _, value in pairs}
        family = f"{parts.get('prefix', '')} {parts.get('family', '')}".strip()
        return Name(parts.get("given") or parts.get("given-i", ""), family, parts.get("suffix", ""))
    person = Person(typed.strip(", "))
    return Name(
        " ".join(person.bibtex_first_names),
        " ".join(person.prelast_names + person.last_names),
        " ".join(person.lineage_names),
    )


def joined(names: list[str]) -> str:
    if names[-1] == "others":
        return f"{', '.join(names[:-1])} et al."
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))

"""How marks look where a look can show a result: colours, dashes, markers, weights and sizes.

A look is written as its value, after the names that it goes by: `red(#ff0000)`, `C1(#e69500)`,
`x2(3.6)`, `dashed`. Some names are roles, which say how the value follows from the style: the
second colour of its cycle, or twice its line width. Under one style only values are compared.
When the style has changed, a look that has kept its role is the same look.
"""

import math
import re
from collections.abc import Iterator

from standarderror.generator.model.frozen import Frozen
from standarderror.generator.outputs.figure.plot import DEFAULT, Look, Looks, Style
from standarderror.generator.outputs.figure.spelling import from_text, to_text
from standarderror.generator.outputs.figure.tolerance import sketched_looks_differ

# Of 255 in red, green or blue. Noise can move a colour one step along a colour map, and the
# largest step of matplotlib's smooth maps is smaller than this.
_SAME_COLOUR = 8
_SAME_SIZE = 0.01
_RUN = re.compile(r"(?:([1-9]\d{0,14})\*)?(?:([\w/:.+-]*)\((\S*)\)|([\w#.,+-]+))")
_BARE = re.compile(r"[\w#.,+-]+")
_COLOURS = re.compile(r"#[0-9a-f]{6}(,#[0-9a-f]{6})*")
_SIZE = re.compile(r"\d+(\.\d+)?(e[+-]\d+)?")
_ROLE = re.compile(rf"{DEFAULT}|C\d+|map\d+|x[\d.e+-]+")
_CYCLE = re.compile(r"C\d+")
_SKETCHED = "; "
_MOST_NAMED = 6


def spell_looks(looks: Looks) -> str:
    """Runs such as `3*red(#ff0000) C0(#1f77c4) red`: a look that comes again is only named."""
    known: dict[str, Look] = {}

    def spell(count: int, look: Look) -> str:
        bare = not look.names and _BARE.fullmatch(look.value)
        text = look.value if bare else f"{'/'.join(look.names)}({look.value})"
        if look.names and look.names[0] != DEFAULT:
            text = look.names[0] if known.get(look.names[0]) == look else text
            known[look.names[0]] = look
        return text if count == 1 else f"{count}*{text}"

    runs = " ".join(spell(*run) for run in looks.runs)
    return runs + _SKETCHED + to_text(looks.sketch, 100) if looks.sketch else runs


def read_looks(text: str) -> Looks:
    """Raises ValueError for text that `spell_looks` did not write."""
    listed, _, sketch = text.partition(_SKETCHED)
    runs = []
    known: dict[str, Look] = {}
    for word in listed.split():
        if not (found := _RUN.fullmatch(word)):
            raise ValueError(f"{word} is not a colour or another look")
        names = tuple(found[2].split("/")) if found[2] else ()
        look = known.get(found[4]) or Look(found[4] or found[3], names)
        if names and names[0] != DEFAULT:
            known[names[0]] = look
        runs.append((int(found[1] or 1), look))
    if not runs and not sketch:
        raise ValueError("a look is empty")
    return Looks(tuple(runs), from_text(sketch) if sketch else None)


class LookComparison(Frozen):
    """A comparison of marks' looks, such as colours, between two style sheets.

    `turns` is the most colours drawn from the cycle.
    """

    old: Style
    new: Style
    turns: int

    def change(self, old: Looks, new: Looks) -> str:
        """Which marks changed, and from what to what. Empty if none did."""
        if not (old.runs and new.runs):
            if old.sketch and new.sketch and not sketched_looks_differ(old.sketch, new.sketch):
                return ""
            if old.runs or new.runs:
                return f"was {_in_brief(old)}, now {_in_brief(new)}"
            return "changed for some of its many marks"
        # A single look stands for any number of marks.
        count = max(old.count, new.count)
        if old.count != new.count and min(old.count, new.count) > 1:
            return f"was {_in_brief(old)}, now {_in_brief(new)}"
        changes = [
            f"{_marks(start, end, count)}was {_name(was, now)}, now {_name(now, was)}"
            for start, end, was, now in _side_by_side(old, new, count)
            if not self._same(was, now)
        ]
        more = len(changes) - _MOST_NAMED
        return "; ".join(changes[:_MOST_NAMED]) + (f"; and {more} more" if more > 0 else "")

    def _same(self, old: Look, new: Look) -> bool:
        if _near(old.value, new.value):
            return True
        if self.old == self.new:
            return False
        was, now = ({*filter(_ROLE.fullmatch, (*look.names, look.value))} for look in (old, new))
        # A short cycle starts again sooner: the eighth line is C7 in one style and C0 in another.
        return bool(was & now) or any(
            was & {f"C{turn}", f"C{turn % self.old.cycle}"}
            and now & {f"C{turn}", f"C{turn % self.new.cycle}"}
            for turn in range(max(self.turns, self.old.cycle, self.new.cycle))
        )


def _near(old: str, new: str) -> bool:
    if _COLOURS.fullmatch(old) and _COLOURS.fullmatch(new) and len(old) == len(new):
        was, now = (bytes.fromhex(re.sub("[#,]", "", text)) for text in (old, new))
        return all(abs(a - b) <= _SAME_COLOUR for a, b in zip(was, now, strict=True))
    if _SIZE.fullmatch(old) and _SIZE.fullmatch(new):
        return math.isclose(float(old), float(new), rel_tol=_SAME_SIZE, abs_tol=0.002)
    return old == new


def _side_by_side(old: Looks, new: Looks, count: int) -> Iterator[tuple[int, int, Look, Look]]:
    """Each stretch of marks over which neither the old look nor the new one varies."""

    def starts(looks: Looks) -> dict[int, Look]:
        found, start = {}, 0
        for length, look in looks.runs:
            found[start] = look
            start += length
        return found

    before, after = starts(old), starts(new)
    edges = sorted({*before, *after})
    was, now = before[0], after[0]
    for start, end in zip(edges, [*edges[1:], count], strict=True):
        was, now = before.get(start, was), after.get(start, now)
        yield start, end, was, now


def _marks(start: int, end: int, count: int) -> str:
    if end - start == count:
        return ""
    return f"of mark {end} " if end - start == 1 else f"of marks {start + 1} to {end} "


def _name(look: Look, other: Look | None = None) -> str:
    """The name that the author would know it by, unless `other` goes by that name too."""
    known = [name for name in look.names if not _ROLE.fullmatch(name)]
    known += filter(_CYCLE.fullmatch, look.names)
    return known[0] if known and not (other and known[0] in other.names) else look.value


def _in_brief(looks: Looks) -> str:
    names = list(dict.fromkeys(_name(look) for _, look in looks.runs))
    if len(names) == 1:
        return f"all {names[0]}"
    return f"{' and '.join(names[:_MOST_NAMED])} on {looks.count} marks" if names else "mixed"

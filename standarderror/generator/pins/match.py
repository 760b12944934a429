"""Which pin belongs to which result.

Each round pairs, among what is left, the pins and findings that share a key. The sure keys come
first; then equal values; then guesses, which decide only how a change is shown. Every round
takes linear time.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from itertools import islice

from standarderror.generator.outputs.text.numbers import wording
from standarderror.generator.pins.compare import same_items
from standarderror.generator.pins.model import Drawing, Finding, Pin, texts_in
from standarderror.generator.pins.variables import nameless, variables_in

# Equality within a tolerance has no hash, so each result tries this many like pins.
CANDIDATES = 32

Key = Callable[[int], Hashable]
Pairs = Iterable[tuple[int, int]]
Pairing = Callable[[list[int], list[int]], Pairs]


def match(
    pins: Sequence[Pin], findings: Sequence[Finding], names: Collection[str]
) -> dict[int, int]:
    """For each finding that has a pin, by their indexes. `names` are those in the code now."""
    matcher = _Matcher(pins, findings)
    matcher.by_identity()
    matcher.by_value()
    if all(finding.known for finding in findings):
        matcher.by_likeness(names)
    return matcher.pin_of


class _Matcher:
    def __init__(self, pins: Sequence[Pin], findings: Sequence[Finding]) -> None:
        self.pins = pins
        self.findings = findings
        self.pin_of: dict[int, int] = {}

    def by_identity(self) -> None:
        pins, findings = self.pins, self.findings
        self._round_on(lambda pin: pin.label or None, self._by_occurrence)
        self._round(lambda p: pins[p].key, lambda f: findings[f].keys[0], self._by_occurrence)
        self._round(lambda p: pins[p].key, lambda f: findings[f].keys[1], self._by_occurrence)

    def by_value(self) -> None:
        self._round_on(lambda pin: (_form(pin), _content(pin)), self._by_equality)
        self._round_on(lambda pin: (_form(pin), _outline(pin)), self._by_equality)
        self._by_traded_forms()
        self._round_on(_content, self._by_equality)
        self._round_on(_outline, self._by_equality)

    def _by_traded_forms(self) -> None:
        """If r[0] and r[1] became s[0] and s[1], equal values must not pair r[0] with s[1]."""
        pins, findings, taken = self.pins, self.findings, set(self.pin_of.values())
        old = [pin for p, pin in enumerate(pins) if p not in taken]
        new = [finding.pin for f, finding in enumerate(findings) if f not in self.pin_of]
        kept = (set(map(_form, old)) & set(map(_form, new))) - {None}
        self._round_on(
            lambda pin: _form(pin) if len(kept) > 1 and _form(pin) in kept else None, zip
        )

    def by_likeness(self, names: Collection[str]) -> None:
        """Edited blocks, and values whose format was edited or whose variable was renamed."""
        pins, findings = self.pins, self.findings
        self._round_on(lambda pin: pin.key.rsplit(":", 1)[0] if pin.kind == "value" else None, zip)
        renamed = [any(name not in names for name in variables_in(pin.key)) for pin in pins]
        self._round(
            lambda p: _form(pins[p]) if renamed[p] else None, lambda f: _form(findings[f].pin), zip
        )
        old_gaps = _gaps(len(pins), {p: p for p in self.pin_of.values()})
        new_gaps = _gaps(len(findings), self.pin_of)

        def in_place(likeness: Callable[[Pin], Hashable], pair: Pairing = zip) -> None:
            self._round(
                lambda p: (old_gaps[p], likeness(pins[p])) if pins[p].kind == "block" else None,
                lambda f: (new_gaps[f], likeness(findings[f].pin)),
                pair,
            )

        in_place(_outline)
        self._round_on(lambda pin: _outline(pin) if pin.kind == "block" else None, zip)
        in_place(lambda pin: bool(pin.items))
        # A block that shows nothing now. Those that never did tend to come first.
        in_place(lambda pin: True, lambda old, new: zip(old[::-1], new[::-1], strict=False))

    def _round_on(self, key: Callable[[Pin], Hashable], pair: Pairing) -> None:
        self._round(lambda p: key(self.pins[p]), lambda f: key(self.findings[f].pin), pair)

    def _round(self, old_key: Key, new_key: Key, pair: Pairing) -> None:
        taken = set(self.pin_of.values())
        old, new = defaultdict(list), defaultdict(list)
        for p, pin in enumerate(self.pins):
            if p not in taken and (key := old_key(p)) is not None:
                old[pin.kind, key].append(p)
        for f, finding in enumerate(self.findings if old else ()):
            if f not in self.pin_of:
                new[finding.pin.kind, new_key(f)].append(f)
        for shared, candidates in old.items():
            self.pin_of.update((f, p) for p, f in pair(candidates, new[shared]))

    def _same(self, p: int, f: int) -> bool:
        finding = self.findings[f]
        return same_items(self.pins[p].items, finding.pin.items, finding.tolerance)

    def _by_occurrence(self, old: list[int], new: list[int]) -> Pairs:
        """The nth with the nth, unless uses were only added or only removed."""
        if len(old) != len(new):
            # Of two blocks with the same code, one may show nothing.
            new = [
                f for f in new if self.findings[f].pin.items or not self.findings[f].known
            ] or new
        if len(old) < len(new):
            return _aligned(old, new, self._same)
        if len(old) > len(new):
            return [(p, f) for f, p in _aligned(new, old, lambda f, p: self._same(p, f))]
        return zip(old, new, strict=True)

    def _by_equality(self, old: list[int], new: list[int]) -> Iterator[tuple[int, int]]:
        waiting = deque(old)
        for f in new:
            for p in islice(waiting, CANDIDATES):
                if self._same(p, f):
                    waiting.remove(p)
                    yield p, f
                    break


def _aligned(few: list[int], many: list[int], same: Callable[[int, int], bool]) -> Pairs:
    """Pair all of `few`, in order: with equals if that can be done, else from both ends."""
    rest = iter(many)
    equals = [(one, other) for one in few for other in islice((o for o in rest if same(one, o)), 1)]
    if len(equals) == len(few):
        return equals
    tail = 0
    while tail < len(few) and same(few[-1 - tail], many[-1 - tail]):
        tail += 1
    return zip(few, many[: len(few) - tail] + many[len(many) - tail :], strict=True)


def _gaps(length: int, anchors: dict[int, int]) -> list[int]:
    """For each position, the last paired pin at or before it."""
    gaps = [-1]
    for position in range(length):
        gaps.append(anchors.get(position, gaps[-1]))
    return gaps[1:]


def _form(pin: Pin) -> str | None:
    return nameless(pin.key) if pin.kind == "value" else None


def _content(pin: Pin) -> Hashable:
    return repr([item.data if isinstance(item, Drawing) else item for item in pin.items])


def _outline(pin: Pin) -> Hashable:
    """What is left of a result without its numbers."""
    return tuple((type(item).__name__, *map(wording, texts_in(item))) for item in pin.items)

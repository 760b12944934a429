"""Pairs pins with results, and says where it could not be sure.

Each round groups what is left by one kind of evidence. Equal outputs are no evidence where two
results could have traded them. Every round takes linear time.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import accumulate

from standarderror.generator.pins.leeway.excuse import excused
from standarderror.generator.pins.pin import Candidate, Pin

Group = tuple[list[int], list[int]]


def is_same(pinned: Pin, candidate: Candidate) -> bool:
    return _names(pinned) == _names(candidate.pin) and all(
        new.matches(old, candidate.tolerance)
        for old, new in zip(pinned.outputs, excused(pinned, candidate), strict=True)
    )


class Matching:
    """The pairing of a run's results with their pins.

    `pin_of` has each candidate's pin, by index. An `unsure` one always needs approval.
    """

    def __init__(self, pins: Sequence[Pin], candidates: Sequence[Candidate]) -> None:
        self._pins, self._candidates = pins, candidates
        self.pin_of: dict[int, int] = {}
        self.unsure: set[int] = set()

        self._in_order(self._by(lambda pin: pin.label or None))
        self._in_order(self._by(lambda pin: (pin.key, pin.near)))
        # Pair values by their sentence, even if the expression changed: that is a drift.
        self._in_order(self._by(lambda pin: pin.near or None if pin.subject == "value" else None))
        for surest_first in (0, 1):
            for old, new in self._by_key(surest_first):
                self._pair_uses(old, new)
        self._in_order(self._by(lambda pin: pin.near or None if pin.outputs else None))
        if all(candidate.was_run for candidate in candidates):
            for old, new in self._by(lambda pin: None if pin.subject == "file" else _names(pin)):
                self._pair_equals(old, new)
            self._guess_blocks()

    def _pair_uses(self, old: list[int], new: list[int]) -> None:
        """The nth use of one expression or code has the nth pin, unless their number changed."""
        if len(old) != len(new):
            # Of two blocks with the same code, one may show nothing.
            each = self._candidates
            new = [c for c in new if each[c].pin.outputs or not each[c].was_run] or new
        if len(old) != len(new) and not self._pair_equals(old, new):
            self.unsure.update(new)
            taken = {self.pin_of[c] for c in new if c in self.pin_of}
            old, new = [p for p in old if p not in taken], [c for c in new if c not in self.pin_of]
        self.pin_of.update(zip(new, old, strict=False))

    def _pair_equals(self, old: list[int], new: list[int]) -> bool:
        """True if all are alike, so that no trade could show. Else equals are paired as unsure."""
        pins = [self._pins[p] for p in old]
        if len(set(map(_content, pins))) == 1 and all(
            is_same(pins[0], self._candidates[c]) for c in new
        ):
            self.pin_of.update(zip(new, old, strict=False))
            return True
        waiting = defaultdict(list)
        for p in reversed(old):
            waiting[_content(self._pins[p])].append(p)
        for c in new:
            if equals := waiting[_content(self._candidates[c].pin)]:
                self.pin_of[c] = equals.pop()
        if not self.pin_of.keys().isdisjoint(new):
            self.unsure.update(new)
        return False

    def _guess_blocks(self) -> None:
        """Only for the report: a leftover pin is shown against a block in the same stretch."""
        taken = set(self.pin_of.values())
        old_stretch = _stretches((p if p in taken else None) for p in range(len(self._pins)))
        new_stretch = _stretches(map(self.pin_of.get, range(len(self._candidates))))
        for old, new in self._groups(
            lambda p: old_stretch[p] if self._pins[p].subject == "block" else None,
            new_stretch.__getitem__,
        ):
            # Pair blocks with output first. Then the later silent ones: early ones are set-up.
            shown = [c for c in new if self._candidates[c].pin.outputs]
            silent = [c for c in reversed(new) if not self._candidates[c].pin.outputs]
            guesses = dict(zip(shown + silent, old, strict=False))
            self.pin_of |= guesses
            self.unsure.update(guesses)

    def _in_order(self, groups: Iterable[Group]) -> None:
        for old, new in groups:
            if len(old) == len(new):
                self.pin_of.update(zip(new, old, strict=True))

    def _by(self, evidence: Callable[[Pin], Hashable]) -> Iterator[Group]:
        return self._groups(
            lambda p: evidence(self._pins[p]), lambda c: evidence(self._candidates[c].pin)
        )

    def _by_key(self, which: int) -> Iterator[Group]:
        return self._groups(lambda p: self._pins[p].key, lambda c: self._candidates[c].keys[which])

    def _groups(
        self, of_pin: Callable[[int], Hashable], of_candidate: Callable[[int], Hashable]
    ) -> Iterator[Group]:
        """The unpaired pins and candidates that share evidence. None is no evidence."""
        taken = set(self.pin_of.values())
        old, new = defaultdict(list), defaultdict(list)
        for p, pin in enumerate(self._pins):
            if p not in taken and (evidence := of_pin(p)) is not None:
                old[pin.subject, evidence].append(p)
        for c, candidate in enumerate(self._candidates if old else ()):
            if c not in self.pin_of:
                new[candidate.pin.subject, of_candidate(c)].append(c)
        return ((old[shared], new[shared]) for shared in old if shared in new)


def _stretches(pins: Iterable[int | None]) -> Sequence[int | None]:
    """For each position, the last paired pin at or before it; -1 before the first."""
    return list(accumulate(pins, lambda last, pin: last if pin is None else pin, initial=-1))[1:]


def _names(pin: Pin) -> tuple[str, ...]:
    return tuple(output.name for output in pin.outputs)


def _content(pin: Pin) -> str:
    return repr([output.to_pin() for output in pin.outputs])

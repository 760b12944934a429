"""A script that also reports where randomness enters, and what each value and claim saw."""

import ast
import contextlib
import hashlib
import os
import pickle
import random
import sys
from collections.abc import Callable
from typing import Any

from standarderror.generator.kernel.channel import Channel
from standarderror.generator.kernel.claims import KEEP
from standarderror.generator.kernel.script import Script
from standarderror.generator.kernel.seeds.unshifted import unshifted_generators
from standarderror.generator.run.child.standarderror_seeds.places import PLACES
from standarderror.generator.run.variation import Evidence

_AFTER = "__standarderror_after__"
# To tell two runs of a claim over a long list apart, compare only this many of its operands.
MAX_OPERANDS = 1000
# The Mersenne Twister fills its state from a seed with this multiplier.
_SEEDING_MULTIPLIER = 1812433253


class VariedScript(Script):
    """The script of a run under other seeds. `log` grows with each seed that is shifted."""

    def __init__(self, path: str, root: str, channel: Channel, log: str) -> None:
        super().__init__(path, root, channel)
        self._log = os.open(log, os.O_RDONLY)
        self._state = self._random_state()
        self._drawing: list[int] = []
        self._has_drawn = False
        self._own_modules: dict[str, str] = {}
        self._unshifted: tuple[int, tuple[str, ...]] = (0, ())
        self.namespace[_AFTER] = self._after_statement

    def run(self, tree: ast.Module | ast.Expression) -> Any:
        self._drawing, seen = [], hashlib.sha256()
        if isinstance(tree, ast.Module):
            try:
                return super().run(_reporting_each_statement(tree))
            finally:
                self._channel.send(Evidence(tuple(self._drawing)))
        if keep := self.namespace.get(KEEP):
            self.namespace[KEEP] = _also_digesting(keep, seen)
        result = super().run(tree)
        _digest(result, seen)
        self._after_statement(0)
        # Before any randomness, what differs between runs is not a seed's doing: a timing, say.
        digest = seen.hexdigest() if self._has_drawn or _has_started_workers() else ""
        self._channel.send(Evidence(tuple(self._drawing), digest, self._not_shifted()))
        return result

    def _after_statement(self, number: int) -> None:
        before, self._state = self._state, self._random_state()
        if before != self._state:
            self._drawing.append(number)
            self._has_drawn = True

    def _random_state(self) -> tuple[object, ...]:
        """Changes when a seed is shifted in any process, or a global generator is drawn from."""
        drawn = None
        if numpy_random := sys.modules.get("numpy.random"):
            state = numpy_random.get_state(legacy=False)["state"]
            # Ignore a state that nothing has drawn from, so that importing numpy is no draw.
            if not _is_freshly_seeded(state):
                drawn = pickle.dumps(state)
        return os.lseek(self._log, 0, os.SEEK_END), random.getstate(), drawn

    def _not_shifted(self) -> tuple[str, ...]:
        blocks = [each.code for each in self.instructions[: self.current] if each.kind == "block"]
        if self._unshifted[0] != len(blocks):
            self._unshifted = len(blocks), unshifted_generators(blocks, self._own_modules)
        return self._unshifted[1]


def _is_freshly_seeded(state: dict[str, Any]) -> bool:
    """The first draw rewrites every word. The position cannot tell: it recurs every 312 draws."""
    if "pos" not in state:  # the code set another kind of generator
        return False
    first, second = map(int, state["key"][:2])
    return second == (_SEEDING_MULTIPLIER * (first ^ first >> 30) + 1) % 2**32


def _has_started_workers() -> bool:
    """Their draws from their own global generators cannot be seen from here."""
    return any(not asker.startswith("thread ") for asker in PLACES.process.turns)


def _reporting_each_statement(tree: ast.Module) -> ast.Module:
    body: list[ast.stmt] = []
    for number, statement in enumerate(tree.body):
        body.append(statement)
        # Nothing but these may stand before an import from `__future__`.
        match statement:
            case ast.ImportFrom(module="__future__") | ast.Expr(ast.Constant()):
                continue
        call = ast.Expr(ast.Call(ast.Name(_AFTER, ast.Load()), [ast.Constant(number)], []))
        body.append(ast.fix_missing_locations(ast.copy_location(call, statement)))
    return ast.Module(body, [])


def _also_digesting(keep: Callable[[str, object], object], seen: Any) -> Callable[..., object]:
    calls = iter(range(MAX_OPERANDS))

    def keep_and_digest(source: str, value: object) -> object:
        if next(calls, None) is not None:
            _digest(value, seen)
        return keep(source, value)

    return keep_and_digest


def _digest(value: object, seen: Any) -> None:
    with contextlib.suppress(Exception):  # such as a generator: it counts as unchanged
        seen.update(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))

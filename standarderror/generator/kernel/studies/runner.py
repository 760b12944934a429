"""Reusing the results of `@study` calls.

A result stands in for a call when three things are as they were: the blocks up to and including
the calling one; the function, its arguments and the globals that it can reach; and everything
that the lecture had depended on by the end of the call. Under the `seed` setting, the generators
that it makes must also be due the same seeds.
"""

import contextlib
import importlib
import io
import pickle
import random
import sys
import threading
from collections import Counter
from collections.abc import Callable
from typing import Any

from standarderror.generator.files import digest_of
from standarderror.generator.kernel.channel import Channel
from standarderror.generator.kernel.display.screen import Screen
from standarderror.generator.kernel.failures import Refusal, headline
from standarderror.generator.kernel.script import Script
from standarderror.generator.kernel.studies.fingerprint import Fingerprint
from standarderror.generator.kernel.studies.process_state import StateWatch
from standarderror.generator.kernel.tracking.tracker import Tracker
from standarderror.generator.run.child.standarderror_seeds.places import PLACES
from standarderror.generator.run.job import Study
from standarderror.generator.run.protocol import StudyBegan, StudyEnded, StudyReused


class Studies:
    """The runner behind `@study` in a lecture's process."""

    def __init__(
        self,
        script: Script,
        tracker: Tracker,
        screen: Screen,
        channel: Channel,
        studies: tuple[Study, ...],
    ) -> None:
        self._screen = screen
        self._script, self._tracker, self._channel = script, tracker, channel
        self._known = {study.key: study for study in studies}
        self._calls: Counter[str] = Counter()
        self._running = False

    def __call__(
        self, function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> Any:
        in_main_thread = threading.current_thread() is threading.main_thread()
        if self._running or not in_main_thread or not self._channel.connected:
            return function(*args, **kwargs)
        name = getattr(function, "__name__", repr(function))
        reach, arguments = Fingerprint(function), Fingerprint((args, kwargs))
        key = self._key(name, reach, arguments)
        known, turns = self._known.get(key), PLACES.current.turns
        if (
            known
            and all(turns[asker] == before for asker, before, _ in known.turns)
            and self._tracker.adopt(known)
        ):
            turns.update({asker: after - before for asker, before, after in known.turns})
            for module in known.imported:  # later blocks may rely on what an import sets up
                with contextlib.suppress(ImportError):
                    importlib.import_module(module)
            self._channel.send(StudyReused(key, self._script.line_now()))
            return pickle.loads(known.value)

        self._channel.send(StudyBegan(name, self._script.line_now()))
        random_state, page = _random_state(), self._page()
        turns_before = turns.copy()
        written_before = len(self._tracker.written())
        state = StateWatch(reach.names | arguments.names, self._tracker.paused)
        self._running = True
        try:
            value = _pickled(state.call(lambda: function(*args, **kwargs)), name)
        finally:
            self._running = False
        if arguments.changed():
            raise Refusal(
                f"the study {name}() changes its arguments",
                "Have it work on a copy. Pass a seed in place of a random generator, "
                "and a list in place of an iterator.",
            )
        if _random_state() != random_state:
            raise Refusal(
                f"the study {name}() advances global random state",
                "Give it a generator of its own: rng = numpy.random.default_rng(seed). "
                "Give estimators and splitters a random_state.",
            )

        if reach.changed() or state.changed or page != self._page():
            self._channel.send(StudyEnded(None))
            self._script.warn(
                f"the study {name}() draws, or changes a global or a setting, "
                "so it runs every time",
                self._script.line_now(),
                name,
            )
        else:
            produced = self._tracker.written()[written_before:]
            dependencies, written = self._tracker.study_trace(produced, self._script.current)
            taken = tuple((each, turns_before[each], turns[each]) for each in turns - turns_before)
            imported, used = tuple(state.imported), self._tracker.used_by_step()
            study = Study(key, name, value, dependencies, written, imported, taken, used)
            self._channel.send(StudyEnded(study))
        # A copy, as a reused result would be.
        return pickle.loads(value)

    def _key(self, name: str, *inputs: Fingerprint) -> str:
        # Inline values can reach a study only through its inputs, provided that those are known.
        code = [
            instruction.code
            for instruction in self._script.instructions[: self._script.current + 1]
            if instruction.kind == "block" or not all(each.complete for each in inputs)
        ]
        seed = self._script.instructions[0].seed
        call = digest_of(code, name, [each.digest for each in inputs], seed)
        self._calls[call] += 1
        return f"{call}-{self._calls[call]}"

    def _page(self) -> tuple[object, ...]:
        """What has been drawn or captured so far, which a reused result would not add to."""
        captured = isinstance(sys.stdout, io.StringIO) and sys.stdout.tell()
        return captured, self._screen.count, self._screen.figures.drawn()


def _pickled(value: object, name: str) -> bytes:
    try:
        return pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    except Exception as error:
        raise Refusal(
            f"the study {name}() returns a value that cannot be pickled ({headline(error)})",
            "Return plain data, such as numbers, lists, dictionaries, arrays and data frames.",
        ) from None


def _random_state() -> bytes:
    # Loaded now, so that a study's first use of it shows as a change.
    import numpy.random

    states = [random.getstate(), numpy.random.get_state()]
    if torch := sys.modules.get("torch"):
        states.append(torch.get_rng_state().tolist())
    return pickle.dumps(states)

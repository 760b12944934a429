"""Patches at the few points through which every seed of numpy and of `random` passes.

They lie below the public names, so it makes no difference how the code imported those.
"""

import _random
import gc
import os
import random
import sys
import threading
from collections.abc import Callable
from typing import Any

from .places import PLACES, asking_module, number, package_is_loading


class Generators:
    """The hooks that seed each unseeded generator and, with a `shift`, change every seed.

    A shift flips the same bits of each seed, so equal seeds stay equal and different ones stay
    different. Each shifted seed adds a byte to the file `log`, from whichever process.
    """

    def __init__(self, seed: int | None, shift: int, log: str) -> None:
        self._seed, self._has_setting = seed or 0, seed is not None
        # By the module's name: whether the code itself last seeded its global state.
        self._seeded_by_code: dict[str, bool] = {}
        self._mask = shift and (number(f"shift {shift}", 32) or 1)
        self._log = os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT) if shift else -1
        self._local = threading.local()
        self._is_seeding_globals = False

    def seed_global_states(self, *modules: Any) -> None:
        """Of `modules`, or else of those that are loaded."""
        place = PLACES.process.name
        seed = self._seed if place == str(self._seed) else number(place, 32)
        self._is_seeding_globals = True
        try:
            for module in modules or filter(None, (random, sys.modules.get("numpy.random"))):
                # With no `seed` setting, a worker keeps what the code seeded, as in a build.
                if self._has_setting or not self._seeded_by_code.get(module.__name__):
                    module.seed(seed)
        finally:
            self._is_seeding_globals = False

    def adapt_random(self) -> None:
        native: Any = _random.Random
        seed = native.seed

        def seed_adapted(generator: Any, value: Any = None) -> None:
            if generator is vars(random)["_inst"]:
                self._note_global_seed("random", value)
            if value is None:
                asker = asking_module()
                # The standard library's own generators make names, such as of temporary files.
                if asker.partition(".")[0] in sys.stdlib_module_names or package_is_loading():
                    return seed(generator, None)  # type: ignore[no-any-return]
                value = number(PLACES.current.take_turn(f"random {asker}"), 128)
            if mask := self._mask_to_use():
                # As `random` itself turns a seed into a whole number.
                whole = abs(value) if isinstance(value, int) else hash(value) % 2**64
                value = whole ^ mask
            seed(generator, value)
            return None

        native.seed = seed_adapted

    def adapt_numpy(self, numpy_random: Any) -> None:
        entropy = numpy_random.bit_generator.randbits

        def next_seed(bits: int) -> int:
            if package_is_loading():
                return int(entropy(bits))
            return number(PLACES.current.take_turn(asking_module()), bits)

        numpy_random.bit_generator.randbits = next_seed
        if self._mask:
            self._shift_seed_sequences(numpy_random.bit_generator)
            self._shift_legacy_seeds(numpy_random)
            self._shift_philox_keys(numpy_random)
        self.seed_global_states(numpy_random)

    def _note_global_seed(self, module: str, seed: object) -> None:
        self._seeded_by_code[module] = seed is not None and not self._is_seeding_globals

    def _mask_to_use(self) -> int:
        if self._is_seeding_globals or not self._mask:
            return self._mask
        # Copying a generator makes a new one, and then sets its state.
        if package_is_loading() or asking_module() in ("numpy.random._pickle", "copy"):
            return 0
        os.write(self._log, b".")
        return self._mask

    def _shift_seed_sequences(self, bit_generator: Any) -> None:
        to_words = bit_generator._coerce_to_uint32_array

        def shifted_words(entropy: Any) -> Any:
            if getattr(self._local, "inside", False):  # it calls itself for each item of a list
                return to_words(entropy)
            self._local.inside = True
            try:
                words = to_words(entropy).copy()
            finally:
                self._local.inside = False
            # Only the first word: numpy pads with zeros, so 5 and [5, 0] are the same seed.
            if len(words):
                words[0] ^= words.dtype.type(self._mask_to_use())
            return words

        bit_generator._coerce_to_uint32_array = shifted_words

    def _shift_legacy_seeds(self, numpy_random: Any) -> None:
        """Those of `RandomState` and `numpy.random.seed`, which make no `SeedSequence`."""
        seed_as_given = numpy_random.MT19937._legacy_seeding

        def seed_shifted(generator: Any, seed: Any) -> None:
            seed_as_given(generator, seed)  # which refuses a bad seed in numpy's own words
            if generator is numpy_random.get_bit_generator():
                self._note_global_seed("numpy.random", seed)
            if seed is not None:
                seed_as_given(generator, self._shifted(seed))

        _set_on_native_class(numpy_random.MT19937, "_legacy_seeding", seed_shifted)

    def _shift_philox_keys(self, numpy_random: Any) -> None:
        """`Philox(key=...)` takes its key in place of a seed."""
        shifted, original = self._shifted, numpy_random.Philox

        def start(generator: Any, seed: Any = None, counter: Any = None, key: Any = None) -> None:
            original.__init__(generator, seed, counter, key if key is None else shifted(key))

        members = {"__init__": start, "__module__": original.__module__}
        numpy_random.Philox = numpy_random._philox.Philox = type("Philox", (original,), members)

    def _shifted(self, seed: Any) -> Any:
        """A whole number, or a sequence of them."""
        seed = seed.squeeze().tolist() if hasattr(seed, "tolist") else seed
        if isinstance(seed, int):
            return seed ^ self._mask_to_use()
        first, *rest = map(int, seed)
        return [first ^ self._mask_to_use(), *rest]


def _set_on_native_class(kind: type, name: str, method: Callable[..., None]) -> None:
    """`setattr` refuses, and a subclass would not reach the generators that exist already."""
    import ctypes

    gc.get_referents(vars(kind))[0][name] = method
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(kind))

"""A digest of objects, and of all the author's code and globals that they can reach."""

import copyreg
import dis
import functools
import hashlib
import io
import os
import pickle
import sys
import types
from collections.abc import Iterator
from typing import Any

from standarderror.generator.kernel.adapters.stand_ins import stand_in
from standarderror.generator.run.child.sitecustomize import is_installed

# What Python itself notes in a class, some of it only on first use.
_CLASS_INTERNALS = {
    *("__dict__", "__weakref__", "__firstlineno__", "__slotnames__", "__annotations__"),
    *("__annotate_func__", "__annotations_cache__", "_abc_impl", "_value2member_map_"),
}
_GLOBAL_ACCESS = {"LOAD_GLOBAL", "STORE_GLOBAL", "DELETE_GLOBAL", "LOAD_NAME"}


class Fingerprint:
    """A value's digest. It is not `complete` if some part hides its state, as a connection does."""

    def __init__(self, value: object) -> None:
        self._value = value
        self._first = _Hasher(set(sys.modules), {})
        self.digest = self._first.take(value)
        self.complete = self._first.complete
        # Every name and short string in the author's code that is within reach.
        self.names = self._first.names

    def changed(self) -> bool:
        """Modules that were loaded since, and caches that were filled, are no change."""
        return _Hasher(self._first.loaded, self._first.filled).take(self._value) != self.digest


class _Hasher(pickle.Pickler):
    """A pickler that writes to a hash. It hashes the author's code without line numbers."""

    def __init__(self, loaded: set[str], filled: dict[int, tuple[object, set[str]]]) -> None:
        # The modules, and each object's private attributes, that there were at first sight.
        self.loaded, self.filled = loaded, filled
        self.complete = True
        self._hash = hashlib.sha256()
        self._modules: list[types.ModuleType] = []
        self.names: set[str] = set()
        super().__init__(types.SimpleNamespace(write=self._hash.update), protocol=5)

    def take(self, value: object) -> str:
        try:
            self.dump(value)
            # Of the author's modules, only attributes that some code names can matter.
            taken: set[tuple[str, str]] = set()
            while pending := [each for each in self._attributes() if each[0] not in taken]:
                taken.update(name for name, _ in pending)
                self.dump(pending)
        except Exception:
            self.complete = False
        return self._hash.hexdigest()

    def persistent_id(self, value: Any) -> list[object] | None:
        """Sort each set, whose order may follow memory addresses."""
        if type(value) in (set, frozenset):
            return sorted(value, key=lambda each: repr(getattr(each, "__qualname__", each)))
        return None

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, types.ModuleType):
            if _is_local(value.__name__):
                self._modules.append(value)
            return _by_content(value.__name__)
        if isinstance(value, types.CodeType):
            strings = (each for each in value.co_consts if isinstance(each, str))
            self.names.update(value.co_names, filter(str.isidentifier, strings))
            return _by_content(value.co_code, value.co_consts, value.co_names)
        if (parts := stand_in(value)) is not None:
            return _by_content(type(value), parts)
        if isinstance(value, types.FunctionType):
            return _function(value)
        if isinstance(value, type):
            return _class(value)
        return self._instance(value)

    def _attributes(self) -> Iterator[tuple[tuple[str, str], object]]:
        for module in self._modules:
            for name in sorted(self.names & vars(module).keys()):
                found = vars(module)[name]
                new = isinstance(found, types.ModuleType) and found.__name__ not in self.loaded
                if not new and not name.startswith("__"):
                    yield (module.__name__, name), found

    def _instance(self, value: Any) -> Any:
        reduce = copyreg.dispatch_table.get(type(value))
        try:
            reduced: Any = reduce(value) if reduce else value.__reduce_ex__(5)
        except Exception:
            self.complete = False
            # There is no telling how far these have been read or written.
            moves = isinstance(value, types.GeneratorType | io.IOBase) and value is not sys.stderr
            return _by_content(type(value).__name__, moves and os.urandom(8))
        if isinstance(reduced, str):
            return NotImplemented
        make, arguments, state, items, pairs = (*reduced, None, None, None)[:5]
        if type(state) is dict or state is None:
            state = self._less_caches(value, state or {}) or None
        return _by_content(make, arguments, state, list(items or ()), list(pairs or ()))

    def _less_caches(self, value: object, state: dict[Any, Any]) -> dict[Any, Any]:
        """Drop private attributes that were empty at first: libraries cache results in them."""
        kind = type(value)
        private = {name for name in state if str(name).startswith("_")}
        now = {name for name in private if state[name] is not None}
        _, filled = self.filled.setdefault(id(value), (value, now))
        caches = set() if _is_local(kind.__module__) else private - filled
        return {
            name: each
            for name, each in state.items()
            if name not in caches
            and not isinstance(getattr(kind, str(name), None), functools.cached_property)
        }


def _function(function: types.FunctionType) -> Any:
    module = function.__globals__.get("__name__", "")
    if not _is_local(module) and "<" not in function.__code__.co_qualname:
        return _by_content(module, function.__qualname__)
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    if not _is_local(module):
        return _by_content(module, function.__qualname__, cells)
    names = sorted(set(_globals(function.__code__)) & function.__globals__.keys())
    used = {name: function.__globals__[name] for name in names if not name.startswith("__")}
    defaults = function.__defaults__, function.__kwdefaults__
    return _by_content(function.__code__, defaults, cells, used, vars(function))


def _class(kind: type) -> Any:
    if kind is object:
        return NotImplemented
    if not _is_local(kind.__module__):
        return _by_content(kind.__module__, kind.__qualname__)
    members = {name: each for name, each in vars(kind).items() if name not in _CLASS_INTERNALS}
    return _by_content(kind.__qualname__, kind.__bases__, members)


def _by_content(*parts: object) -> tuple[Any, ...]:
    # Pass the parts as state. Pickle writes that after memoising the object, so cycles end.
    return object, (), parts


def _is_local(module: str) -> bool:
    file = getattr(sys.modules.get(module), "__file__", None)
    return file is not None and not is_installed(file) and module != "standarderror.study"


def _globals(code: types.CodeType) -> Iterator[str]:
    yield from (each.argval for each in dis.get_instructions(code) if each.opname in _GLOBAL_ACCESS)
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _globals(constant)

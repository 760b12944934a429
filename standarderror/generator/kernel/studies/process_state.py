"""Noticing that a call changed the process: a setting, or an attribute of an installed module."""

import contextlib
import os
import sys
import types
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any

from standarderror.generator.kernel.adapters.interpreter import around_imports
from standarderror.generator.kernel.adapters.settings import current_settings
from standarderror.generator.run.child.sitecustomize import is_installed

# What Python itself notes in a class on first use.
_CLASS_CACHES = {"__slotnames__", "__annotations__", "__annotations_cache__", "_value2member_map_"}
_PLAIN = (bool, int, float, str, tuple, list, dict, set, type(None))


class StateWatch:
    """A check of whether one call `changed` the process, and which modules it `imported`.

    It compares the known settings, and each attribute of an installed module that is among
    `names`. What a package sets up as it is imported is no change.
    """

    def __init__(self, names: set[str], unwatched: Callable[[], AbstractContextManager[None]]):
        self.changed = False
        self.imported: list[str] = []
        self._names = {name for name in names if not name.startswith("__")}
        self._unwatched = unwatched
        self._importing = False
        self._tried: set[str] = set()
        self._before = self._snapshot()

    def call(self, function: Callable[[], Any]) -> Any:
        with around_imports(self._import):
            result = function()
        self._compare()
        return result

    @contextlib.contextmanager
    def _import(self, name: str) -> Iterator[None]:
        # An optional package may be looked for in vain on every turn of a loop.
        if self._importing or name in sys.modules or name in self._tried:
            yield
            return
        self._importing = True
        self._tried.add(name)
        self._compare()
        try:
            yield
            self.imported.append(name)
        finally:
            self._before, self._importing = self._snapshot(), False

    def _compare(self) -> None:
        (settings, members), (settings_now, members_now) = self._before, self._snapshot()
        try:
            self.changed |= members.keys() != members_now.keys() or settings != settings_now
        except ValueError:  # a setting was replaced by an array
            self.changed = True

    def _snapshot(self) -> tuple[dict[str, object], dict[object, object]]:
        """The settings, and objects by place and id. Each is held, so its id stays its own."""
        members: dict[object, object] = {}
        with self._unwatched():
            for place, value in self._attributes():
                members |= {(place, id(each)): each for each in (value, *_members(value))}
            return current_settings(), members

    def _attributes(self) -> Iterator[tuple[tuple[int, str], object]]:
        for module in list(sys.modules.values()):
            space = vars(module) if type(module) is types.ModuleType else {}
            found = self._names & space.keys()
            if not found or not is_installed(space.get("__file__") or os.__file__):
                continue
            for name in found:
                # A module that loads its attributes lazily gains some by being used.
                value = space.get(name)
                if isinstance(value, types.ModuleType) or _is_lazy(space, name, value):
                    continue
                yield (id(space), name), value
                if type(value) is types.MethodType:  # of a hidden object, which holds the setting
                    if type(value.__self__).__module__ != "random":  # which has a check of its own
                        yield (id(value), name), value.__self__
                elif type(value) is types.FunctionType:  # a setter names the global that it sets
                    used = value.__globals__
                    for other in used.keys() & set(value.__code__.co_names):
                        if "cache" not in other.lower() and type(used[other]) in _PLAIN:
                            yield (id(used), other), used[other]


def _is_lazy(space: dict[str, Any], name: str, value: object) -> bool:
    if "__getattr__" not in space or not isinstance(value, type | types.FunctionType):
        return False
    return value.__name__ == name and value.__module__.startswith(space["__name__"].split(".")[0])


def _members(value: Any) -> list[object]:
    """The objects that a container, class or instance holds directly."""
    kind = type(value)
    if kind in (list, set):
        return [*value]
    if kind is dict:
        return [] if value is sys.modules else [*value, *value.values()]
    if issubclass(kind, type):
        return [each for name, each in vars(value).items() if name not in _CLASS_CACHES]
    with contextlib.suppress(AttributeError, TypeError):
        attributes = object.__getattribute__(value, "__dict__")
        return [each for name, each in attributes.items() if "cache" not in name]
    return []

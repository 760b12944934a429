"""Noticing that a call changed the process: a setting, or an attribute of an installed module."""

import contextlib
import importlib
import os
import sys
import types
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Any, Self

from standarderror.generator.run.child.sitecustomize import is_installed


def _pandas_options(pandas: Any) -> object:
    def values(group: Any) -> dict[str, object]:
        return {name: values(v) if isinstance(v, dict) else v for name, v in group.items()}

    return values(pandas.options.d)


def _loggers(logging: Any) -> object:
    loggers = [logging.root, *logging.root.manager.loggerDict.values()]
    tuned = [each for each in loggers if getattr(each, "level", 0) or getattr(each, "handlers", 0)]
    return logging.root.manager.disable, [(each, each.level, each.handlers[:]) for each in tuned]


# The settings that functions change, by the module that holds them.
SETTINGS: dict[str, Callable[[Any], object]] = {
    "os": lambda os: (os.getcwd(), dict(os.environ)),
    "sys": lambda sys: (
        sys.path[:],
        sys.stdout,
        sys.stderr,
        sys.getrecursionlimit(),
        sys.get_int_max_str_digits(),
    ),
    "warnings": lambda warnings: (warnings.filters[:], warnings.showwarning),
    "decimal": lambda decimal: (
        repr(decimal.getcontext()).partition("flags")[::2][0] + repr(decimal.getcontext().traps)
    ),
    "locale": lambda locale: locale.setlocale(locale.LC_ALL),
    "logging": _loggers,
    "csv": lambda csv: (csv.field_size_limit(), csv.list_dialects()),
    "numpy": lambda numpy: (numpy.get_printoptions(), numpy.geterr(), numpy.geterrcall()),
    "scipy.special": lambda special: special.geterr(),
    "pandas": _pandas_options,
    "polars": lambda polars: polars.Config.state(),
    "sklearn": lambda sklearn: sklearn.get_config(),
    "matplotlib": lambda mpl: ({**dict.copy(mpl.rcParams), "backend": None}, list(mpl.colormaps)),
    "torch": lambda torch: (torch.get_default_dtype(), torch.is_grad_enabled()),
}
# What Python itself notes in a class on first use.
_CLASS_CACHES = {"__slotnames__", "__annotations__", "__annotations_cache__", "_value2member_map_"}


class StateWatch:
    """A context that says afterwards whether the code inside it `changed` the process.

    It compares the known settings, and each attribute of an installed module that is among
    `names`. What a package sets up as it is imported is no change.
    """

    def __init__(self, names: set[str], unwatched: Callable[[], AbstractContextManager[None]]):
        self.changed = False
        self._names = {name for name in names if not name.startswith("__")}
        self._unwatched = unwatched
        self._importing = False

    def __enter__(self) -> Self:
        self._before = self._snapshot()
        # Every import of a module that is not yet loaded goes through this function.
        self._bootstrap: Any = vars(importlib)["_bootstrap"]
        self._load = self._bootstrap._find_and_load
        self._bootstrap._find_and_load = self._load_unnoticed
        return self

    def __exit__(self, *_: object) -> None:
        self._bootstrap._find_and_load = self._load
        self._compare()

    def _load_unnoticed(self, name: str, *arguments: object) -> object:
        if self._importing or name in sys.modules or name in self._before[2]:
            return self._load(name, *arguments)
        self._importing, missing = True, self._before[2]
        self._compare()
        try:
            return self._load(name, *arguments)
        finally:
            # An optional package may be looked for in vain on every turn of a loop.
            self._before = self._snapshot()
            self._before[2].update(missing, [name])
            self._importing = False

    def _compare(self) -> None:
        (settings, members, _), (settings_now, members_now, _) = self._before, self._snapshot()
        try:
            self.changed |= settings != settings_now
        except ValueError:  # a setting was replaced by an array
            self.changed = True
        self.changed |= members.keys() != members_now.keys()

    def _snapshot(self) -> tuple[dict[str, object], dict[object, object], set[str]]:
        """The settings, and the members. Those are held so that no other object takes an id."""
        settings: dict[str, object] = {}
        members: dict[object, object] = {}
        with self._unwatched():
            for name in SETTINGS.keys() & sys.modules.keys():
                with contextlib.suppress(AttributeError):  # the author's module of that name
                    settings[name] = SETTINGS[name](sys.modules[name])
            for place, value in self._attributes():
                members[place, id(value)] = value
                members |= {(place, id(each)): each for each in _members(value)}
        return settings, members, set()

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


_PLAIN = (bool, int, float, str, tuple, list, dict, set, type(None))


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

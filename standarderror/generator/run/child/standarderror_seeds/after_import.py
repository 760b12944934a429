"""Patching a module as soon as it is loaded."""

from collections.abc import Callable, Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType

Adapters = Mapping[str, Callable[[ModuleType], None]]


class AfterImport:
    """A finder for `sys.meta_path` that calls a module's adapter once the module has loaded."""

    def __init__(self, adapters: Adapters) -> None:
        self._adapters = adapters

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in self._adapters else None
        if spec and spec.loader:
            load = spec.loader.exec_module

            def exec_module(module: ModuleType) -> None:
                load(module)
                self._adapters[name](module)

            spec.loader.exec_module = exec_module  # type: ignore[method-assign]
        return spec

"""A frozen dataclass that is quick to define."""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen:
    """A base class that makes each subclass a frozen dataclass.

    `@dataclass` compiles these methods anew for each class, which for all of ours would add
    about a quarter to the time of a prose edit. mypy checks the arguments, as `__init__` does not.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]
    _names: ClassVar[tuple[str, ...]]
    _compared: ClassVar[tuple[str, ...]]
    _factories: ClassVar[dict[str, Callable[[], object]]]

    def __init_subclass__(cls) -> None:
        own = fields(dataclass(init=False, eq=False, repr=False)(cls))
        cls._names = tuple(each.name for each in own)
        cls._compared = tuple(each.name for each in own if each.compare)
        cls._factories = {
            each.name: each.default_factory for each in own if each.default_factory is not MISSING
        }

    def __init__(self, *values: object, **named: object) -> None:
        # A plain default needs no copy: the class holds it.
        given = vars(self)
        given.update(zip(self._names, values, strict=False), **named)
        for name, make in self._factories.items():
            if name not in given:
                given[name] = make()

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def compared_values(self) -> tuple[object, ...]:
        return tuple([getattr(self, name) for name in self._compared])

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.compared_values() == other.compared_values()

    def __hash__(self) -> int:
        return hash(self.compared_values())

    def __repr__(self) -> str:
        shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
        return f"{type(self).__name__}({', '.join(shown)})"

"""What every kind of output can do. The kinds themselves are in `outputs/`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Self

from standarderror.generator.model.problems import Detail

if TYPE_CHECKING:  # a lecture's process makes outputs, but need not load the nodes
    from standarderror.generator.model.nodes import Blocks, OutputNode

# One table of a pin file.
Entry = dict[str, Any]


@dataclass(frozen=True)
class Tolerance:
    """How far a printed number may move and still equal its pin."""

    rtol: Decimal = Decimal(0)
    atol: Decimal = Decimal(0)

    def allows(self, old: Decimal, new: Decimal) -> bool:
        return abs(new - old) <= self.atol + self.rtol * abs(old)


class Slot(NamedTuple):
    """Where an output is shown: its block's line and `output: asis`, and a reader of Markdown."""

    line: int
    asis: bool
    read: "Callable[[str, bool], Blocks]"  # True lets the text use harmless tags
    to_root: str = ""  # the URL of the site's root, from the lecture's folder of files


class Caveat(NamedTuple):
    """A warning that an output earns its author on every build."""

    message: str
    advice: str


class Output(ABC):
    """Something that the code shows. A kind that lacks an operation cannot be instantiated."""

    # Reports are worded by this: "this block's figure drifted", but "this block's output drifted".
    medium: ClassVar[Literal["plain text", "markup", "image"]] = "markup"

    @property
    @abstractmethod
    def name(self) -> str:
        """What reports call it, such as "table". Only outputs of one name are compared."""

    @abstractmethod
    def to_pin(self) -> Entry: ...

    @classmethod
    @abstractmethod
    def from_pin(cls, entry: Entry) -> Self | None:
        """Remove this kind's keys from `entry`. None for another kind; ValueError for damage."""

    @abstractmethod
    def rewritten(self, change: Callable[[str], str]) -> Self:
        """A copy with `change` applied to each text that a reader sees, in a fixed order."""

    @abstractmethod
    def matches(self, pinned: Self, tolerance: Tolerance) -> bool: ...

    @abstractmethod
    def differences(self, pinned: Self, tolerance: Tolerance) -> Iterator[Detail]:
        """The lines of a drift report, for an output that does not match."""

    @abstractmethod
    def listing(self) -> list[str]:
        """The lines that show it in a report, when it is new or gone."""

    @abstractmethod
    def as_approved(self, pinned: Self) -> Self:
        """What to publish, and to keep pinned, for an output that matches."""

    @abstractmethod
    def as_node(self, slot: Slot) -> "OutputNode":
        """What every format shows of it."""

    def texts(self) -> list[str]:
        found: list[str] = []

        def note(text: str) -> str:
            found.append(text)
            return text

        self.rewritten(note)
        return found

    def plotted(self) -> list[float]:
        """Numbers that it draws and does not write out, as far as its pin lists them."""
        return []

    def caveats(self) -> tuple[Caveat, ...]:
        return ()

    @property
    def is_guarded(self) -> bool:
        """False if its pin holds nothing of the result, so that the page must not count it."""
        return True

    def as_format_1(self) -> Self:
        """Marks a pin from a file of format 1, which held less of some kinds."""
        return self

    def unreadable(self) -> tuple[str, ...]:
        """The parts that no pin could guard. An output that has some cannot be pinned."""
        return ()

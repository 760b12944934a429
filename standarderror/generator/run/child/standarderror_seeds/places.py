"""Where the seed of a generator comes from, when the code gives it none.

Code runs in a `Place`: the lecture itself, or a process, thread or task that it started. A seed
is a hash of the place, the module that asks, and how often that module has asked there. So it
depends neither on which worker takes a task, nor on the generators that other packages make.
"""

import contextlib
import hashlib
import os
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from types import FrameType

# These only pass a request on.
_GO_BETWEENS = ("random", "subprocess", "os")
_HERE = os.path.dirname(__file__)
_INSTALLED = tuple(
    os.path.join(folder, "")
    for folder in (os.path.dirname(os.__file__), *sys.path)
    if folder == os.path.dirname(os.__file__) or folder.endswith(("site-packages", "dist-packages"))
)


def number(text: str, bits: int) -> int:
    """The notebook's set-up cell has the same formula."""
    return int.from_bytes(hashlib.shake_128(text.encode()).digest(bits // 8))


class Place:
    """A stretch of code that runs in one order, and the `turns` that each asker has had in it."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.turns: Counter[str] = Counter()

    def take_turn(self, asker: str) -> str:
        """A name that no other turn has, in any place."""
        self.turns[asker] += 1
        return f"{self.name} {asker} {self.turns[asker]}"


class Places:
    """The place of this process, and those of its threads and their tasks."""

    def __init__(self) -> None:
        self.process = Place("")
        self._local = threading.local()

    @property
    def current(self) -> Place:
        of_thread = getattr(threading.current_thread(), "standarderror_place", None)
        return getattr(self._local, "task", None) or of_thread or self.process

    def become(self, name: str) -> None:
        """Start afresh: a forked process has inherited its parent's places."""
        self.process, self._local = Place(name), threading.local()
        vars(threading.current_thread()).pop("standarderror_place", None)

    @contextlib.contextmanager
    def inside(self, name: str) -> Iterator[None]:
        outer, self._local.task = getattr(self._local, "task", None), Place(name)
        try:
            yield
        finally:
            self._local.task = outer


PLACES = Places()


def _frames() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe()
    while frame:
        if not frame.f_code.co_filename.startswith(_HERE):
            yield frame
        frame = frame.f_back


def asking_module() -> str:
    names = (str(frame.f_globals.get("__name__")) for frame in _frames())
    return next((name for name in names if name not in _GO_BETWEENS), "")


def package_is_loading() -> bool:
    """What a package does as it loads is left alone: the fork server may have loaded it already."""
    for frame in _frames():
        if not frame.f_code.co_filename.startswith((*_INSTALLED, "<frozen")):
            return False
        if frame.f_code.co_name == "<module>":
            return frame.f_globals.get("__name__") != "__main__"
    return False

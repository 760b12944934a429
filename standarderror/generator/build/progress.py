"""What is running, and why: a live display on a terminal, plain lines in a log."""

import sys
import threading
import time
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.live import Live
    from rich.text import Text


@dataclass(eq=False)
class Activity:
    """One run of one lecture."""

    path: str
    reason: str
    place: str = "starting"
    started: float = field(default_factory=time.monotonic)
    arrived: float = field(default_factory=time.monotonic)

    def reach(self, place: str) -> None:
        if place != self.place:
            self.place, self.arrived = place, time.monotonic()


class Progress:
    """The display of running lectures, which any thread may update. `runs` counts them."""

    def __init__(self, *, live: bool = True) -> None:
        self.runs = 0
        self._wants_live = live and sys.stderr.isatty()
        self._live: Live | None = None
        self._activities: list[Activity] = []
        self._lock = threading.Lock()

    def start(self, path: str, reason: str = "") -> Activity:
        """With no `reason`, a log shows only that the run has ended."""
        with self._lock:
            self._activities.append(Activity(path, reason))
            if not self._wants_live:
                if reason:
                    self._print(f"running {path}: {reason}")
            elif self._live is None:
                from rich.console import Console
                from rich.live import Live

                console = Console(stderr=True)
                self._live = Live(console=console, transient=True, get_renderable=self._running)
                self._live.start()
            return self._activities[-1]

    def finish(self, activity: Activity, verdict: str) -> None:
        with self._lock:
            self.runs += 1
            self._activities.remove(activity)
            seconds = time.monotonic() - activity.started
            reason = f": {activity.reason}" if self._live and activity.reason else ""
            self._print(f"{verdict} {activity.path} in {seconds:.1f} s{reason}")

    def say(self, line: str) -> None:
        with self._lock:
            self._print(line)

    def close(self) -> None:
        if self._live:
            self._live.stop()
            self._live = None

    def _print(self, line: str) -> None:
        if self._live:
            self._live.console.out(line, style="dim", highlight=False)
        else:
            print(line, file=sys.stderr, flush=True)

    def _running(self) -> "Text":
        from rich.text import Text

        now = time.monotonic()
        lines = [
            f"{each.path}: {each.place}, {now - each.arrived:.0f} s"
            for each in list(self._activities)
        ]
        return Text("\n".join(lines), no_wrap=True, overflow="ellipsis")

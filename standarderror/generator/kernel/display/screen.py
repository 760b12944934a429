"""Where everything that a block shows goes: `display()`, its last expression, its figures."""

import builtins
import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from standarderror.generator.kernel.channel import Channel
from standarderror.generator.kernel.display.figures import Figures, is_figure, is_plotting_object
from standarderror.generator.model.output import Output
from standarderror.generator.outputs import captures
from standarderror.generator.outputs.shown import Printers, Shown, method_of, within_limit
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.outputs.unpinnable.capture import widget
from standarderror.generator.run.protocol import Cleared, Named

_RECENT = ("_", "__", "___")


class Screen:
    """The lecture's display. It turns shown values into outputs, and sends them in order."""

    def __init__(self, channel: Channel, clean: Callable[[str], str]) -> None:
        self._channel = channel
        self.figures = Figures(channel, self.send, clean)
        self.printers: Printers = lambda mime, value: None
        self._sent = 0
        self._held: list[Output] | None = None
        self._recent: list[object] = ["", "", ""]
        # Built-ins, so that the lecture's modules see them and its own names hide them.
        vars(builtins).update(zip(_RECENT, self._recent, strict=True), display=self.display)

    @property
    def count(self) -> int:
        """Grows whenever something is shown."""
        return self._sent

    def display(self, *values: Any, **options: Any) -> Any:
        """Show each value here, among the block's other outputs."""
        if options:
            from IPython.display import display

            return display(*values, **options)
        for value in values:
            self.show(Shown(value, printers=self.printers))
        return None

    def show_last(self, value: Any) -> None:
        """Show the value of a block's last expression."""
        if value is None:
            return
        if is_figure(value):
            self.figures.show_last(value)
        else:
            self.show(Shown(value, printers=self.printers))
        if vars(builtins).get("_") is self._recent[0]:  # else gettext has taken the name
            self._recent = [value, *self._recent[:2]]
            vars(builtins).update(zip(_RECENT, self._recent, strict=True))

    def show(self, shown: Shown, name: str = "", update: bool = False) -> None:
        """An `update` takes the place of the outputs that were shown under its `name`."""
        shown.clean = self.figures.clean
        for index, output in enumerate(self._captured(shown)):
            self.send(output, name and f"{name}/{index}", update)

    def send(self, output: Output, name: str = "", update: bool = False) -> None:
        self._sent += 1
        if self._held is None:
            self._channel.send(Named(name, output, update) if name else output)
        else:
            self._held.append(output)

    @contextlib.contextmanager
    def held_in(self, outputs: list[Output]) -> Iterator[None]:
        """For a while, show nothing. The figures that are left open are held too."""
        self._held = outputs
        try:
            yield
            self.figures.show_open_figures()
        finally:
            self._held = None

    def clear(self, wait: bool) -> None:
        self._sent += 1
        self._channel.send(Cleared(wait))

    def _captured(self, shown: Shown) -> tuple[Output, ...]:
        value = shown.value
        if is_figure(value):
            return (figure,) if (figure := self.figures.displayed(value)) else ()
        if outputs := captures.by_class(shown):
            return outputs
        if show_itself := method_of(value, "_ipython_display_"):
            show_itself()
            return ()
        if outputs := captures.by_mime(shown):
            return outputs
        if is_plotting_object(value):
            return ()
        if "text/plain" in shown:
            return (Text("repr", shown.text("text/plain")),)
        if value is None and len(shown):  # a ready bundle, of types that only an extension reads
            return (widget(shown),)
        within_limit(len(text := repr(value)))
        return (Text("repr", text),)

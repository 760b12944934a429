"""Where everything that a block shows goes: `display()`, its last expression, its figures."""

import builtins
from collections.abc import Callable
from typing import Any

from standarderror.generator.kernel.channel import Channel
from standarderror.generator.kernel.display.figures import Figures, is_figure, is_plotting_object
from standarderror.generator.kernel.failures import Refusal
from standarderror.generator.model.output import Output
from standarderror.generator.outputs import captures
from standarderror.generator.outputs.shown import Printers, Shown, Unshowable, method_of
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.run.job import OUTPUT_LIMIT
from standarderror.generator.run.protocol import Cleared, Named

_RECENT = ("_", "__", "___")


def within_limit(text: str) -> str:
    if len(text) > OUTPUT_LIMIT:
        raise Refusal(
            f"this value's text is over {OUTPUT_LIMIT // 1_000_000} MB, the limit for one value",
            "Show a part of it, or a summary.",
        )
    return text


class Screen:
    """Turns values into outputs, and sends them in the order that they are shown."""

    def __init__(self, channel: Channel, clean: Callable[[str], str]) -> None:
        self._channel = channel
        self.figures = Figures(channel, clean)
        self.printers: Printers = lambda mime, value: None
        self._sent = 0
        self._recent: list[object] = ["", "", ""]
        # Built-ins, so that the lecture's modules see them and its own names hide them.
        vars(builtins).update(zip(_RECENT, self._recent, strict=True), display=self.display)

    @property
    def count(self) -> int:
        """Grows whenever something is shown."""
        return self._sent + self.figures.count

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
        try:
            output = self._captured(shown)
        except Unshowable as error:
            raise Refusal(error.message, error.advice) from None
        if output:
            self._sent += 1
            self._channel.send(Named(name, output, update) if name else output)

    def clear(self, wait: bool) -> None:
        self._sent += 1
        self._channel.send(Cleared(wait))

    def _captured(self, shown: Shown) -> Output | None:
        value = shown.value
        if is_figure(value):
            return self.figures.displayed(value)
        if output := captures.by_class(shown):
            return output
        if show_itself := method_of(value, "_ipython_display_"):
            show_itself()
            return None
        if output := captures.by_mime(shown):
            return output
        if is_plotting_object(value):
            return None
        text = shown.get("text/plain")
        return Text("repr", within_limit(repr(value) if text is None else str(text)))

"""An IPython shell that shows on the lecture's `Screen` and leaves the process as it was."""

import sys
import traceback
from typing import Any

from IPython.core.builtin_trap import BuiltinTrap
from IPython.core.displaypub import DisplayPublisher
from IPython.core.formatters import DisplayFormatter
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from standarderror.generator.course.magics import is_set_up
from standarderror.generator.kernel.display.magics import output_of
from standarderror.generator.kernel.display.screen import Screen
from standarderror.generator.outputs.shown import Shown


class _Formatter(DisplayFormatter):
    """A formatter that passes on the object itself, so that it shows the same by any route."""

    def format(self, obj: Any, include: Any = None, exclude: Any = None) -> Any:
        shown = Shown(obj, printers=self.printer)
        if include or exclude:
            wanted = set(include or shown.candidates()) - set(exclude or ())
            forms = {mime: shown[mime] for mime in sorted(wanted) if mime in shown}
            shown = Shown(None, {"text/plain": repr(obj), **forms}, shown.metadata)
        return shown, shown.metadata

    def printer(self, mime: str, value: Any) -> Any:
        # IPython's own plain-text printers are left out, but for the one that `%precision` sets.
        plain = self.formatters["text/plain"]
        if mime == "text/plain" and isinstance(value, float) and plain.float_precision:
            return lambda number: plain.float_format % number
        if mime == "text/plain" or mime not in self.formatters:
            return None
        try:
            return self.formatters[mime].lookup(value)
        except KeyError:
            return None


class _Publisher(DisplayPublisher):
    """The receiver of what `IPython.display.display` and libraries publish."""

    def publish(self, data: Any, metadata: Any = None, *_: Any, **options: Any) -> None:
        if data:
            shown = data if isinstance(data, Shown) else Shown(None, data, metadata)
            name = (options.get("transient") or {}).get("display_id", "")
            self.shell.screen.show(shown, name, options.get("update", False))

    def clear_output(self, wait: bool = False) -> None:
        # A widget clears only its own area, which the page does not show.
        callers = (
            frame.f_globals.get("__name__", "")
            for frame, _ in traceback.walk_stack(sys._getframe())
        )
        if not any(name.startswith("ipywidgets.") for name in callers):
            self.shell.screen.clear(wait)


def _plain(data: Any) -> str:
    return str(data["text/plain"] if isinstance(data, dict) else data)


class Shell(InteractiveShell):
    """An IPython shell with no profile and no history, which adds no name to the lecture."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        config = Config(HistoryManager={"enabled": False, "hist_file": ":memory:"})
        super().__init__(user_module=sys.modules["__main__"], config=config)
        self.set_hook("show_in_pager", lambda _, data, **__: print(_plain(data)))

    def _skip(self, *_: Any, **__: Any) -> None:
        pass

    init_ipython_dir = init_profile_dir = init_virtualenv = init_user_ns = _skip
    atexit_operations = enable_gui = _skip

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        """IPython would print the error of `%run`, say, and go on."""
        if error := (exc_tuple or sys.exc_info())[1]:
            raise error

    def system(self, cmd: str) -> None:
        print(output_of(self.var_expand(cmd, depth=1)), end="")

    def run_line_magic(self, magic_name: str, line: str, _stack_depth: int = 1) -> Any:
        """Scripts that were exported from notebooks call this for `%matplotlib` too."""
        if is_set_up(f"%{magic_name} {line}"):
            return None
        return super().run_line_magic(magic_name, line, _stack_depth + 1)

    def init_builtins(self) -> None:
        # Without `__IPYTHON__`, pandas prints the same whether or not IPython is loaded.
        self.builtin_trap = BuiltinTrap(shell=self)

    def init_displayhook(self) -> None:
        # IPython's hook would overwrite the lecture's `_`.
        lecture = self.user_ns
        self.user_ns: dict[str, Any] = {}
        super().init_displayhook()
        self.user_ns = lecture

    def init_display_formatter(self) -> None:
        self.display_formatter = _Formatter(parent=self)
        self.screen.printers = self.display_formatter.printer

    def init_display_pub(self) -> None:
        self.display_pub = _Publisher(parent=self, shell=self)

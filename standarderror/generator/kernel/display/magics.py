"""What the lines that `course/magics.py` rewrote call as they run."""

import contextlib
import io
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from standarderror.generator.kernel.display.ipython import get_ipython
from standarderror.generator.kernel.display.screen import Screen
from standarderror.generator.kernel.failures import Refusal
from standarderror.generator.model.output import Output
from standarderror.generator.outputs.unpinnable.kind import Unpinnable

if TYPE_CHECKING:
    from standarderror.generator.kernel.display.timing import Timings

_NO_SUCH_COMMAND = 127
_PROGRAMS = {"script", "bash", "sh", "perl", "ruby", "python", "python2", "python3", "pypy"}


class Captured:
    """What `%%capture NAME` keeps, under IPython's names."""

    def __init__(self, screen: Screen) -> None:
        self.stdout = self.stderr = ""
        self.outputs: list[Output] = []
        self._screen = screen

    def show(self) -> None:
        print(self.stdout, end="")
        print(self.stderr, end="", file=sys.stderr)
        for output in self.outputs:
            self._screen.send(output)

    __call__ = show


class Magics:
    """The object that a lecture's magics and shell commands call.

    Timing, capturing and commands with no variables in them work without IPython.
    """

    def __init__(self, screen: Screen, namespace: dict[str, Any]) -> None:
        self._screen, self._namespace = screen, namespace

    @contextlib.contextmanager
    def time(self) -> Iterator[None]:
        from standarderror.generator.kernel.display import timing

        start = timing.clocks()
        yield
        self._screen.send(Unpinnable("timing", timing.elapsed(start)))

    def timeit(self, function: Callable[[], object], options: str) -> "Timings | None":
        from standarderror.generator.kernel.display import timing

        timings = timing.measure(function, options, self._namespace)
        if "q" not in options:
            self._screen.send(Unpinnable("timing", str(timings)))
        return timings if "o" in options else None

    @contextlib.contextmanager
    def capture(self, options: str) -> Iterator[Captured]:
        captured, out, err = Captured(self._screen), io.StringIO(), io.StringIO()
        with contextlib.ExitStack() as stack:
            if "--no-stdout" not in options:
                stack.enter_context(contextlib.redirect_stdout(out))
            if "--no-stderr" not in options:
                stack.enter_context(contextlib.redirect_stderr(err))
            if "--no-display" not in options:
                stack.enter_context(self._screen.held_in(captured.outputs))
            yield captured
        captured.stdout, captured.stderr = out.getvalue(), err.getvalue()

    def system(self, command: str) -> None:
        print(output_of(self._filled(command)), end="")

    def lines_of(self, command: str) -> Any:
        get_ipython()
        from IPython.utils.text import SList

        return SList(output_of(self._filled(command)).splitlines())

    def line(self, name: str, rest: str) -> Any:
        # IPython reads the caller's variables from so many frames up.
        return get_ipython().run_line_magic(name, rest, _stack_depth=2)

    def cell(self, name: str, rest: str, body: str) -> Any:
        if name in ("writefile", "file"):
            # What IPython says depends on whether an earlier run left the file.
            with contextlib.redirect_stdout(io.StringIO()) as said:
                get_ipython().run_cell_magic(name, rest, body)
            return print(re.sub("^(Overwriting|Appending to)", "Writing", said.getvalue()), end="")
        if name not in _PROGRAMS:
            return get_ipython().run_cell_magic(name, rest, body)
        if re.search(r"(?:^| )--(?:out|err|bg|proc|no-raise-error)\b", rest):
            raise Refusal(
                f"`%%{name}` takes none of IPython's options here", "Use subprocess.run()."
            )
        # IPython would run it from an event loop in a thread of its own.
        command = rest if name == "script" else f"{name} {rest}"
        return print(output_of(command, body), end="")

    def _filled(self, command: str) -> str:
        """With the values of `{expression}` and `$name`."""
        has_fields = "{" in command or "$" in command
        return str(get_ipython().var_expand(command, depth=2)) if has_fields else command


def output_of(command: str, script: str | None = None) -> str:
    """Its standard error goes to the author. As in a notebook, only a script must succeed."""
    pipe = subprocess.PIPE
    done = subprocess.run(
        command, shell=True, input=script, stdout=pipe, encoding="utf-8", errors="replace"
    )
    if done.returncode == _NO_SUCH_COMMAND:
        raise Refusal(
            f"the shell found no such command in `{command}`",
            "Install it where standarderror runs, or show it unrun with `#| eval: false`.",
        )
    if done.returncode and script is not None:
        raise subprocess.CalledProcessError(done.returncode, command.strip())
    return done.stdout

"""An exception in lecture code as a problem at its line, with the author's frames only."""

import itertools
import os
import traceback

from standarderror.generator.kernel.script import Script
from standarderror.generator.model.problems import Detail, Problem
from standarderror.generator.outputs.shown import Unshowable
from standarderror.generator.run.child.sitecustomize import is_installed
from standarderror.generator.run.environment import GENERATOR

MAX_FRAMES = 12
MAX_MESSAGE_LINES = 20
_OURS = str(GENERATOR) + os.sep, str(GENERATOR.parent / "study.py"), "<"


class Refusal(BaseException):
    """The error for code that broke one of our rules. `except Exception` does not catch it."""

    def __init__(self, message: str, advice: str) -> None:
        self.message, self.advice = message, advice


def headline(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    try:
        return f"{type(error).__name__}: {error}".removesuffix(": ")
    except Exception:
        return type(error).__name__


def explain(error: BaseException, script: Script) -> Problem:
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith(_OURS) and not is_installed(frame.filename)
    ]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append(traceback.FrameSummary(error.filename, error.lineno, "<module>"))
    instruction = script.instructions[script.current]
    lines = [frame.lineno for frame in frames if frame.filename == script.file and frame.lineno]
    line = lines[-1] if lines and instruction.kind == "block" else instruction.line
    if isinstance(error, Refusal | Unshowable):
        return Problem(script.path, line, error.message, error.advice)

    first, *rest = (text[:500] for text in headline(error).split("\n")[:MAX_MESSAGE_LINES])
    details = [Detail(text) for text in rest]
    if instruction.kind != "block":
        first += f" (in the {instruction.kind} `{' '.join(instruction.code.split())}`)"
        frames = frames[1:]
    details += _traceback(frames, script.root)
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    if cause is not None:
        details.append(Detail("after " + headline(cause).partition("\n")[0][:500], "quiet"))
    advice = _advice(error, instruction.kind)
    return Problem(script.path, line, first, advice, tuple(details))


def _traceback(frames: list[traceback.FrameSummary], root: str) -> list[Detail]:
    distinct = [next(run) for _, run in itertools.groupby(frames, lambda f: (f.filename, f.lineno))]
    details = []
    for frame in distinct[:1] + distinct[1:][-MAX_FRAMES:]:
        path = frame.filename.removeprefix(root + os.sep).replace(os.sep, "/")
        within = "" if frame.name == "<module>" else f", in {frame.name}"
        details.append(Detail(f"at {path}:{frame.lineno}{within}", "quiet"))
        if frame.line:
            details.append(Detail("  " + frame.line[:200]))
    return details


def _advice(error: BaseException, kind: str) -> str:
    if isinstance(error, SystemExit):
        return "A lecture must run to its end: remove the call to sys.exit()."
    if isinstance(error, EOFError) and "when reading a line" in str(error):
        return "Nobody can answer input() during a build: write the value in the code."
    if isinstance(error, ImportError | NameError) and error.name in ("IPython", "get_ipython"):
        return 'Install IPython with: pip install "standarderror[ipython]"'
    if type(error).__name__ == "UsageError":  # IPython's
        return "Write it as plain Python, or show it unrun with `#| eval: false`."
    if isinstance(error, ModuleNotFoundError):
        return "Install the package where standarderror runs, or put the module in the course."
    if isinstance(error, NameError) and kind != "block":
        return "Values and claims see only what the blocks above them define."
    if kind != "block":
        return "Mend the expression."
    return "Mend the code, or mark the block `#| error: true` if the error is the lesson."

"""A lecture's code as one script: `__main__`, under the Markdown file's name and lines."""

import __future__

import ast
import builtins
import inspect
import linecache
import os
import sys
import types
import warnings
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from typing import Any

from standarderror.generator.course import python_source
from standarderror.generator.course.magics import Wrapper
from standarderror.generator.kernel.channel import Channel
from standarderror.generator.kernel.display.wrappers import wrap
from standarderror.generator.run.job import Instruction, Notice


class Script:
    """The steps received so far, and the namespace that they run in."""

    def __init__(self, path: str, root: str, channel: Channel) -> None:
        self.path, self.root = path, root
        self.instructions: list[Instruction] = []
        self.file = os.path.join(root, os.path.normpath(path))
        self.current = 0
        self._channel = channel
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._event_loop: Any = None
        self._warned: set[object] = set()

        module = types.ModuleType("__main__")
        module.__file__ = self.file
        # With a spec of this name, multiprocessing does not try to run the Markdown as Python.
        module.__spec__ = ModuleSpec("__main__", None)
        self.namespace = vars(module)
        self.namespace["__builtins__"] = builtins
        sys.modules["__main__"] = module
        sys.argv = [self.file]
        warnings.showwarning = self._show_warning

    def add(self, instructions: Sequence[Instruction]) -> range:
        """Append steps, and give their indices."""
        self.instructions += instructions
        # With no modification time, linecache never goes to the file, which holds prose too.
        linecache.cache[self.file] = (0, None, self._code_lines(), self.file)
        return range(len(self.instructions) - len(instructions), len(self.instructions))

    def parse(self, index: int) -> ast.Module:
        instruction = self.instructions[index]
        # In brackets, a value or claim may span lines.
        code = f"({instruction.code}\n)"
        wrappers: Sequence[Wrapper] = ()
        if instruction.kind == "block":
            code, wrappers, _ = python_source.as_python(instruction.code)
        self.current = index
        try:
            # Unguarded, because here warnings and errors are for the author to see.
            tree = ast.parse(code, "<lecture>")
        except SyntaxError as error:
            error.lineno = (error.lineno or 1) + instruction.line - 1
            error.filename = self.file
            raise
        if wrappers:
            wrap(tree, wrappers)
        return ast.increment_lineno(tree, instruction.line - 1)

    def run(self, tree: ast.Module | ast.Expression) -> Any:
        mode = "exec" if isinstance(tree, ast.Module) else "eval"
        code = compile(tree, self.file, mode, self._flags, dont_inherit=True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        result = eval(code, self.namespace)
        if not code.co_flags & inspect.CO_COROUTINE:
            return result
        if self._event_loop is None:
            import asyncio

            self._event_loop = asyncio.new_event_loop()
        return self._event_loop.run_until_complete(result)

    def line_now(self) -> int:
        """The line of the lecture that is running."""
        frame = inspect.currentframe()
        while frame and frame.f_code.co_filename != self.file:
            frame = frame.f_back
        return frame.f_lineno if frame else self.instructions[self.current].line

    def warn(self, text: str, line: int, cause: object) -> None:
        """Pass a warning on, unless this line has had one from this cause."""
        if (line, cause) in self._warned:
            return
        self._warned.add((line, cause))
        instructions = self.instructions
        for at in (self.current, *range(len(instructions))):
            offset = line - instructions[at].line
            if 0 <= offset <= instructions[at].code.count("\n"):
                self._channel.send(Notice(self.current, at, offset, text))
                return

    def _show_warning(
        self,
        message: Warning | str,
        category: type[Warning],
        filename: str,
        lineno: int,
        file: object = None,
        line: object = None,
    ) -> None:
        text = f"{category.__name__}: {message}"
        if not self._channel.connected:
            print(text, file=sys.stderr)
            return
        if filename == "<lecture>":
            at = self.instructions[self.current].line + lineno - 1
        else:
            at = lineno if filename == self.file else self.line_now()
        self.warn(text, at, (category, filename, lineno))

    def _code_lines(self) -> list[str]:
        """The blocks at their own lines and nothing between, for `inspect` to read."""
        lines: list[str] = []
        for block in sorted(self.instructions, key=lambda each: each.line):
            broken = block.must_raise and isinstance(python_source.parse(block.code), SyntaxError)
            if block.kind == "block" and not broken:
                lines += ["\n"] * (block.line - 1 - len(lines))
                lines += [line + "\n" for line in block.code.removesuffix("\n").split("\n")]
        return lines

"""Runs the real command on a day of the test's choosing. The product has no way to set the date."""

import datetime
import sys

_PROGRAM = """\
#!{python} -P
import pathlib, sys, types
from standarderror.generator.model import edition
edition.time = types.SimpleNamespace(time=lambda: float(pathlib.Path({clock!r}).read_text()))
from standarderror.generator.cli.main import main
del sys.argv[1:4]  # -P -m standarderror
main()
"""


class Clock:
    """Give `python` to a course's commands, and `set` the time before or while they run."""

    def __init__(self, folder, moment):
        self._file, self.python = folder / "clock", folder / "python"
        self.python.write_text(_PROGRAM.format(python=sys.executable, clock=str(self._file)))
        self.python.chmod(0o755)
        self.set(moment)

    def set(self, moment):
        new = self._file.with_suffix(".new")
        new.write_text(str(datetime.datetime.fromisoformat(moment).timestamp()))
        new.replace(self._file)

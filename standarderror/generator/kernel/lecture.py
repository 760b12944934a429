"""A lecture's own process, from reading its order to exiting."""

import atexit
import contextlib
import faulthandler
import gc
import io
import os
import pickle
import signal
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from standarderror.generator.kernel import imports
from standarderror.generator.kernel.channel import Channel
from standarderror.generator.kernel.display import Display
from standarderror.generator.kernel.hooks import has_opaque_modules, install_hooks
from standarderror.generator.kernel.script import Script
from standarderror.generator.kernel.steps import run_steps
from standarderror.generator.kernel.studies import Studies
from standarderror.generator.kernel.tracking import Tracker
from standarderror.generator.run import protocol
from standarderror.generator.run.job import Instruction
from standarderror.study import runners


def main(scratch: str, parent: int | str = -1) -> NoReturn:
    """`parent` is the descriptor of a socket to the parent process, on Linux."""
    try:
        _run(scratch, int(parent))
        # What the interpreter does on exit, less its slow teardown of every module.
        threading._shutdown()  # type: ignore[attr-defined]
        atexit._run_exitfuncs()
    except BaseException as error:
        print(f"{type(error).__name__}: {error}", file=sys.__stderr__)
        os._exit(1)
    os._exit(0)


def _run(scratch: str, parent: int) -> None:
    order: protocol.Order = pickle.loads(Path(scratch, protocol.ORDER).read_bytes())
    starts_blind = has_opaque_modules()
    _reopen_streams()
    channel = Channel(scratch)
    _record_stack_on_death(os.path.join(scratch, protocol.STACK))
    script = Script(order.job, order.root, channel)
    folder = os.path.dirname(script.file)
    os.chdir(folder)
    tracker = Tracker(order, os.path.join(scratch, protocol.OPENED), parent)
    display = Display(channel)
    imports.prepare([folder, order.root], tracker, display)
    runners.append(Studies(script, tracker, display, channel))
    if starts_blind:
        tracker.loaded_native_code()
    install_hooks(tracker)

    if run_steps(script, display, channel) and order.awaits_sequel:
        channel.send(protocol.Began(protocol.WAITING))
        with tracker.paused():
            script.load(replace(order.job, instructions=_sequel(scratch)))
        tracker.extend(script.job)
        run_steps(script, display, channel, start=len(order.job.instructions))

    _write_out_open_files(script.namespace)
    channel.send(tracker.finish())


def _sequel(scratch: str) -> tuple[Instruction, ...]:
    file = Path(scratch, protocol.SEQUEL)
    while not file.exists():
        time.sleep(0.005)
    instructions: tuple[Instruction, ...] = pickle.loads(file.read_bytes())
    return instructions


def _reopen_streams() -> None:
    """The template's remember that they could seek, which a pipe cannot."""
    for number, name in enumerate(("stdout", "stderr"), 1):
        errors, pipe = getattr(sys, name).errors, io.FileIO(number, "w", closefd=False)
        stream = io.TextIOWrapper(pipe, "utf-8", errors, write_through=True)
        vars(sys).update({name: stream, f"__{name}__": stream})


def _write_out_open_files(namespace: dict[str, object]) -> None:
    """Archives and the like close as their objects go. Exit handlers need the other names."""
    for name in [name for name, value in namespace.items() if hasattr(type(value), "close")]:
        del namespace[name]
    gc.collect()
    for each in gc.get_objects():
        if type(each) in (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom):
            with contextlib.suppress(OSError, ValueError):
                each.flush()


def _record_stack_on_death(path: str) -> None:
    stack = os.open(path, os.O_WRONLY | os.O_CREAT)
    faulthandler.enable(stack)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR2, stack)

"""A lecture's own process, from reading its order to exiting."""

import builtins
import contextlib
import faulthandler
import gc
import io
import os
import signal
import sys
from typing import NoReturn

from standarderror.generator.course.magics import RUNNER
from standarderror.generator.files import Digests
from standarderror.generator.kernel.adapters import imports
from standarderror.generator.kernel.adapters.interpreter import run_exit_handlers
from standarderror.generator.kernel.channel import Channel
from standarderror.generator.kernel.display.magics import Magics
from standarderror.generator.kernel.process.early import EarlyGuard
from standarderror.generator.kernel.seeds.setting_up import set_up
from standarderror.generator.kernel.steps import run_steps
from standarderror.generator.kernel.studies.runner import Studies
from standarderror.generator.kernel.tracking.hooks import has_opaque_modules, install_hooks
from standarderror.generator.kernel.tracking.tracker import Tracker
from standarderror.generator.run import protocol
from standarderror.generator.run.dependencies import Observer
from standarderror.study import runners


def main(scratch: str, parent: int | str = -1) -> NoReturn:
    """`parent` is the descriptor of a socket to the parent process, on Linux."""
    try:
        _run(scratch, int(parent))
        run_exit_handlers()
    except BaseException as error:
        print(f"{type(error).__name__}: {error}", file=sys.__stderr__)
        os._exit(1)
    os._exit(0)


def _run(scratch: str, parent: int) -> None:
    has_native_code = has_opaque_modules()
    _reopen_streams()
    _record_stack_on_death(os.path.join(scratch, protocol.STACK))
    channel = Channel(scratch)
    order: protocol.Order = channel.receive()
    script, screen = set_up(order, scratch, channel)
    folder = os.path.dirname(script.file)
    os.chdir(folder)
    observer = Observer(order.root, order.environment, Digests(order.digests))
    guard, uses = EarlyGuard(scratch), os.path.join(scratch, protocol.USES)
    tracker = Tracker(observer, uses, parent, guard.stop_unless_asked)
    vars(builtins)[RUNNER] = Magics(screen, script.namespace)
    imports.prepare([folder, order.root], tracker, screen)
    if order.variation is None:  # else no study's result is kept
        runners.append(Studies(script, tracker, screen, channel, order.studies))
    if has_native_code:
        tracker.loaded_native_code()
    install_hooks(tracker)
    guard.install()

    while instructions := channel.receive():
        tracker.add_code([each.code for each in instructions])
        if not run_steps(script.add(instructions), script, screen, channel, tracker.end_step):
            break

    _write_out_open_files(script.namespace)
    channel.send(tracker.finish())


def _reopen_streams() -> None:
    """The streams inherited from the fork server believe that they can seek. A pipe cannot."""
    for number, name in enumerate(("stdout", "stderr"), 1):
        errors, pipe = getattr(sys, name).errors, io.FileIO(number, "w", closefd=False)
        stream = io.TextIOWrapper(pipe, "utf-8", errors, write_through=True)
        vars(sys).update({name: stream, f"__{name}__": stream})


def _write_out_open_files(namespace: dict[str, object]) -> None:
    """Finish the files that the code left open. Other globals stay, for exit handlers."""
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

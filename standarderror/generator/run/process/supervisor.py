"""Running one job in a process of its own, within its limits. Local and cluster runs share it."""

import contextlib
import os
import pickle
import re
import signal
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from standarderror.generator.course.names import ENDINGS
from standarderror.generator.model.problems import Problem
from standarderror.generator.run import protocol
from standarderror.generator.run.job import OUTPUT_LIMIT, Instruction, Job, Outcome
from standarderror.generator.run.process.launch import Launcher
from standarderror.generator.run.process.stream import Stream
from standarderror.generator.run.process.transcript import assemble

POLL_SECONDS = 0.03
# After the last step, for exit handlers and worker pools to wind down.
CLOSING_SECONDS = 3


class Supervisor:
    """A lecture's process, which runs its job's instructions and then any more that it is sent.

    Closing leaves none of its processes behind. Until it is claimed, one that starts `early` gives
    up rather than touch anything outside itself.
    """

    def __init__(self, job: Job, root: str, launcher: Launcher, *, early: bool = False) -> None:
        self.job, self._root, self._began = replace(job, instructions=()), root, time.time()
        with contextlib.ExitStack() as stack:
            self._scratch = stack.enter_context(
                tempfile.TemporaryDirectory(prefix="standarderror-")
            )
            if early:
                Path(self._scratch, protocol.EARLY).touch()
            known, seeds = (job.studies, job.digests), (job.instructions[0].seed, job.variation)
            self._send(protocol.Order(job.path, root, launcher.environment, *known, *seeds))
            self.continue_to(job.instructions)
            self._process = stack.enter_context(contextlib.ExitStack())
            self._streams = self._process.enter_context(
                _started(job, root, self._scratch, launcher)
            )
            self.close = stack.pop_all().close

    def claim(self) -> bool:
        """Make an early run an ordinary one. False if it has given up."""
        try:
            Path(self._scratch, protocol.EARLY).unlink()
        except FileNotFoundError:
            return False
        return True

    def continue_to(self, instructions: tuple[Instruction, ...]) -> None:
        """Run the rest of `instructions`, which start with those that it has been sent."""
        if more := instructions[len(self.job.instructions) :]:
            self._send(more)
        self.job = replace(self.job, instructions=instructions)

    def finish(self, cancelled: Callable[[], bool], on_step: Callable[[int], None]) -> Outcome:
        """Wait for the last instruction and end the process. This returns whatever it does."""
        with contextlib.closing(self):
            self._send(())
            with self._process:
                reason = _watch(self.job, *self._streams, cancelled, on_step)
            return self._outcome(reason)

    def _send(self, order: object) -> None:
        with open(os.path.join(self._scratch, protocol.ORDERS), "ab") as file:
            file.write(pickle.dumps(order))

    def _outcome(self, reason: tuple[str, str] | None) -> Outcome:
        job, (stdout, stderr) = self.job, self._streams
        if reason is None and stdout.ended is None:
            reason = _death(stdout.status)
        flooded = stdout.overflowed_in if stdout.overflowed_in is not None else stderr.overflowed_in
        # What follows a flood is dropped, even if the lecture ran on before it was stopped.
        events = _events(self._scratch, flooded)
        outcome = assemble(job, self._root, events, stdout.segments, stderr.segments)
        unfinished = {stdout.index: time.monotonic() - stdout.since} if stdout.since else {}
        outcome = replace(
            outcome, seconds=stdout.seconds | unfinished, period=(self._began, time.time())
        )
        if reason is None:
            return outcome
        index = stdout.index if flooded is None else flooded
        failure = Problem(job.path, _last_line(job, index, self._scratch), *reason)
        return replace(outcome, failures=(*outcome.failures, failure))


@contextlib.contextmanager
def _started(
    job: Job, root: str, scratch: str, launcher: Launcher
) -> Iterator[tuple[Stream, Stream]]:
    (their_lifeline, lifeline), (out, their_out), (err, their_err) = (os.pipe() for _ in range(3))
    streams = Stream(out, protocol.token(scratch)), Stream(err, protocol.token(scratch))
    theirs = their_lifeline, their_out, their_err
    parent = None
    try:
        try:
            parent = launcher.start(job, root, scratch, theirs)
        finally:
            for descriptor in theirs:
                os.close(descriptor)
        yield streams
    finally:
        with contextlib.suppress(OSError):  # the parent may be gone
            os.write(lifeline, b"x")
        os.close(lifeline)
        for stream in streams:
            stream.join(CLOSING_SECONDS)
        if parent:
            parent.wait()


def _watch(
    job: Job,
    stdout: Stream,
    stderr: Stream,
    cancelled: Callable[[], bool],
    on_step: Callable[[int], None],
) -> tuple[str, str] | None:
    """Wait for the process to exit. If it must be stopped, say why and what to do."""
    while True:
        stdout.join(POLL_SECONDS)
        if stdout.overflowed_in is not None or stderr.overflowed_in is not None:
            return (
                f"printed more than {OUTPUT_LIMIT // 1_000_000} MB, the limit for one block",
                "Look for a loop that never ends, or print a summary.",
            )
        if not stdout.is_alive():
            return None
        if stdout.ended is not None:
            if time.monotonic() - stdout.ended > CLOSING_SECONDS:
                return None
        elif cancelled():
            return "the run was cancelled", ""
        elif (began := stdout.since) is not None:
            on_step(index := stdout.index)
            if time.monotonic() - began > (limit := job.instructions[index].timeout):
                return (
                    f"timed out after {limit:g} s",
                    "If it needs longer, set `#| timeout: SECONDS` on the block, "
                    "or `timeout` under [tool.standarderror].",
                )


def _death(status: int | None) -> tuple[str, str]:
    if status is not None and status >= 0:
        return (
            f"the lecture's process exited with status {status} before the code had finished",
            "Remove the call that ends the process, such as os._exit().",
        )
    names = {-member.value: member.name for member in signal.Signals}
    return (
        f"the lecture's process crashed ({names.get(status or 0, 'killed')})",
        "Native code failed here, or the machine ran out of memory.",
    )


def _events(scratch: str, stop_at: int | None) -> Iterator[protocol.Event]:
    # A process that dies may leave no file, or half an event.
    with (
        contextlib.suppress(FileNotFoundError, EOFError, pickle.UnpicklingError),
        open(os.path.join(scratch, protocol.EVENTS), "rb") as file,
    ):
        while True:
            event = pickle.load(file)
            if isinstance(event, protocol.Began) and event.index == stop_at:
                return
            yield event


def _last_line(job: Job, index: int, scratch: str) -> int:
    """Where the lecture was when it stopped: by faulthandler's dump, if it could write one."""
    with contextlib.suppress(FileNotFoundError):
        stack = Path(scratch, protocol.STACK).read_text("ascii", "replace")
        if found := re.search(rf"""\.(?:{"|".join(ENDINGS)})", line (\d+)""", stack, re.IGNORECASE):
            return int(found[1])
    return job.instructions[index].line

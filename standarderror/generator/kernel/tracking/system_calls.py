"""Seeing the files that native code and other programs use, on Linux.

A seccomp filter pauses each system call that takes a path. The lecture's parent process logs the
path and lets the call go on. See seccomp_unotify(2).
"""

import contextlib
import ctypes
import os
import re
import socket
import struct
import sys
from collections.abc import Iterator

from standarderror.generator.course.names import is_markdown_or_pins
from standarderror.generator.run.child.sitecustomize import is_installed
from standarderror.generator.run.child.standarderror_watch import action_of_open, log_to

# A signal ends a paused call with EINTR, which `os.stat` raises and `os.path.exists` takes for no.
SETS_A_TIMER = re.compile(r"\b(setitimer|SIG(ALRM|PROF|VTALRM|CHLD))\b")
# By machine: its audit code, the number of `seccomp`, and the numbers of the calls to pause.
# A name that ends in "at" takes a folder's descriptor before each path.
_MACHINES: dict[str, tuple[int, int, dict[str, tuple[int, ...]]]] = {
    "x86_64": (
        0xC000003E,
        317,
        {"open": (2,), "openat": (257,), "howat": (437,), "run": (59,), "connect": (42,)}
        | {"enter": (80,), "look": (21, 89), "lookat": (267, 269, 439), "status": (4, 6)}
        | {"statusat": (262, 332), "write": (85, 87), "writeat": (263,)}
        | {"rename": (82,), "renameat": (264, 316)},
    ),
    "aarch64": (
        0xC00000B7,
        277,
        {"openat": (56,), "howat": (437,), "run": (221,), "connect": (203,), "enter": (49,)}
        | {"lookat": (48, 78, 439), "statusat": (79, 291), "writeat": (35,), "renameat": (38, 276)},
    ),
}
_LOAD, _JUMP_IF_EQUAL, _RETURN, _ALLOW, _NOTIFY = 0x20, 0x15, 0x06, 0x7FFF0000, 0x7FC00000
# TSYNC, SPEC_ALLOW, NEW_LISTENER and TSYNC_ESRCH (Linux 5.7); then WAIT_KILLABLE_RECV (5.19).
_FLAGS, _UNINTERRUPTED = 1 | 4 | 8 | 16, 32
_RECEIVE, _SEND, _SET_FLAGS, _CONTINUE = 0xC0502100, 0xC0182101, 0x40082104, 1
_O_PATH, _O_TMPFILE = 0o10000000, 0o20000000
_PR_SET_NO_NEW_PRIVS, _SET_MODE_FILTER, _AT_FDCWD = 38, 1, -100


def start(parent: int) -> bool:
    """Have the parent log this process and all that it starts. False where that is not possible."""
    if sys.platform != "linux" or os.uname().machine not in _MACHINES or sys.maxsize < 1 << 32:
        return False
    machine, seccomp, calls = _MACHINES[os.uname().machine]
    numbers = [number for each in calls.values() for number in each]
    steps = [(_LOAD, 0, 0, 4), (_JUMP_IF_EQUAL, 0, len(numbers) + 1, machine), (_LOAD, 0, 0, 0)]
    steps += [(_JUMP_IF_EQUAL, len(numbers) - at, 0, each) for at, each in enumerate(numbers)]
    steps += [(_RETURN, 0, 0, _ALLOW), (_RETURN, 0, 0, _NOTIFY)]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    with contextlib.suppress(OSError), socket.socket(fileno=parent) as connection:
        connection.send(b"?")
        if connection.recv(1) != b"y":
            return False
        libc = ctypes.CDLL(None)
        libc.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        for flags in (_FLAGS | _UNINTERRUPTED, _FLAGS):
            if (listener := libc.syscall(seccomp, _SET_MODE_FILTER, flags, program)) >= 0:
                socket.send_fds(connection, [b"!"], [listener])
                os.close(listener)
                return True
    return False


def serve(connection: socket.socket, lecture: int, log: str) -> None:
    """The parent's side: wait until the lecture asks, then log its calls until it ends."""
    if sys.platform != "linux" or not connection.recv(1):
        return
    import fcntl

    allowed = False
    with contextlib.suppress(OSError), open(f"/proc/{lecture}/mem", "rb"):
        allowed = os.getenv("STANDARDERROR_WATCH") != "python"
    connection.send(b"y" if allowed else b"n")
    if not (listeners := socket.recv_fds(connection, 1, 1)[1]):
        return
    with contextlib.suppress(OSError):
        fcntl.ioctl(listeners[0], _SET_FLAGS, 1)  # switch over on the same core (Linux 6.6)
    calls = {n: name for name, each in _MACHINES[os.uname().machine][2].items() for n in each}
    report, python = log_to(log), os.readlink("/proc/self/exe")
    while True:
        notice = bytearray(80)
        with contextlib.suppress(OSError):  # the caller has died, or was interrupted
            fcntl.ioctl(listeners[0], _RECEIVE, notice)
            ticket, pid, _, number, _, _, *arguments = struct.unpack("QIIiIQ6Q", notice)
            try:
                for action, path in _uses(pid, calls[number], arguments):
                    if action and not is_installed(path):
                        in_python = os.readlink(f"/proc/{pid}/exe") == python
                        if action := _in_python(action, path) if in_python else action:
                            report(action, path)
            except PermissionError:
                report("unseen", "")
            except (ValueError, OverflowError, struct.error):
                pass  # a bad argument, which the call itself will refuse
            finally:
                fcntl.ioctl(listeners[0], _SEND, struct.pack("QqiI", ticket, 0, 0, _CONTINUE))


def _in_python(action: str, path: str) -> str:
    """Python's own hooks tell more exactly what it lists, times and quotes from a lecture."""
    if action == "read" and is_markdown_or_pins(path):
        return ""
    if action == "status" and path.endswith((".py", ".pyc", ".so")):  # a search for a module
        return ""
    return {"list": "list data", "status": "look"}.get(action, action)


def _uses(pid: int, call: str, arguments: list[int]) -> Iterator[tuple[str, str]]:
    """What one paused call does, as (action, absolute path) pairs."""

    def memory(address: int, size: int) -> bytes:
        descriptor = os.open(f"/proc/{pid}/mem", os.O_RDONLY)
        try:
            return os.pread(descriptor, size, address)
        finally:
            os.close(descriptor)

    def next_path() -> str:
        folder = ctypes.c_int(arguments.pop(0)).value if call.endswith("at") else _AT_FDCWD
        name = os.fsdecode(memory(arguments.pop(0), 4096).partition(b"\0")[0])
        if not name or os.path.isabs(name):
            return name
        base = "cwd" if folder == _AT_FDCWD else f"fd/{folder}"
        return os.path.join(os.readlink(f"/proc/{pid}/{base}"), name)

    if call == "connect":
        if struct.unpack("H", memory(arguments[1], 2))[0] in (socket.AF_INET, socket.AF_INET6):
            yield "network", ""
    elif path := next_path():
        match call.removesuffix("at"):
            case "open" | "how" as name:
                flags = arguments[0]
                if name == "how":  # openat2 takes a structure
                    (flags,) = struct.unpack("Q", memory(flags, 8))
                if flags & _O_PATH or flags & _O_TMPFILE:  # neither reads what is at the path
                    yield "look", path
                else:
                    yield "list" if flags & os.O_DIRECTORY else action_of_open(flags), path
            case "rename":
                yield from (("read", path), ("write", next_path()))
            case action:
                yield action, path

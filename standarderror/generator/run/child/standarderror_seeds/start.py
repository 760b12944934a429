"""Turning seeding on in a lecture's process, and in each Python that it starts."""

import functools
import json
import os
import sys

from . import workers
from .after_import import Adapters, AfterImport
from .generators import Generators
from .places import number

VARIABLE = "STANDARDERROR_SEEDS"
SHIFTED_SEEDS = "shifted-seeds"  # the log of `Generators`, in the run's scratch folder


def start_in_lecture(
    seed: int | None, shift: int, scratch: str, top: str = "", course: str = ""
) -> None:
    """With a `shift`, the lecture runs under `top`, in a copy of the author's `course`."""
    os.environ[VARIABLE] = json.dumps([seed, scratch, shift, top, course])
    # A task is pickled under the name that this package has in a child.
    sys.modules["standarderror_seeds"] = sys.modules[__name__.rpartition(".")[0]]
    workers.Task.__module__ = "standarderror_seeds.workers"
    sys.modules[workers.Task.__module__] = workers
    _start(str(seed or 0))


def start_in_child() -> None:
    seed, scratch, *_ = json.loads(os.environ[VARIABLE])
    place = os.environ.get(workers.PLACE_VARIABLE, f"{seed or 0} command")
    # One command may start several Pythons, which must not draw the same numbers. A pool's
    # workers take their places later, and are not counted: their number differs by machine.
    if not any(name in " ".join(sys.orig_argv) for name in ("multiprocessing.", "loky.")):
        with open(os.path.join(scratch, f"place-{number(place, 64)}"), "ab", 0) as count:
            count.write(b".")
            place += f" {count.tell()}"
    _start(place)


def _start(place: str) -> None:
    seed, scratch, shift, top, course = json.loads(os.environ[VARIABLE])
    if shift:
        from .own_files import OwnFiles

        OwnFiles(top, course, scratch)
    generators = Generators(seed, shift, os.path.join(scratch, SHIFTED_SEEDS))
    generators.adapt_random()
    workers.adapt_process_starts()
    adapters: Adapters = {
        "numpy.random": generators.adapt_numpy,
        "threading": workers.adapt_threads,
        "multiprocessing.process": workers.adapt_processes,
        "multiprocessing.pool": workers.adapt_pools,
        "concurrent.futures.process": lambda each: workers.adapt_executor(each.ProcessPoolExecutor),
        "concurrent.futures.thread": lambda each: workers.adapt_executor(each.ThreadPoolExecutor),
        "joblib.parallel": workers.adapt_joblib,
    }
    # Once for each module, even if it is reloaded: a second shift would undo the first.
    adapters = {name: functools.cache(adapt) for name, adapt in adapters.items()}
    for name in adapters.keys() & sys.modules.keys():
        adapters[name](sys.modules[name])
    sys.meta_path.insert(0, AfterImport(adapters))
    workers.on_new_place.append(generators.seed_global_states)
    workers.become(place)

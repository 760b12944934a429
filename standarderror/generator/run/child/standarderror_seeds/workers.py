"""Giving each process, thread and pool task that a lecture starts a place of its own."""

import functools
import operator
import os
import sys
from collections.abc import Callable, Iterable, Sized
from typing import Any

from .places import PLACES, Place, asking_module

PLACE_VARIABLE = "STANDARDERROR_PLACE"
# Called when this process takes a new place, to seed its global states.
on_new_place: list[Callable[[], None]] = []


class Task:
    """A call that has the same seeds whichever worker takes it."""

    def __init__(self, place: str, function: Callable[..., Any], /, *args: Any, **kwargs: Any):
        self.place, self.maker = place, os.getpid()
        self.call = functools.partial(function, *args, **kwargs)

    def __call__(self) -> Any:
        if os.getpid() != self.maker:
            become(self.place)
        with PLACES.inside(self.place):
            return self.call()


def become(place: str) -> None:
    PLACES.become(place)
    for each in on_new_place:
        each()


def _next_place(kind: str) -> str:
    return PLACES.current.take_turn(f"{kind} {asking_module()}")


def adapt_process_starts() -> None:
    def before_command(event: str, _: object) -> None:
        if event in ("subprocess.Popen", "os.system"):
            os.putenv(PLACE_VARIABLE, _next_place("command"))

    sys.addaudithook(before_command)
    if hasattr(os, "register_at_fork"):
        forks: list[str] = []
        os.register_at_fork(
            before=lambda: forks.append(_next_place("fork")),
            after_in_child=lambda: become(forks[-1]),
        )


def adapt_threads(threading: Any) -> None:
    start = threading.Thread.start

    def start_in_a_place(thread: Any) -> None:
        thread.standarderror_place = Place(_next_place("thread"))
        start(thread)

    threading.Thread.start = start_in_a_place


def adapt_processes(module: Any) -> None:
    start, bootstrap = module.BaseProcess.start, module.BaseProcess._bootstrap

    def start_in_a_place(process: Any) -> None:
        process.standarderror_place = _next_place("process")
        start(process)

    def bootstrap_in_its_place(process: Any, *args: Any, **kwargs: Any) -> Any:
        become(process.standarderror_place)
        return bootstrap(process, *args, **kwargs)

    module.BaseProcess.start = start_in_a_place
    module.BaseProcess._bootstrap = bootstrap_in_its_place


def adapt_pools(module: Any) -> None:
    """Each item is a task. How a pool groups them depends on the number of cores."""

    def mapping(name: str) -> Callable[..., Any]:
        original, spread = getattr(module.Pool, name.replace("star", "")), "star" in name

        def call(pool: Any, func: Any, iterable: Iterable[Any], *args: Any, **kwargs: Any) -> Any:
            place = _next_place("tasks")
            tasks = (
                Task(f"{place} {n}", func, *(item if spread else [item]))
                for n, item in enumerate(iterable)
            )
            items = list(tasks) if isinstance(iterable, Sized) else tasks
            return original(pool, operator.call, items, *args, **kwargs)

        return call

    names = ("map", "map_async", "starmap", "starmap_async", "imap", "imap_unordered")
    for name, method in [(name, mapping(name)) for name in names]:
        setattr(module.Pool, name, method)
    apply = module.Pool.apply_async

    def apply_async(
        pool: Any, func: Any, args: Any = (), kwds: Any = None, *rest: Any, **callbacks: Any
    ) -> Any:
        return apply(pool, _task(func, *args, **(kwds or {})), (), {}, *rest, **callbacks)

    module.Pool.apply_async = apply_async


def adapt_executor(executor: Any) -> None:
    submit = executor.submit

    def submit_as_task(self: Any, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        return submit(self, _task(function, *args, **kwargs))

    executor.submit = submit_as_task


def _task(function: Any, /, *args: Any, **kwargs: Any) -> Callable[[], Any]:
    if asking_module().startswith("joblib."):  # a batch, whose size depends on timing
        return functools.partial(function, *args, **kwargs)
    return Task(_next_place("task"), function, *args, **kwargs)


def adapt_joblib(module: Any) -> None:
    run = module.Parallel.__call__

    def run_as_tasks(parallel: Any, iterable: Iterable[Any]) -> Any:
        if parallel.n_jobs == 1:
            return run(parallel, iterable)
        place = _next_place("tasks")
        tasks: Iterable[Any] = (
            (Task(f"{place} {n}", function, *args, **kwargs), (), {})
            for n, (function, args, kwargs) in enumerate(iterable)
        )
        return run(parallel, list(tasks) if isinstance(iterable, Sized) else tasks)

    module.Parallel.__call__ = run_as_tasks

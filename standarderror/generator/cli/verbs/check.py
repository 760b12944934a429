"""Run everything afresh and fail on all that `build` fails on, writing no site and no pins."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace

from standarderror.generator.build.driver import Driver
from standarderror.generator.build.flags import Flags
from standarderror.generator.build.store import Store
from standarderror.generator.cli.verbs.summary import Summary, count, errors
from standarderror.generator.course.discover import select
from standarderror.generator.files import Digests
from standarderror.generator.model.course import Course
from standarderror.generator.model.problems import has_errors
from standarderror.generator.site.model import RenderError


def check(course: Course, flags: Flags, names: Sequence[str], shard: tuple[int, int]) -> Summary:
    """`shard` is (I, N): of the lectures in order of path, every Nth from the Ith."""
    wanted = select(course, names)
    share = set(sorted(wanted, key=lambda each: each.path)[shard[0] - 1 :: shard[1]])
    chosen = [source for source in wanted if source in share]
    store = Store(course.root)
    driver = Driver(course, flags, earlier := store.last_build(), Digests())
    with contextlib.closing(driver):
        driver.update(
            chosen,
            lambda lecture: driver.runner.run(lecture, "check trusts no cache", "none"),
            named=share if names else (),
        )
    checked = dict(driver.records)
    driver.survey()
    problems = driver.located(driver.problems(chosen))
    try:
        for part in () if has_errors(problems) else driver.plan():
            if not part.late:
                part.make()
    except RenderError as error:
        problems.append(error.problem)

    # The fresh runs are in the cache now. What a build concluded from older ones may be wrong.
    doubtful = {path for path, record in checked.items() if has_errors(record.problems)}
    if doubtful & earlier.lectures.keys():
        kept = {path: each for path, each in earlier.lectures.items() if path not in doubtful}
        store.keep_build(replace(earlier, lectures=kept))
    if has_errors(problems):
        return Summary(f"{errors(problems)}.", problems)
    lectures = count(sum(record.is_lecture for record in checked.values()), "lecture")
    return Summary(f"Checked {lectures}: every result matches its pin.", problems)

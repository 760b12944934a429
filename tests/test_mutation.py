"""Episode 29 runs once. Then each of its results is perturbed in turn, and must be caught."""

import re
import shutil
from contextlib import closing
from dataclasses import replace

import pytest
from conftest import REPOSITORY

from standarderror.generator.build.driver import Driver
from standarderror.generator.build.flags import Flags
from standarderror.generator.build.records import BuildRecord
from standarderror.generator.course.discover import load_course, select
from standarderror.generator.model.results import ClaimResult, ValueResult
from standarderror.generator.outputs.figure.kind import Figure
from standarderror.generator.outputs.figure.plot import Listed, axis_of
from standarderror.generator.outputs.table.kind import Table
from standarderror.generator.pins.verdict import judge


@pytest.fixture(scope="module")
def episode(tmp_path_factory):
    """The lecture, its run, and a function that judges a run against the committed pins."""
    root = tmp_path_factory.mktemp("episode")
    shutil.copytree(REPOSITORY / "lectures", root / "lectures")
    shutil.copy(REPOSITORY / "pyproject.toml", root)
    course = load_course(root)
    (source,) = select(course, ["ml-29-covariate-shift"])
    with closing(Driver(course, Flags(), BuildRecord())) as driver:
        lecture = driver.stages.parse(source)
        run, _ = driver.stages.present(lecture, driver.runner.run(lecture, "test", "none").result())
    pins = (root / source.pins_path).read_bytes()
    return lecture, run, lambda run: judge(lecture, run, pins, course.settings).problems


def each_replaced(items, mutants):
    for at, item in enumerate(items):
        for mutant in mutants(item):
            yield (*items[:at], mutant, *items[at + 1 :])


def text_mutants(text):
    """The last digit of each number moves by one. Text with no number gains a letter."""
    ends = [found.end() for found in re.finditer(r"\d(?![\d.])", text)]
    for end in ends:
        yield text[: end - 1] + str((int(text[end - 1]) + 1) % 10) + text[end:]
    if not ends:
        yield text + "x"


def panel_mutants(panel):
    """Each text changes, and one point of each series moves by 0.5% of its axis' range."""
    for name, words in panel.words.items():
        yield replace(panel, words={**panel.words, name: words + "x"})
    for (series, channel), numbers in panel.numbers.items():
        along = [
            value
            for (_, other), each in panel.numbers.items()
            if axis_of(other) == axis_of(channel)
            for value in (each.values if isinstance(each, Listed) else (each.low, each.high))
            if value == value
        ]
        field = "values" if isinstance(numbers, Listed) else "sums"
        values = list(getattr(numbers, field))
        at = next(at for at, value in enumerate(values) if value == value)
        values[at] += 0.005 * (max(along) - min(along) or abs(along[0]) or 1)
        moved = replace(numbers, **{field: tuple(values)})
        yield replace(panel, numbers={**panel.numbers, (series, channel): moved})


def output_mutants(output):
    if isinstance(output, Figure):
        for name, panel in output.plot.panels.items():
            for mutant in panel_mutants(panel):
                plot = replace(output.plot, panels={**output.plot.panels, name: mutant})
                yield replace(output, plot=plot)
    elif isinstance(output, Table):
        for rows in each_replaced(output.rows, lambda row: each_replaced(row, text_mutants)):
            yield replace(output, rows=rows)
    else:
        yield from (replace(output, text=text) for text in text_mutants(output.text))


def mutants(result):
    if isinstance(result, ValueResult):
        return [ValueResult(text) for text in text_mutants(result.text)]
    if isinstance(result, ClaimResult):
        return [ClaimResult(False)]
    return [replace(result, outputs=each) for each in each_replaced(result.outputs, output_mutants)]


def test_the_lecture_passes_and_has_every_kind_of_result(episode):
    _, run, problems_of = episode
    assert run.complete
    assert not problems_of(run)
    outputs = [each for result in run.results.values() for each in getattr(result, "outputs", ())]
    assert sum(isinstance(output, Figure) for output in outputs) >= 2
    assert {ValueResult, ClaimResult} < set(map(type, run.results.values()))


def test_every_perturbed_result_is_caught_at_its_line(episode):
    lecture, run, problems_of = episode
    tried = 0
    for step, result in run.results.items():
        for mutant in mutants(result):
            problems = problems_of(replace(run, results={**run.results, step: mutant}))
            lines = [each.line for each in problems if "typed number" not in each.message]
            assert lines == [lecture.steps[step].line], (lecture.steps[step], problems)
            tried += 1
    print(f"caught {tried} mutants")
    assert tried > len(run.results)

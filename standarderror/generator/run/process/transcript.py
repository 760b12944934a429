"""Putting a process's events and printed bytes together into an `Outcome`."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from standarderror.generator.model.output import Output
from standarderror.generator.model.problems import Problem
from standarderror.generator.model.results import BlockResult, ClaimResult, Result, ValueResult
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.run.job import Job, Notice, Outcome, Study, Trace
from standarderror.generator.run.process.block_outputs import BlockOutputs
from standarderror.generator.run.process.text import text_cleaner
from standarderror.generator.run.protocol import (
    Began,
    Cleared,
    Event,
    FigureSaved,
    Finished,
    Named,
    StudyBegan,
    StudyEnded,
    StudyReused,
)
from standarderror.generator.run.variation import Evidence


def assemble(
    job: Job,
    root: str,
    events: Iterable[Event],
    stdout: Sequence[bytearray],
    stderr: Sequence[bytearray],
) -> Outcome:
    """Segment n of each stream is what was written just before event n."""
    clean = text_cleaner(root)
    results: dict[int, Result] = {}
    logs: defaultdict[int, bytearray] = defaultdict(bytearray)
    notices: list[Notice] = []
    failures: list[Problem] = []
    computed: list[Study] = []
    reused: set[str] = set()
    saved: dict[str, Output] = {}
    evidence: dict[int, Evidence] = {}
    trace = Trace()
    index, printed = 0, bytearray()
    outputs = BlockOutputs()
    known = {study.key: study for study in job.studies}
    # The study that is running, and how much had been printed, logged and noticed before it.
    study, before = StudyBegan("", 0), (0, 0, 0)

    def take_printed() -> None:
        if text := clean(printed.decode(errors="replace")):
            outputs.add(Text("stdout", text))
        printed.clear()

    padded = (itertools.chain(stream, itertools.repeat(b"")) for stream in (stdout, stderr))
    for out, err, event in zip(*padded, itertools.chain(events, [None]), strict=False):
        logs[index] += err
        # Only blocks publish what they print.
        (printed if job.instructions[index].kind == "block" else logs[index]).extend(out)
        match event:
            case Began():
                index = event.index
                outputs = BlockOutputs()
                printed.clear()
            case Output():
                take_printed()
                outputs.add(event.rewritten(clean))
            case Named():
                take_printed()
                outputs.add(event.output.rewritten(clean), event.name, event.update)
            case Cleared():
                take_printed()
                outputs.clear(event.wait)
            case FigureSaved():
                saved[event.digest] = event.figure.rewritten(clean)
            case Finished(succeeded=True) if job.instructions[index].kind == "block":
                take_printed()
                results[index] = BlockResult(outputs.shown())
            case ValueResult():
                results[index] = ValueResult(clean(event.text), clean(event.tex))
            case ClaimResult():
                results[index] = event
            case Evidence():
                evidence[index] = event
            case Notice():
                notices.append(replace(event, text=clean(event.text)))
            case Problem():
                failures.append(event)
            case StudyBegan():
                study, before = event, (len(printed), len(logs[index]), len(notices))
            case StudyEnded() if out or len(printed) > before[0]:
                failures.append(_printing_study(job, study))
            case StudyEnded(Study() as result):
                log, warnings = logs[index][before[1] :], (n.text for n in notices[before[2] :])
                computed.append(replace(result, stderr=bytes(log), warnings=tuple(warnings)))
            case StudyReused():
                reused.add(event.key)
                logs[index] += known[event.key].stderr
                offset = max(0, event.line - job.instructions[index].line)
                notices += [Notice(index, index, offset, t) for t in known[event.key].warnings]
            case Trace():
                trace = event
                break
    return Outcome(
        results=results,
        stderr={
            n: text for n, log in logs.items() if (text := clean(log.decode(errors="replace")))
        },
        notices=tuple(notices),
        failures=tuple(failures),
        computed_studies=tuple(computed),
        reused_studies=frozenset(reused),
        trace=trace,
        evidence=evidence,
        saved_figures=saved,
    )


def _printing_study(job: Job, study: StudyBegan) -> Problem:
    return Problem(
        job.path,
        study.line,
        f"the study {study.name}() prints, so its result cannot stand in for running it",
        "Return the values and print them in the block. Progress may go to standard error.",
    )

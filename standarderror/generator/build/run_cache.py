"""The newest outcome of each lecture, and its studies.

An outcome stands in for a run while its instructions, the identity of the interpreter and
packages, and every fact that the run recorded are unchanged, by content. What no fact covers
(the network, the clock, a native read outside the course) is what `check` is for.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from standarderror.generator.build.store import Store
from standarderror.generator.model.lecture import Block, Lecture
from standarderror.generator.model.results import BlockResult, ValueResult
from standarderror.generator.outputs.text.kind import Text
from standarderror.generator.run.dependencies import Observer, describe
from standarderror.generator.run.job import Instruction, Outcome, Study


@dataclass(frozen=True)
class Entry:
    identity: Mapping[str, str]
    instructions: tuple[Instruction, ...]
    outcome: Outcome


def reason_to_run(
    entry: Entry | None,
    lecture: Lecture,
    instructions: tuple[Instruction, ...],
    identity: Mapping[str, str],
    observer: Observer,
) -> str | None:
    """Why `entry` cannot stand in for a run, or None if it can."""
    if entry is None:
        return "no result is cached"
    outcome = entry.outcome
    if entry.instructions != instructions:
        return "its code changed"
    if outcome.failures or outcome.trace.dependencies is None:
        return "it failed last time"
    for part, value in identity.items():
        if entry.identity.get(part) != value:
            return f"{part} changed"
    if question := observer.first_change(outcome.trace.dependencies):
        return f"{describe(question)} changed"
    for path, digest in outcome.trace.written.items():
        if path in lecture.links and observer.observe(("file", path)) != digest:
            return f"{path}, which it writes, changed"
    if any(took > instructions[index].timeout for index, took in outcome.seconds.items()):
        return "its time limit was lowered"
    if moved(entry.instructions, instructions) and _quotes_its_lines(outcome, lecture):
        return "it prints its own line numbers, which moved"
    return None


def moved(old: tuple[Instruction, ...], new: tuple[Instruction, ...]) -> bool:
    return [each.line for each in old] != [each.line for each in new]


def _quotes_its_lines(outcome: Outcome, lecture: Lecture) -> bool:
    published = any(isinstance(step, Block) and step.options.stderr for step in lecture.steps)
    texts = list(outcome.stderr.values()) if published else []
    for result in outcome.results.values():
        if isinstance(result, ValueResult):
            texts.append(result.text)
        elif isinstance(result, BlockResult):
            texts += [output.text for output in result.outputs if isinstance(output, Text)]
    name = lecture.source.path.rpartition("/")[2]
    asks = "lineno" in "".join(getattr(step, "code", "") for step in lecture.steps)
    return asks or any(name in text for text in texts)


def load_studies(store: Store, path: str, identity: Mapping[str, str]) -> dict[str, Study]:
    stored_identity, studies = store.get("studies", path) or ({}, {})
    return studies if stored_identity == identity else {}


def updated_studies(known: Mapping[str, Study], outcome: Outcome) -> dict[str, Study]:
    """The studies to keep. A run that stopped early says nothing of those it did not reach."""
    rerun = {study.name for study in outcome.computed_studies}
    studies = {
        key: study
        for key, study in known.items()
        if key in outcome.reused_studies or (outcome.failures and study.name not in rerun)
    }
    for study in outcome.computed_studies:
        earlier = known.get(study.key)
        studies[study.key] = replace(
            study, confirmed=bool(earlier and earlier.value == study.value)
        )
    return studies

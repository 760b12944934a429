"""What the cache keeps of a lecture's newest run: its outcome and its studies."""

from collections.abc import Mapping
from dataclasses import replace

from standarderror.generator.build.store import Store
from standarderror.generator.model.frozen import Frozen
from standarderror.generator.model.results import Period
from standarderror.generator.run.dependencies import Observer
from standarderror.generator.run.job import Instruction, Outcome, Study


class CachedRun(Frozen):
    """An outcome, with the code and the interpreter that gave it."""

    identity: Mapping[str, str]
    instructions: tuple[Instruction, ...]
    outcome: Outcome


def with_earlier_writes(
    entry: CachedRun, earlier: CachedRun | None, observer: Observer
) -> CachedRun:
    """Code that once wrote a file, and now finds that it exists, is still that file's writer.

    Without this, a build that failed over the file would pass when it is simply repeated.
    """
    if earlier is None or earlier.instructions != entry.instructions:
        return entry
    trace, before = entry.outcome.trace, earlier.outcome.trace
    now = trace.dependencies or {}
    modules = {
        ask: was for ask, was in (before.dependencies or {}).items() if ask[1].endswith(".py")
    }
    if any(
        now.get(ask, was) != was for ask, was in modules.items() if ask[1] not in before.written
    ):
        return entry
    found = (path for path in before.written if now.get(("presence", path)) == "file")
    written = {path: observer.observe(("file", path)) for path in found} | dict(trace.written)
    return replace(entry, outcome=replace(entry.outcome, trace=replace(trace, written=written)))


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
            study, confirmed=bool(earlier and earlier.value == study.value), began=outcome.period[0]
        )
    return studies


def period_with_studies(known: Mapping[str, Study], outcome: Outcome) -> Period:
    """A reused study may show the clock of an earlier run, unless two runs gave the same result."""
    reused = (known[key] for key in outcome.reused_studies)
    starts = [study.began for study in reused if not study.confirmed]
    return min([outcome.period[0], *starts]), outcome.period[1]

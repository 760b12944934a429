"""The results that stay on a page while a mistake keeps its code from running."""

from dataclasses import replace
from difflib import SequenceMatcher

from standarderror.generator.build.store import Store
from standarderror.generator.model.course import Settings
from standarderror.generator.model.lecture import Lecture
from standarderror.generator.model.results import Result, Run
from standarderror.generator.run.instructions import instructions_of, present
from standarderror.generator.run.job import Instruction, Outcome

_Results = list[tuple[Instruction, Result | None]]


class LastGood:
    """Each lecture's newest run that did not fail. `in_use` names the pages that show some."""

    def __init__(self, store: Store) -> None:
        self.in_use: set[str] = set()
        self._store = store
        self._results: dict[str, _Results] = {}

    def recall(self, path: str) -> _Results:
        """Call this before a run too: if the run fails, it replaces the good one in the cache."""
        if path not in self._results:
            self._results[path] = []
            if entry := self._store.get("runs", path):
                self.note(path, entry.instructions, entry.outcome)
        return self._results[path]

    def note(self, path: str, instructions: tuple[Instruction, ...], outcome: Outcome) -> None:
        if not outcome.failures:
            results = outcome.results
            self._results[path] = [(each, results.get(at)) for at, each in enumerate(instructions)]

    def fill_gaps(self, settings: Settings, lecture: Lecture, run: Run) -> Run:
        self.in_use.discard(path := lecture.source.path)
        if run.complete:
            return run
        kept = _carried_over(self.recall(path), instructions_of(lecture, settings))
        results = present(lecture, Outcome(kept), {}).results
        if results.keys() - run.results.keys():
            self.in_use.add(path)
        return replace(run, results={**results, **run.results})


def _carried_over(old: _Results, now: tuple[Instruction, ...]) -> dict[int, Result]:
    """Blocks keep their output, edited or not, and unedited values theirs. Claims keep nothing."""
    kept: dict[int, Result] = {}
    for kind in ("block", "value"):
        before = [(each.code, each, result) for each, result in old if each.kind == kind]
        places = [at for at, each in enumerate(now) if each.kind == kind]
        codes = [code for code, _, _ in before], [now[at].code for at in places]
        for _, start, end, new_start, new_end in SequenceMatcher(None, *codes).get_opcodes():
            if end - start != new_end - new_start:
                continue  # there is no telling which step became which
            pairs = zip(before[start:end], places[new_start:new_end], strict=True)
            for (_, earlier, result), at in pairs:
                if result is not None and (kind == "block" or earlier == now[at]):
                    kept[at] = result
    return kept
